import * as z from 'zod';
import { instant, optional } from '../../../domain/entities/fields.ts';
import { addSeconds, earlier, type Instant, secondsBetween } from '../../../domain/instants.ts';
import { readInstant } from '../../../domain/localTime.ts';
import type { Fix } from '../../../domain/positions.ts';
import { invalid } from '../../problems.ts';
import type { Work } from '../../work.ts';
import { screenPositions } from './screenPositions.ts';

/** More than a day of reports every ten seconds, as a phone sends after a long time with no signal. */
const LONGEST_BATCH = 10_000;

const positionInput = z.object({
  lat: z.number().min(-90).max(90),
  lng: z.number().min(-180).max(180),
  recorded_at: optional(instant()),
  accuracy: optional(z.number().min(0).max(10_000_000)),
  /** The phone's own word that the position is faked. */
  mocked: optional(z.boolean()),
});
export const positionsInput = z.array(positionInput).max(LONGEST_BATCH);

/** Less than this may be the network's delay. */
const SKEW_SECONDS = 30;

function readPhoneTime(text: string, field: string): Instant {
  const time = readInstant(text, 'UTC');
  if (!time) throw invalid({ [field]: 'instant' });
  return time;
}

/**
 * A time as a phone reports it. A phone that says when it is sending has its clock's error taken out. A fast clock
 * must not put anything in the future, where nothing could follow it.
 */
export function phoneTime(
  work: Work,
  text: string | null | undefined,
  field: string,
  sentAt?: string | null,
): Instant {
  if (!text) return work.now;
  const skew = sentAt ? secondsBetween(readPhoneTime(sentAt, 'sent_at'), work.now) : 0;
  return earlier(addSeconds(readPhoneTime(text, field), Math.abs(skew) > SKEW_SECONDS ? skew : 0), work.now);
}

/** Every position joins the trail. The marker moves only for one that is newer than it has, which is then returned. */
export async function recordPositions(
  work: Work,
  driverId: number,
  positions: z.output<typeof positionsInput>,
  sentAt?: string | null,
): Promise<Fix | undefined> {
  const reported = positions.map((each) => ({
    ...each,
    user_id: driverId,
    recorded_at: phoneTime(work, each.recorded_at, 'recorded_at', sentAt),
  }));
  reported.sort((a, b) => a.recorded_at.localeCompare(b.recorded_at));
  const rows = (await screenPositions(work, driverId, reported)).map(({ mocked: _, ...row }) => row);
  const newest = rows.at(-1);
  if (!newest) return undefined;
  await work.db
    .insertInto('positions')
    .values([...new Map(rows.map((row) => [row.recorded_at, row])).values()])
    .onConflict((clash) =>
      clash
        .columns(['user_id', 'recorded_at'])
        .doUpdateSet((row) => ({ lat: row.ref('excluded.lat'), lng: row.ref('excluded.lng') })),
    )
    .execute();

  const { lat, lng, recorded_at } = newest;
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
  return moved && newest;
}
