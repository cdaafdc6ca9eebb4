import * as z from 'zod';
import type { Permission } from '../../../../domain/access/account.ts';
import { ROLE_CODES } from '../../../../domain/access/policy.ts';
import { company } from '../../../../domain/entities/company.ts';
import { choice, ref, refs } from '../../../../domain/entities/fields.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import { lockRecord, refuseUnseen } from '../../platform/records/readRecords.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { invalid, notFound } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { endLinks } from '../sessions/endAccess.ts';
import { refuseWiderCompanies } from './reach.ts';

export const grantInput = z.object({
  user_id: ref('users'),
  role: choice(['observer', 'dispatcher', 'manager', 'controller']),
  companies: refs('companies'),
});

export function permissionsOf({ db }: Reading, userId: number): Promise<Permission[]> {
  return db.selectFrom('user_permissions').selectAll().where('user_id', '=', userId).orderBy('id').execute();
}

/** Gives a user their role in further companies. A user has one role, so it must be the one they have. */
export async function grantCompanies(work: Work, grant: z.output<typeof grantInput>): Promise<Permission[]> {
  if (work.actor?.areaIds) for (const id of grant.companies) await refuseUnseen(work, company, id);
  await checkReferences(work, grantInput.shape, grant);
  await refuseWiderCompanies(work, grant.companies);
  const holder = await lockRecord<User>(work, user, grant.user_id);
  if (holder.user_type !== grant.role)
    throw invalid({ role: ['not_their_role', { role: holder.user_type }] });

  for (const company_id of grant.companies) {
    await work.db
      .insertInto('user_permissions')
      .values({ user_id: holder.id, company_id, role_cd: ROLE_CODES[grant.role] })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  await endLinks(work, holder.id);
  return permissionsOf(work, holder.id);
}

export async function revokePermission(work: Work, id: number): Promise<Permission> {
  const permission = await work.db
    .selectFrom('user_permissions')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!permission) throw notFound();
  await lockRecord(work, user, permission.user_id);
  await refuseWiderCompanies(work, [permission.company_id]);
  await work.db.deleteFrom('user_permissions').where('id', '=', id).execute();
  await endLinks(work, permission.user_id);
  return permission;
}
