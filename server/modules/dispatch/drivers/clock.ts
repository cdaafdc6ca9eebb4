import type { ClockState } from '../../../../domain/dispatch/drivers.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { stopClock } from '../../firm/shifts/stopClock.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { withdrawInvitations } from '../../lifecycle/drivers/invitations.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';

const EARLY_MINUTES = 15;

async function refuseOffRota(work: Work, driverId: number): Promise<void> {
  const driver = await work.db
    .selectFrom('users')
    .select('city_id')
    .where('id', '=', driverId)
    .executeTakeFirstOrThrow();
  if (!(await settingsFor(work, driver)).clock_in_needs_shift) return;
  const shift = await work.db
    .selectFrom('shifts')
    .select('id')
    .where('user_id', '=', driverId)
    .where('starts_at', '<=', addMinutes(work.now, EARLY_MINUTES))
    .where('ends_at', '>', work.now)
    .executeTakeFirst();
  if (!shift) throw conflict('no_shift_now');
}

export async function clockIn(work: Work, driverId: number): Promise<ClockState> {
  const state = await lockDriver(work, driverId);
  if (state.clocked_in_at) return state;
  await refuseOffRota(work, driverId);
  await work.db.insertInto('clock_periods').values({ user_id: driverId, started_at: work.now }).execute();
  await work.db
    .updateTable('driver_states')
    .set({ clocked_in_at: work.now })
    .where('user_id', '=', driverId)
    .execute();
  work.announce('driver_states', driverId);
  return { clocked_in_at: work.now };
}

/** The driver gets no more offers, and keeps the orders that they have. */
export async function clockOut(work: Work, driverId: number): Promise<ClockState> {
  await lockDriver(work, driverId);
  await stopClock(work, driverId);
  await withdrawInvitations(work, { user_id: driverId });
  return { clocked_in_at: null };
}
