import * as z from 'zod';
import { instant, optional } from '../../../domain/entities/fields.ts';
import { earlier, type Instant } from '../../../domain/instants.ts';
import { readInstant } from '../../../domain/localTime.ts';
import { invalid } from '../../problems.ts';
import type { Work } from '../../work.ts';

/** More than a day of reports every ten seconds, as a phone sends after a long time with no signal. */
const LONGEST_BATCH = 10_000;

const positionInput = z.object({
  lat: z.number().min(-90).max(90),
  lng: z.number().min(-180).max(180),
  recorded_at: optional(instant()),
  accuracy: optional(z.number().min(0).max(10_000_000)),
});
export const positionsInput = z.array(positionInput).max(LONGEST_BATCH);

/** A time as a phone reports it. A fast clock must not put anything in the future, where nothing could follow it. */
export function phoneTime(work: Work, text: string | null | undefined, field: string): Instant {
  const reported = text ? readInstant(text, 'UTC') : work.now;
  if (!reported) throw invalid({ [field]: 'instant' });
  return earlier(reported, work.now);
}

/** Every position joins the trail. The marker moves only for one that is newer than it has. */
export async function recordPositions(
  work: Work,
  driverId: number,
  positions: z.output<typeof positionsInput>,
): Promise<void> {
  const rows = positions.map((each) => ({
    ...each,
    user_id: driverId,
    recorded_at: phoneTime(work, each.recorded_at, 'recorded_at'),
  }));
  if (rows.length === 0) return;
  await work.db
    .insertInto('positions')
    .values(rows)
    .onConflict((clash) => clash.doNothing())
    .execute();

  const { lat, lng, recorded_at } = rows.reduce((newest, row) =>
    row.recorded_at >= newest.recorded_at ? row : newest,
  );
  const fix = { location: { lat, lng }, recorded_at };
  const moved = await work.db
    .insertInto('driver_states')
    .values({ user_id: driverId, ...fix })
    .onConflict((clash) =>
      clash
        .column('user_id')
        .doUpdateSet(fix)
        .where((row) =>
          row('driver_states.recorded_at', 'is', null).or('driver_states.recorded_at', '<=', recorded_at),
        ),
    )
    .returning('user_id')
    .executeTakeFirst();
  if (moved) work.announce('positions', { id: driverId, ...fix });
}
