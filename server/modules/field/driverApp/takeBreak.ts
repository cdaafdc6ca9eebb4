import * as z from 'zod';
import * as field from '../../../../domain/entities/fields.ts';
import { LONGEST_BREAK_MINUTES } from '../../../../domain/field/problems.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { phoneTime } from '../../dispatch/drivers/recordPositions.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { spendBreak } from '../../lifecycle/runs/followDriver.ts';
import { retimeRoutes } from '../../lifecycle/runs/retimeRoutes.ts';
import type { Work } from '../../platform/work/work.ts';

export const breakInput = z.object({
  /** Made by the phone. A report that repeats the last changes nothing. */
  client_id: field.code(),
  /** With none, the break is over. */
  minutes: field.integer(0, LONGEST_BREAK_MINUTES),
  occurred_at: field.optional(field.instant()),
  sent_at: field.optional(field.instant()),
});

/** Every ETA waits for its end. */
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
  await spendBreak(work, driverId, minutes);
  await retimeRoutes(work, [driverId]);
}
