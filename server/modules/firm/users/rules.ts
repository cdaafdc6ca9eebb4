import { isDeepStrictEqual } from 'node:util';
import { ROLE_CODES } from '../../../../domain/access/policy.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { hashPassword } from '../sessions/passwords.ts';
import { endSessions } from '../sessions/sessions.ts';
import { refuseWiderAccount } from './reach.ts';

type Draft = User & { password?: string; password_confirmation?: string };

const isActiveAdmin = (account: User): boolean =>
  account.user_type === 'admin' && account.status === 'active';

async function refuseLastAdmin(work: Work, { id }: User): Promise<void> {
  const admins = await work.db
    .selectFrom('users')
    .select('id')
    .where((row) => row.and({ user_type: 'admin', status: 'active' }))
    .where('archived_at', 'is', null)
    .forNoKeyUpdate()
    .execute();
  if (admins.every((admin) => admin.id === id)) throw conflict('last_admin');
}

export const users: RecordRules<Draft> = {
  entity: user,
  async derive(work, draft, before) {
    if (before) await refuseWiderAccount(work, before);
    await refuseWiderAccount(work, draft);
    if (before && isActiveAdmin(before) && !isActiveAdmin(draft)) await refuseLastAdmin(work, before);

    if (draft.pay_basis && typeof draft.pay_rate !== 'number') throw invalid({ pay_rate: 'required' });
    if (draft.password === undefined) return {};
    if (draft.password !== draft.password_confirmation) throw invalid({ password_confirmation: 'mismatch' });
    if (before) await endSessions(work, before.id);
    return { password_hash: await hashPassword(draft.password) };
  },
  async afterSave(work, saved, before) {
    if (!before) return;
    if (saved.status === 'disabled') await endSessions(work, saved.id);
    if (saved.user_type !== before.user_type) {
      const permissions = work.db
        .updateTable('user_permissions')
        .set({ role_cd: ROLE_CODES[saved.user_type] });
      await permissions.where('user_id', '=', saved.id).execute();
    }
    const accessOf = (account: User): unknown => [account.user_type, account.service_area_ids];
    if (!isDeepStrictEqual(accessOf(saved), accessOf(before))) work.announce('sessions', saved.id);
  },
  async beforeRemove(work, account) {
    await refuseWiderAccount(work, account);
    if (isActiveAdmin(account)) await refuseLastAdmin(work, account);
    const openRun = work.db
      .selectFrom('runs')
      .select('id')
      .where('user_id', '=', account.id)
      .where('ended_at', 'is', null);
    if (await openRun.executeTakeFirst()) throw conflict('driver_has_work');
    await endSessions(work, account.id);
  },
};
