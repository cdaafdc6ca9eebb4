import { nth } from '../../../../domain/collections/lists.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Work } from '../../platform/work/work.ts';

type DriverState = { user_id: number; clocked_in_at: Instant | null };

/** Whatever changes a driver's workload holds this first, so that two orders cannot both take their last free place. */
export async function lockDrivers({ db }: Work, driverIds: readonly number[]): Promise<DriverState[]> {
  const ids = [...new Set(driverIds)];
  const states = db
    .selectFrom('driver_states')
    .select(['user_id', 'clocked_in_at'])
    .where(isAnyOf('user_id', ids))
    .orderBy('user_id')
    .forNoKeyUpdate();
  const held = await states.execute();
  if (held.length === ids.length) return held;
  await db
    .insertInto('driver_states')
    .values(ids.map((user_id) => ({ user_id })))
    .onConflict((clash) => clash.doNothing())
    .execute();
  return states.execute();
}

export async function lockDriver(work: Work, driverId: number): Promise<{ clocked_in_at: Instant | null }> {
  const { clocked_in_at } = nth(await lockDrivers(work, [driverId]), 0);
  return { clocked_in_at };
}
