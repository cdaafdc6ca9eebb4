import { sql } from 'kysely';
import type { ApiKey } from '../../../../domain/access/apiKeys.ts';
import { company } from '../../../../domain/entities/company.ts';
import type { User } from '../../../../domain/entities/user.ts';
import { notifyUsers } from '../../platform/notifications/notifyUsers.ts';
import { audit } from '../../platform/records/audit.ts';
import { inScope } from '../../platform/records/scope.ts';
import { isShared } from '../../platform/records/sharedRecords.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { viewerWithoutSession } from '../sessions/findViewer.ts';

type NamedKey = Pick<ApiKey, 'id' | 'company_id' | 'name' | 'prefix'>;

const labelOf = ({ name, prefix }: NamedKey): string => `${name} (${prefix}…)`;

export const noteInHistory = (work: Work, key: NamedKey, side: 'before' | 'after'): Promise<void> =>
  audit(work, {
    resource: 'companies',
    record_id: key.company_id,
    action: 'updated',
    changes: { api_key: { before: null, after: null, [side]: labelOf(key) } },
  });

export async function revoke(work: Work, key: NamedKey): Promise<void> {
  await work.db.updateTable('api_keys').set({ revoked_at: work.now }).where('id', '=', key.id).execute();
  await noteInHistory(work, key, 'before');
}

/** The merchant's system stops booking with it, so someone has to make them another. */
const tellAdmins = (work: Work, message: string): Promise<void> =>
  notifyUsers(work, 'key_revoked', message, sql`user_type = 'admin'`);

/** Its maker was shown the key and may have kept it, so it ends when they lose the right or the areas to make it. */
export async function revokeKeysBeyond(work: Work, maker: User, before: User): Promise<void> {
  const actor = await viewerWithoutSession(work, { ...maker, name: '', role: maker.user_type });
  const mayMakeKeys = maker.status === 'active' && may(actor, 'companies', 'edit');
  const { areaIds } = actor;
  const hadAll = before.user_type === 'admin' || before.service_area_ids.length === 0;
  const hasLostAnArea = areaIds && (hadAll || before.service_area_ids.some((id) => !areaIds.includes(id)));
  if (mayMakeKeys && !hasLostAnArea) return;
  const seen = sql`(select id from companies where ${inScope(actor, 'companies')})`;
  const keys = await work.db
    .selectFrom('api_keys')
    .select(['id', 'company_id', 'name', 'prefix', sql<boolean>`company_id in ${seen}`.as('is_seen')])
    .select(sql<string>`(select name from companies where id = company_id)`.as('company_name'))
    .where('maker_id', '=', maker.id)
    .where('revoked_at', 'is', null)
    .execute();
  for (const key of keys) {
    if (mayMakeKeys && key.is_seen && !(await isShared({ ...work, actor }, company, key.company_id)))
      continue;
    await revoke(work, key);
    await tellAdmins(work, `${key.company_name}: ${labelOf(key)}`);
  }
}
