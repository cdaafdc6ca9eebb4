import { sql } from 'kysely';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import { hashToken } from '../../platform/secrets/tokens.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';

/** Last use is kept to the minute, so that a busy key does not write on every call. */
const USE_SECONDS = 60;

/** Null for a key that works in every area. */
export const AREAS_OF_KEY = sql<number[] | null>`
  (select nullif(service_area_ids, '{}') from users where id = maker_id and user_type = 'manager')`;

/** A key acts as a clerk of its one company, on the routes that its scopes open and in its maker's areas. */
export async function findKeyViewer({ db, clock }: App, token: string | undefined): Promise<Viewer | null> {
  if (!token) return null;
  const key = await db
    .selectFrom('api_keys')
    .innerJoin('companies', 'companies.id', 'company_id')
    .select(['api_keys.id', 'api_keys.name', 'company_id', 'city_id', 'scopes', 'last_used_at'])
    .select(AREAS_OF_KEY.as('areaIds'))
    .where('token_hash', '=', hashToken(token))
    .where('revoked_at', 'is', null)
    .where('companies.archived_at', 'is', null)
    .executeTakeFirst();
  if (!key) return null;
  const now = clock();
  if (!key.last_used_at || Math.abs(secondsBetween(key.last_used_at, now)) >= USE_SECONDS)
    await db.updateTable('api_keys').set({ last_used_at: now }).where('id', '=', key.id).execute();
  return {
    id: 0,
    name: `${key.name} (API)`,
    role: 'dispatcher',
    sessionId: 0,
    sessionExpiresAt: now,
    companyIds: [key.company_id],
    areaIds: key.areaIds,
    cityIds: [key.city_id],
    closed: [],
    apiKey: { id: key.id, company_id: key.company_id, scopes: key.scopes },
  };
}
