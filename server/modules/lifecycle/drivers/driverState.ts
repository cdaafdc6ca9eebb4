import type { Instant } from '../../../../domain/time/instants.ts';
import type { Work } from '../../platform/work/work.ts';

/** Whatever changes a driver's workload holds this first, so that two orders cannot both take their last free place. */
export async function lockDriver(work: Work, driverId: number): Promise<{ clocked_in_at: Instant | null }> {
  const state = work.db
    .selectFrom('driver_states')
    .select('clocked_in_at')
    .where('user_id', '=', driverId)
    .forNoKeyUpdate();
  const held = await state.executeTakeFirst();
  if (held) return held;

  await work.db
    .insertInto('driver_states')
    .values({ user_id: driverId })
    .onConflict((clash) => clash.doNothing())
    .execute();
  return state.executeTakeFirstOrThrow();
}
