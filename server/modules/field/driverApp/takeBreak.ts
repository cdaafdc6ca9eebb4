import { sql } from 'kysely';
import * as z from 'zod';
import * as field from '../../../../domain/entities/fields.ts';
import { LONGEST_BREAK_MINUTES } from '../../../../domain/field/problems.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { phoneTime } from '../../dispatch/drivers/recordPositions.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { retimeRoutes } from '../../lifecycle/runs/retimeRoutes.ts';
import { RUNS_IN_TURN } from '../../lifecycle/runs/stops.ts';
import type { Work } from '../../platform/work/work.ts';

export const breakInput = z.object({
  /** Made by the phone. A report that repeats the last changes nothing. */
  client_id: field.code(),
  /** With none, the break is over. */
  minutes: field.integer(0, LONGEST_BREAK_MINUTES),
  occurred_at: field.optional(field.instant()),
  sent_at: field.optional(field.instant()),
});

/** Every ETA waits for its end. It counts against the next break that the driver's route has planned. */
export async function takeBreak(
  work: Work,
  driverId: number,
  input: z.output<typeof breakInput>,
): Promise<void> {
  const { client_id: break_id, minutes } = input;
  const break_until = addMinutes(phoneTime(work, input.occurred_at, 'occurred_at', input.sent_at), minutes);
  await lockDriver(work, driverId);
  const noted = await work.db
    .updateTable('driver_states')
    .set({ break_id, break_until })
    .where('user_id', '=', driverId)
    .where('break_id', 'is distinct from', break_id)
    .returning('user_id')
    .executeTakeFirst();
  if (!noted) return;
  work.announce('driver_states', driverId);
  await sql`
    update stops set break_seconds = greatest(0, break_seconds - ${60 * minutes}) where id = (
      select stops.id from runs join stops on run_id = runs.id
      where user_id = ${driverId} and ended_at is null and release_due_at <= ${work.now} and stops.status = 'open' and break_seconds > 0
      order by ${RUNS_IN_TURN}, sequence limit 1)`.execute(work.db);
  await retimeRoutes(work, [driverId]);
}
