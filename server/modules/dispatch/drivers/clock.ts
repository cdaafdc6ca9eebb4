import type { ClockState } from '../../../../domain/dispatch/drivers.ts';
import { addMinutes, type Instant } from '../../../../domain/time/instants.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { withdrawInvitations } from '../../lifecycle/drivers/invitations.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';

const EARLY_MINUTES = 15;

async function setClock(work: Work, driverId: number, clocked_in_at: Instant | null): Promise<ClockState> {
  await work.db.updateTable('driver_states').set({ clocked_in_at }).where('user_id', '=', driverId).execute();
  work.announce('driver_states', driverId);
  return { clocked_in_at };
}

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
  return setClock(work, driverId, work.now);
}

/** The driver gets no more offers, and keeps the orders that they have. */
export async function clockOut(work: Work, driverId: number): Promise<ClockState> {
  await lockDriver(work, driverId);
  await work.db
    .updateTable('clock_periods')
    .set({ ended_at: work.now })
    .where('user_id', '=', driverId)
    .where('ended_at', 'is', null)
    .execute();
  await withdrawInvitations(work, { user_id: driverId });
  return setClock(work, driverId, null);
}
