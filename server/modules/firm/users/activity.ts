import { sql } from 'kysely';
import type { User } from '../../../../domain/entities/user.ts';
import type { Activity, ActivityEntry } from '../../../../domain/firm/people.ts';
import type { Fix } from '../../../../domain/geo/positions.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addLocalDays, dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { clockedSeconds, dropCount, rosteredSeconds } from '../shifts/hours.ts';

interface Day {
  userId: number;
  from: Instant;
  to: Instant;
}

function orderEntries({ db, actor }: Reading, { userId, from, to }: Day): Promise<ActivityEntry[]> {
  return db
    .selectFrom('order_events')
    .innerJoin('orders', 'orders.id', 'order_events.order_id')
    .select(['occurred_at', 'event_type', 'order_id', 'order_status', 'orders.number as order_number'])
    .select((row) =>
      row
        .selectFrom('jobs')
        .select('jobs.address_line_1')
        .whereRef('jobs.order_id', '=', 'orders.id')
        .where('jobs.kind', '=', 'delivery')
        .where('jobs.main', '=', true)
        .as('address_line_1'),
    )
    .where('actor_id', '=', userId)
    .where('occurred_at', '>=', from)
    .where('occurred_at', '<', to)
    .where(inScope(actor, 'orders'))
    .orderBy('order_events.id')
    .execute();
}

const NO_ORDER = { order_id: null, order_number: null, address_line_1: null, order_status: null };

async function clockEntries(
  { db }: Reading,
  { userId, from, to }: Day,
): Promise<Record<'ins' | 'outs', ActivityEntry[]>> {
  const periods = await db
    .selectFrom('clock_periods')
    .select(['started_at', 'ended_at'])
    .where('user_id', '=', userId)
    .where('started_at', '<', to)
    .where((row) => row('ended_at', 'is', null).or('ended_at', '>=', from))
    .execute();
  const entry = (event_type: string, at: Instant | null): ActivityEntry[] =>
    at && at >= from && at < to ? [{ event_type, occurred_at: at, ...NO_ORDER }] : [];
  return {
    ins: periods.flatMap((period) => entry('clocked_in', period.started_at)),
    outs: periods.flatMap((period) => entry('clocked_out', period.ended_at)),
  };
}

/** What a person did on one local day, which is today unless given. */
export async function activityOf(
  reading: Reading,
  person: User,
  wanted: string | undefined,
): Promise<Activity> {
  const zone = await zoneOfCity(reading, person.city_id);
  const day = wanted ?? localDay(reading.now, zone);
  const from = dayStart(day, zone);
  const span = { userId: person.id, from, to: addLocalDays(from, 1, zone) };
  const totals = await reading.db
    .selectNoFrom([
      dropCount(span).as('drops'),
      clockedSeconds(span, reading.now).as('clocked_seconds'),
      rosteredSeconds(span).as('rostered_seconds'),
    ])
    .executeTakeFirstOrThrow();
  const { ins, outs } = await clockEntries(reading, span);
  const entries = [...ins, ...(await orderEntries(reading, span)), ...outs];
  entries.sort((a, b) => a.occurred_at.localeCompare(b.occurred_at));
  return { day, time_zone: zone, ...totals, entries };
}

const MOST_POSITIONS = 20_000;

/** A driver's trail on one local day. A longer one than can be drawn is thinned evenly. */
export async function trailOf(reading: Reading, person: User, day: string): Promise<Fix[]> {
  const zone = await zoneOfCity(reading, person.city_id);
  const from = dayStart(day, zone);
  const trail = reading.db
    .selectFrom('positions')
    .select(['lat', 'lng', 'recorded_at'])
    .select([
      sql`row_number() over (order by recorded_at) - 1`.as('place'),
      sql`count(*) over ()`.as('length'),
    ])
    .where('user_id', '=', person.id)
    .where('recorded_at', '>=', from)
    .where('recorded_at', '<', addLocalDays(from, 1, zone));
  return reading.db
    .selectFrom(trail.as('trail'))
    .select(['lat', 'lng', 'recorded_at'])
    .where(sql<boolean>`place % ((length - 1) / ${sql.lit(MOST_POSITIONS)} + 1) = 0`)
    .orderBy('recorded_at')
    .execute();
}
