import { type RawBuilder, sql } from 'kysely';
import * as z from 'zod';
import { instant, optional } from '../../../../domain/entities/fields.ts';
import type { Fix } from '../../../../domain/geo/positions.ts';
import { addSeconds, earlier, type Instant, secondsBetween } from '../../../../domain/time/instants.ts';
import { readInstant } from '../../../../domain/time/localTime.ts';
import { json } from '../../../db/expressions.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { isAhead, lastKnownOf, type ReportedFix, screenPositions } from './screenPositions.ts';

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
export type PositionInput = z.output<typeof positionInput>;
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
  work: Reading,
  text: string | null | undefined,
  field: string,
  sentAt?: string | null,
): Instant {
  if (!text) return work.now;
  const skew = sentAt ? secondsBetween(readPhoneTime(sentAt, 'sent_at'), work.now) : 0;
  return earlier(addSeconds(readPhoneTime(text, field), Math.abs(skew) > SKEW_SECONDS ? skew : 0), work.now);
}

/** One driver's positions, with their times read. */
export interface PositionReport {
  driverId: number;
  positions: ReportedFix[];
}

type Kept = ReportedFix & { user_id: number };

/** In the order of the drivers' ids, so that two servers lock them in the same order. Each one's are oldest first. */
async function screenAll(work: Work, reports: readonly PositionReport[]): Promise<Kept[][]> {
  const byDriver = new Map<number, ReportedFix[]>();
  for (const { driverId, positions } of reports)
    byDriver.set(driverId, (byDriver.get(driverId) ?? []).concat(positions));
  const trails: Kept[][] = [];
  for (const state of await lastKnownOf(work, [...byDriver.keys()])) {
    const reported = byDriver.get(state.id)?.sort((a, b) => a.recorded_at.localeCompare(b.recorded_at));
    const kept = await screenPositions(work, state, reported ?? []);
    trails.push([
      ...new Map(kept.map((each) => [each.recorded_at, { ...each, user_id: state.id }])).values(),
    ]);
  }
  return trails;
}

const rowsOf = (positions: Kept[]): RawBuilder<unknown> =>
  sql`jsonb_to_recordset(${json(positions)})
    as reported (user_id int, recorded_at timestamptz, lat float8, lng float8, accuracy float8)`;

/** Every position joins the trail. A marker moves only for one that is newer than it has. Gives those, by driver. */
export async function recordPositions(
  work: Work,
  reports: readonly PositionReport[],
): Promise<Map<number, Fix>> {
  const trails = await screenAll(work, reports);
  const newest = trails.flatMap((trail) => trail.at(-1) ?? []);
  const { rows } = await sql<{ user_id: number }>`
    with trail as (
      insert into positions (user_id, recorded_at, lat, lng, accuracy) select * from ${rowsOf(trails.flat())}
      on conflict (user_id, recorded_at) do update set lat = excluded.lat, lng = excluded.lng)
    insert into driver_states (user_id, recorded_at, location)
    select user_id, recorded_at, jsonb_build_object('lat', lat, 'lng', lng) from ${rowsOf(newest)}
    on conflict (user_id) do update set recorded_at = excluded.recorded_at, location = excluded.location
      where driver_states.recorded_at is null or driver_states.recorded_at <= excluded.recorded_at
        or ${isAhead(work, 'driver_states.recorded_at')}
    returning user_id`.execute(work.db);
  const movedIds = new Set(rows.map(({ user_id }) => user_id));
  const moved = newest.filter(({ user_id }) => movedIds.has(user_id));
  for (const { user_id: id, lat, lng, recorded_at } of moved)
    work.announce('positions', { id, location: { lat, lng }, recorded_at });
  return new Map(moved.map((fix) => [fix.user_id, fix]));
}
