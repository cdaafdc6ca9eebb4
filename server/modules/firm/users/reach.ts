import { sql } from 'kysely';
import { isAreaRole, isCompanyRole } from '../../../../domain/access/policy.ts';
import type { User } from '../../../../domain/entities/user.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { forbidden } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';

/** A merchant's people see all of its sites, so only someone who sees them all may appoint such people. */
export async function refuseWiderCompanies({ db, actor }: Reading, companyIds: number[]): Promise<void> {
  if (!actor?.areaIds) return;
  const unseen = (table: 'companies' | 'places', column: string): Promise<unknown> =>
    db
      .selectFrom(table)
      .select('id')
      .where(isAnyOf(column, companyIds))
      .where('archived_at', 'is', null)
      .where(sql<boolean>`(${inScope(actor, table)}) is not true`)
      .executeTakeFirst();
  if ((await unseen('companies', 'id')) || (await unseen('places', 'company_id')))
    throw forbidden('wider_than_own');
}

async function companiesOf({ db }: Reading, userId: number): Promise<number[]> {
  const permissions = db.selectFrom('user_permissions').select('company_id').where('user_id', '=', userId);
  return (await permissions.execute()).map(({ company_id }) => company_id);
}

/** Nobody makes or takes over an account that sees more than their own does. */
export async function refuseWiderAccount(reading: Reading, account: User): Promise<void> {
  const { actor } = reading;
  if (!actor || actor.role === 'admin') return;
  if (account.user_type === 'admin') throw forbidden('admins_only');

  const { areaIds } = actor;
  if (!areaIds) return;
  if (isCompanyRole(account.user_type) && account.id)
    await refuseWiderCompanies(reading, await companiesOf(reading, account.id));
  const theirs = account.service_area_ids;
  if (isAreaRole(account.user_type) && (theirs.length === 0 || theirs.some((id) => !areaIds.includes(id))))
    throw forbidden('wider_than_own');
}
