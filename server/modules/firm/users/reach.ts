import { isAreaRole, isCompanyRole } from '../../../../domain/access/policy.ts';
import { company } from '../../../../domain/entities/company.ts';
import type { User } from '../../../../domain/entities/user.ts';
import { hasWholeCity } from '../../platform/records/hasWholeCity.ts';
import { isSeen } from '../../platform/records/readRecords.ts';
import { isShared } from '../../platform/records/sharedRecords.ts';
import { forbidden } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';

/** A merchant's people see all of its sites and past orders, so only someone who sees them all may appoint such people. */
export async function refuseWiderCompanies(reading: Reading, companyIds: number[]): Promise<void> {
  if (!reading.actor?.areaIds) return;
  for (const id of companyIds) {
    if (!(await isSeen(reading, 'companies', id)) || (await isShared(reading, company, id, '-infinity')))
      throw forbidden('wider_than_own');
  }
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
  const hasOthers = theirs.some((id) => !areaIds.includes(id));
  if (isAreaRole(account.user_type) && (theirs.length === 0 || hasOthers)) throw forbidden('wider_than_own');
  if (account.user_type === 'driver' && (hasOthers || (await worksBeyond(reading, account))))
    throw forbidden('wider_than_own');
}

/** A driver with no areas is offered work all over their city. */
export const worksBeyond = async (reading: Reading, { service_area_ids, city_id }: User): Promise<boolean> =>
  service_area_ids.length === 0 && !(await hasWholeCity(reading, city_id ?? 0));
