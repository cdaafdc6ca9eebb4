import type { FastifyRequest } from 'fastify';
import type { AccessEntry } from '../../../../domain/firm/people.ts';
import { apparentCaller, claimedAddress, networkOf } from '../../platform/limits/callers.ts';
import { hashToken } from '../../platform/secrets/tokens.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading } from '../../platform/work/work.ts';

const MOST_SHOWN = 500;

export interface Caller extends Pick<AccessEntry, 'door' | 'address' | 'user_agent'> {
  /** From `apparentCaller`. */
  apparent: string;
  /** A hash of their network, and of whatever tells them from others behind the same proxy. */
  origin: string;
}

export function callerOf(request: FastifyRequest, door: Caller['door']): Caller {
  const user_agent = request.headers['user-agent']?.slice(0, 255) ?? null;
  const claimed = claimedAddress(request);
  const origin = hashToken(`${networkOf(request.ip)} ${claimed ? networkOf(claimed) : user_agent}`);
  return { door, address: request.ip, user_agent, apparent: apparentCaller(request), origin };
}

export async function hasSignedInFrom({ db }: App, email: string, { origin }: Caller): Promise<boolean> {
  const earlier = db
    .selectFrom('access_log')
    .innerJoin('users', 'users.id', 'access_log.user_id')
    .select('access_log.id')
    .where((row) => row.and({ email, origin, event: 'signed_in' }));
  return (await earlier.limit(1).execute()).length > 0;
}

export async function logAccess(
  { db, now }: Reading,
  userId: number,
  event: AccessEntry['event'],
  { door, address, user_agent, origin }: Caller,
): Promise<void> {
  await db
    .insertInto('access_log')
    .values({ door, address, user_agent, origin, user_id: userId, event, created_at: now })
    .execute();
}

/** The latest first. */
export function accessLogOf({ db }: Reading, userId: number): Promise<AccessEntry[]> {
  return db
    .selectFrom('access_log')
    .select(['id', 'event', 'door', 'address', 'user_agent', 'created_at'])
    .where('user_id', '=', userId)
    .orderBy('id', 'desc')
    .limit(MOST_SHOWN)
    .execute();
}
