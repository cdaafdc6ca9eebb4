import type { FastifyRequest } from 'fastify';
import type { AccessEntry } from '../../../../domain/firm/people.ts';
import type { Reading } from '../../platform/work/work.ts';

const MOST_SHOWN = 500;

export type Caller = Pick<AccessEntry, 'door' | 'address' | 'user_agent'>;

export const callerOf = (request: FastifyRequest, door: Caller['door']): Caller => ({
  door,
  address: request.ip,
  user_agent: request.headers['user-agent']?.slice(0, 255) ?? null,
});

export async function logAccess(
  { db, now }: Reading,
  userId: number,
  event: AccessEntry['event'],
  caller: Caller,
): Promise<void> {
  await db
    .insertInto('access_log')
    .values({ ...caller, user_id: userId, event, created_at: now })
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
