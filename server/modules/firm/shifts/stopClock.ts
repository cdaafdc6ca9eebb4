import type { Work } from '../../platform/work/work.ts';

/** Ends a driver's paid hours, as when they clock out, or can no longer sign in to do so. */
export async function stopClock(work: Work, driverId: number): Promise<void> {
  const { db } = work;
  await db
    .updateTable('driver_states')
    .set({ clocked_in_at: null })
    .where('user_id', '=', driverId)
    .execute();
  await db
    .updateTable('clock_periods')
    .set({ ended_at: work.now })
    .where('user_id', '=', driverId)
    .where('ended_at', 'is', null)
    .execute();
  work.announce('driver_states', driverId);
}
