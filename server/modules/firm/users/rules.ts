import { isDeepStrictEqual } from 'node:util';
import { isAreaRole, ROLE_CODES } from '../../../../domain/access/policy.ts';
import { bankDetailFaults } from '../../../../domain/billing/bankAccounts.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { conflict, invalid, refuseFaults } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { revokeKeysBeyond } from '../apiKeys/revokeKeys.ts';
import { endAccess, endLinks } from '../sessions/endAccess.ts';
import { hashPassword } from '../sessions/passwords.ts';
import { stopClock } from '../shifts/stopClock.ts';
import { documents } from '../vehicles/documents.ts';
import { refuseWorkInHand } from '../workInHand/refuseWorkInHand.ts';
import { refuseWiderAccount, worksBeyond } from './reach.ts';

type Draft = User & { password?: string; password_confirmation?: string };

const isActiveAdmin = (account: User): boolean =>
  account.user_type === 'admin' && account.status === 'active';

const isActiveDriver = (account: User): boolean =>
  account.user_type === 'driver' && account.status === 'active';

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

/** What an account is signed in to with, and as. */
const IDENTITY = ['email', 'user_type', 'status'] as const;
const REACH = ['service_area_ids', 'city_id'] as const;

const differs = (a: User, b: User, fields: readonly (keyof User)[]): boolean =>
  fields.some((field) => !isDeepStrictEqual(a[field], b[field]));

/** A driver whom areas share can have their details kept by any of them, but not their way in or their reach. */
async function refuseWiderChange(work: Work, draft: Draft, before: Draft | null): Promise<void> {
  const isDetails =
    before && draft.password === undefined && !differs(draft, before, [...IDENTITY, ...REACH]);
  if (isDetails && before.user_type === 'driver') return;
  if (before) await refuseWiderAccount(work, before);
  await refuseWiderAccount(work, draft);
}

export const users: RecordRules<Draft> = {
  entity: user,
  parts: [{ rules: documents, field: 'user_id', isUnscoped: true }],
  bounds: ({ user_type }) => (isAreaRole(user_type) ? ['service_area_ids'] : []),
  async beforeRestore(work, account) {
    await refuseWiderAccount(work, account);
    if (!account.email) throw conflict('restore_erased');
  },
  async derive(work, draft, before) {
    const startsInOwnAreas = !before && draft.user_type === 'driver' && (await worksBeyond(work, draft));
    const areas = startsInOwnAreas ? { service_area_ids: work.actor?.areaIds ?? [] } : {};
    await refuseWiderChange(work, { ...draft, ...areas }, before);
    if (before && isActiveAdmin(before) && !isActiveAdmin(draft)) await refuseLastAdmin(work, before);

    if (before && isActiveDriver(before) && !isActiveDriver(draft))
      await refuseWorkInHand(work, 'users', before.id, 'driver_has_work');
    if (!before || differs(draft, before, ['bank_account', 'bank_code']))
      refuseFaults(bankDetailFaults(draft));
    if (draft.pay_basis && typeof draft.pay_rate !== 'number') throw invalid({ pay_rate: 'required' });
    if ((draft.starts_at_home || draft.ends_at_home) && !draft.home_location)
      throw invalid({ home_location: 'home_needed' });
    if (draft.password === undefined) return areas;
    if (draft.password !== draft.password_confirmation) throw invalid({ password_confirmation: 'mismatch' });
    if (before) await endAccess(work, before.id);
    return { ...areas, password_hash: await hashPassword(draft.password) };
  },
  async afterSave(work, saved, before) {
    if (!before) return;
    if (isActiveDriver(before) && !isActiveDriver(saved)) await stopClock(work, saved.id);
    if (saved.user_type !== before.user_type) {
      const permissions = work.db
        .updateTable('user_permissions')
        .set({ role_cd: ROLE_CODES[saved.user_type] });
      await permissions.where('user_id', '=', saved.id).execute();
    }
    if (differs(saved, before, IDENTITY)) await endAccess(work, saved.id);
    else if (differs(saved, before, REACH)) await endLinks(work, saved.id);
    else return;
    await revokeKeysBeyond(work, saved, before);
  },
  async beforeRemove(work, account) {
    await refuseWiderAccount(work, account);
    if (isActiveAdmin(account)) await refuseLastAdmin(work, account);
    await refuseWorkInHand(work, 'users', account.id, 'driver_has_work');
    await stopClock(work, account.id);
    await endAccess(work, account.id);
    await revokeKeysBeyond(work, { ...account, status: 'disabled' }, account);
  },
};
