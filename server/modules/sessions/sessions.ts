import { ROLE_CODES } from '../../../domain/access.ts';
import type { Account, SessionTokens } from '../../../domain/account.ts';
import { addMinutes } from '../../../domain/instants.ts';
import { unauthenticated } from '../../problems.ts';
import type { Reading, Work } from '../../work.ts';
import { permissionsOf } from '../users/permissions.ts';
import { closedTo } from './findViewer.ts';
import { hashToken, newToken } from './tokens.ts';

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
    permissions,
    closed: await closedTo(reading.db, account.user_type, service_area_ids),
  };
}

export async function startSession(work: Work, userId: number): Promise<SignedIn> {
  const tokens = {
    app_token: newToken(),
    app_refresh_token: newToken(),
    expires_at: addMinutes(work.now, SESSION_MINUTES),
  };
  await work.db
    .insertInto('sessions')
    .values({
      user_id: userId,
      token_hash: hashToken(tokens.app_token),
      refresh_hash: hashToken(tokens.app_refresh_token),
      expires_at: tokens.expires_at,
      refresh_expires_at: addMinutes(work.now, REFRESH_MINUTES),
      created_at: work.now,
    })
    .execute();
  return { ...(await accountOf(work, userId)), ...tokens };
}

/** A refresh token works once: both tokens are replaced. */
export async function refreshSession(work: Work, refreshToken: string): Promise<SignedIn> {
  const old = await work.db
    .deleteFrom('sessions')
    .where('refresh_hash', '=', hashToken(refreshToken))
    .where('refresh_expires_at', '>', work.now)
    .returning('user_id')
    .executeTakeFirst();
  if (!old) throw unauthenticated();
  work.announce('sessions', old.user_id);
  return startSession(work, old.user_id);
}

export async function endSession(work: Work, sessionId: number): Promise<void> {
  const ended = await work.db
    .deleteFrom('sessions')
    .where('id', '=', sessionId)
    .returning('user_id')
    .execute();
  for (const session of ended) work.announce('sessions', session.user_id);
}

/** Signs a user out everywhere, sockets included, and voids any link that would let them back in. */
export async function endSessions(work: Work, userId: number): Promise<void> {
  await work.db.deleteFrom('sessions').where('user_id', '=', userId).execute();
  await work.db.deleteFrom('one_time_tokens').where('user_id', '=', userId).execute();
  work.announce('sessions', userId);
}
