import { sql } from 'kysely';
import { isAreaRole, isCompanyRole, type Role } from '../../../../domain/access/policy.ts';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import type { Db } from '../../../db/tables.ts';
import { hashToken } from '../../platform/secrets/tokens.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';

type Reach = Pick<Viewer, 'companyIds' | 'areaIds' | 'cityIds'>;

async function reachOf(db: Db, user: { id: number; role: Role; service_area_ids: number[] }): Promise<Reach> {
  if (isCompanyRole(user.role)) {
    const companies = await db
      .selectFrom('companies')
      .select(['id', 'city_id'])
      .where(sql<boolean>`id in (select company_id from user_permissions where user_id = ${user.id})`)
      .execute();
    return {
      companyIds: idsOf(companies),
      areaIds: null,
      cityIds: companies.map(({ city_id }) => city_id),
    };
  }
  if (isAreaRole(user.role) && user.service_area_ids.length > 0) {
    const areas = await db
      .selectFrom('service_areas')
      .select('city_id')
      .where(isAnyOf('id', user.service_area_ids))
      .execute();
    return { companyIds: null, areaIds: user.service_area_ids, cityIds: areas.map(({ city_id }) => city_id) };
  }
  return { companyIds: null, areaIds: null, cityIds: null };
}

/** For work that is done in a user's name while they are not signed in. */
export async function viewerWithoutSession(
  { db, now }: Reading,
  user: Parameters<typeof reachOf>[1] & { name: string },
): Promise<Viewer> {
  const { id, name, role } = user;
  return {
    id,
    name,
    role,
    sessionId: 0,
    sessionExpiresAt: now,
    ...(await reachOf(db, user)),
    closed: await closedTo(db, role, user.service_area_ids),
  };
}

export async function closedTo(db: Db, role: Role, areaIds: number[]): Promise<string[]> {
  if (role === 'manager' && areaIds.length > 0) return ['firm_settings'];
  if (role !== 'controller') return [];
  const settings = await settingsFor({ db });
  return [
    ...(settings.controllers_see_pre_orders ? [] : ['pre_orders']),
    ...(settings.controllers_see_routes ? [] : ['runs']),
  ];
}

export async function findViewer({ db, clock }: App, token: string | undefined): Promise<Viewer | null> {
  if (!token) return null;
  const found = await db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.user_id')
    .select(['users.id', fullName('users').as('name'), 'users.user_type as role', 'users.service_area_ids'])
    .select(['sessions.id as sessionId', 'sessions.expires_at as sessionExpiresAt'])
    .where('token_hash', '=', hashToken(token))
    .where('sessions.expires_at', '>', clock())
    .where('users.status', '=', 'active')
    .executeTakeFirst();
  if (!found) return null;

  const { service_area_ids, ...viewer } = found;
  return {
    ...viewer,
    ...(await reachOf(db, found)),
    closed: await closedTo(db, found.role, service_area_ids),
  };
}

/** Whether the office has ordered the phone that holds this token to clear itself. */
export async function wasWiped({ db }: App, token: string | undefined): Promise<boolean> {
  if (!token) return false;
  const session = await db
    .selectFrom('sessions')
    .select('wiped')
    .where('token_hash', '=', hashToken(token))
    .executeTakeFirst();
  return session?.wiped ?? false;
}
