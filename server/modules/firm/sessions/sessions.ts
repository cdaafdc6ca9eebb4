import { sql } from 'kysely';
import type { Account, OpenSession, SessionTokens } from '../../../../domain/access/account.ts';
import { ROLE_CODES } from '../../../../domain/access/policy.ts';
import { addMinutes, type Instant } from '../../../../domain/time/instants.ts';
import { notFound, unauthenticated } from '../../platform/refusals/refusal.ts';
import { hashToken, newToken } from '../../platform/secrets/tokens.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { permissionsOf } from '../users/permissions.ts';
import type { Caller } from './accessLog.ts';
import { endBackground } from './endAccess.ts';
import { closedTo } from './findViewer.ts';
import { hasTwoStep } from './twoStep.ts';

const SESSION_MINUTES = 12 * 60;
const REFRESH_MINUTES = 30 * 24 * 60;

export type SignedIn = Account & SessionTokens;

export async function accountOf(reading: Reading, userId: number): Promise<Account> {
  const { service_area_ids, ...account } = await reading.db
    .selectFrom('users')
    .select(['id', 'first_name', 'last_name', 'email', 'mobile', 'user_type', 'city_id', 'language'])
    .select('service_area_ids')
    .where('id', '=', userId)
    .executeTakeFirstOrThrow();
  const permissions = await permissionsOf(reading, userId);
  return {
    ...account,
    _id: account.id,
    user_role_cd: ROLE_CODES[account.user_type],
    two_step: await hasTwoStep(reading, userId),
    permissions,
    closed: await closedTo(reading.db, account.user_type, service_area_ids),
  };
}

const newTokens = (now: Instant): SessionTokens => ({
  app_token: newToken(),
  app_refresh_token: newToken(),
  expires_at: addMinutes(now, SESSION_MINUTES),
});

const columnsOf = (
  tokens: SessionTokens,
  now: Instant,
): Record<'token_hash' | 'refresh_hash' | 'expires_at' | 'refresh_expires_at', string> => ({
  token_hash: hashToken(tokens.app_token),
  refresh_hash: hashToken(tokens.app_refresh_token),
  expires_at: tokens.expires_at,
  refresh_expires_at: addMinutes(now, REFRESH_MINUTES),
});

export async function startSession(
  work: Work,
  user_id: number,
  { address, user_agent }: Caller,
): Promise<SignedIn> {
  const tokens = newTokens(work.now);
  await work.db
    .insertInto('sessions')
    .values({ user_id, address, user_agent, created_at: work.now, ...columnsOf(tokens, work.now) })
    .execute();
  return { ...(await accountOf(work, user_id)), ...tokens };
}

/** A refresh token works once: both tokens are replaced. */
export async function refreshSession(work: Work, refreshToken: string): Promise<SignedIn> {
  const tokens = newTokens(work.now);
  const session = await work.db
    .updateTable('sessions')
    .set(columnsOf(tokens, work.now))
    .where('refresh_hash', '=', hashToken(refreshToken))
    .where('refresh_expires_at', '>', work.now)
    .returning('user_id')
    .executeTakeFirst();
  if (!session) throw unauthenticated();
  work.announce('sessions', session.user_id);
  return { ...(await accountOf(work, session.user_id)), ...tokens };
}

const MOST_SESSIONS_SHOWN = 1000;

/** The latest first. */
export function sessionsOf({ db, now }: Reading, { id, sessionId }: Viewer): Promise<OpenSession[]> {
  return db
    .selectFrom('sessions')
    .select(['id', 'address', 'user_agent', 'created_at', sql<boolean>`id = ${sessionId}`.as('current')])
    .where((row) => row.and({ user_id: id, wiped: false }))
    .where('refresh_expires_at', '>', now)
    .orderBy('id', 'desc')
    .limit(MOST_SESSIONS_SHOWN)
    .execute();
}

export async function endSession(work: Work, user_id: number, id: number): Promise<void> {
  const ended = work.db.deleteFrom('sessions').where((row) => row.and({ id, user_id }));
  if (!(await ended.returning('id').executeTakeFirst())) throw notFound();
  await endBackground(work, user_id);
  work.announce('sessions', user_id);
}

export async function endOtherSessions(work: Work, { id, sessionId }: Viewer): Promise<void> {
  await work.db.deleteFrom('sessions').where('user_id', '=', id).where('id', '<>', sessionId).execute();
  await endBackground(work, id);
  work.announce('sessions', id);
}
