import { type RawBuilder, sql } from 'kysely';
import { groupBy, idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import type { City } from '../../../../domain/entities/city.ts';
import type { EntryOrder } from '../../../../domain/margins/entries.ts';
import { DAY_SECONDS, type Span, type WorkedStop } from '../../../../domain/margins/legs.ts';
import {
  hasCosts,
  type PastShift,
  type PastVehicle,
  SHIFT_SLACK_SECONDS,
} from '../../../../domain/margins/pastVehicle.ts';
import { hourlyRate, type PayPlan } from '../../../../domain/money/payPlans.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { payPlansOf } from '../../lifecycle/money/payPlans.ts';
import type { Reading } from '../../platform/work/work.ts';
import { HOME_CITY } from '../statements/recipient.ts';
import { entryOrderColumns } from './entryOrder.ts';

/** A city's people and vehicles, as far as they cost anything that is in no money line. */
export interface Crew {
  city: City;
  /** Those who are paid in this city, and may have such a cost. */
  driverIds: Set<number>;
  plansOf: (driverId: number) => PayPlan[];
  /** Those that have costs in the city's currency. */
  costed: Map<number, PastVehicle>;
  usualVehicles: Map<number | null, PastVehicle[]>;
}

export async function crewOf(reading: Reading, city: City): Promise<Crew> {
  const { db } = reading;
  const ids = idsOf(await db.selectFrom('users').select('id').where(HOME_CITY, '=', city.id).execute());
  const plansOf = await payPlansOf(reading, ids);
  const { rows: fleet } = await sql<PastVehicle & { currency: string | null }>`
    select id, transport_type, fixed_cost, cost_per_km, cost_per_hour, former_costs, created_at, archived_at,
      (select coalesce(jsonb_agg(vehicle_drivers order by id), '[]') from vehicle_drivers where vehicle_id = vehicles.id) as drivers,
      (select currency from cities where id = city_id) as currency from vehicles order by id`.execute(db);
  const costed = fleet
    .filter(({ currency }) => (currency ?? city.currency) === city.currency)
    .filter((vehicle) => [vehicle, ...vehicle.former_costs].some(hasCosts));
  const usualVehicles: Crew['usualVehicles'] = new Map();
  for (const vehicle of fleet)
    for (const { user_id } of vehicle.drivers)
      usualVehicles.set(user_id, [...(usualVehicles.get(user_id) ?? []), vehicle]);
  const driverIds = new Set(ids.filter((id) => costed.length > 0 || plansOf(id).some(hourlyRate)));
  return { city, driverIds, plansOf, costed: keyedById(costed), usualVehicles };
}

const seconds = (time: string): RawBuilder<number> => sql`date_part('epoch', ${sql.raw(time)})`;
const instant = (time: number): RawBuilder<unknown> =>
  sql`${new Date(time * 1000).toISOString()}::timestamptz`;

/** `is_here` says that its order is of the report's city and currency. */
export type OrderStop = WorkedStop & EntryOrder & { is_here: boolean };

/** Who last reported one of these steps of the stop's order, on this route. */
const reporterOf = (statuses: string): RawBuilder<number | null> =>
  sql`(select actor_id from order_events where order_id = stops.order_id and origin = 'mobile'
    and order_status in (${sql.raw(statuses)}) and occurred_at between runs.created_at and closed_at order by id desc limit 1)`;

/** A route or a job may have passed to another driver since, and then only the order's log says whose the stop was. */
const STOP_DRIVER = sql`case
  when stops.status = 'removed' then case when ${reporterOf(`jobs.kind || '_started', jobs.kind || '_arrived'`)} = runs.user_id then runs.user_id end
  when jobs.done_at = closed_at then coalesce(jobs.user_id, runs.user_id)
  else coalesce(${reporterOf(`jobs.kind || '_arrived'`)}, runs.user_id) end`;

/** By driver, the closed stops of every route that was under way on the day. A leg lasts a day at most. */
export async function stopsAround(
  { db }: Reading,
  { city, driverIds }: Crew,
  [from, to]: Span,
): Promise<Map<number, OrderStop[]>> {
  const { rows } = await sql<OrderStop>`
    select ${entryOrderColumns(city.time_zone)}, orders.city_id = ${city.id} and orders.currency = ${city.currency} as is_here,
      stops.run_id, ${seconds(`coalesce(runs.started_at, closed_at)`)} as run_started, ${seconds('closed_at')} as closed,
      ${STOP_DRIVER} as driver_id,
      case when stops.status = 'done' or ${reporterOf(`jobs.kind || '_arrived'`)} is not null then jobs.location end as location
    from (select run_id, min(closed_at) as first_closed from stops
      where closed_at >= ${instant(from)} and closed_at < ${instant(to + DAY_SECONDS)} group by run_id) as worked
    cross join lateral (select id, user_id, created_at, started_at from runs
      where id = run_id and least(started_at, first_closed) < ${instant(to)} limit 1) as runs
    cross join lateral (select * from stops where run_id = runs.id and closed_at is not null offset 0) as stops
    cross join lateral (select kind, user_id, done_at, location from jobs where id = job_id limit 1) as jobs
    cross join lateral (select id, company_id, service_id, service_area_id, day, ended_at, city_id, currency
      from orders where id = stops.order_id limit 1) as orders
    order by closed_at, stops.sequence, stops.id`.execute(db);
  return groupBy(
    rows.filter(({ driver_id }) => driverIds.has(driver_id)),
    ({ driver_id }) => driver_id,
  );
}

/** By driver. Someone who is still clocked in counts up to now, as on a payslip. */
export async function clockedOn(
  { db, now }: Reading,
  { driverIds }: Crew,
  [from, to]: Span,
): Promise<Map<number, Span[]>> {
  const { rows } = await sql<{ user_id: number; starts: number; ends: number | null }>`
    select user_id, ${seconds('started_at')} as starts, ${seconds('ended_at')} as ends from clock_periods
    where tstzrange(started_at, case when ended_at is not null then greatest(started_at, ended_at) end) && tstzrange(${instant(from)}, ${instant(to)})
      and ${isAnyOf('user_id', [...driverIds])} order by started_at, id`.execute(db);
  const clocked = new Map<number, Span[]>();
  for (const { user_id, starts, ends } of rows) {
    const span: Span = [Math.max(from, starts), Math.min(to, ends ?? Date.parse(now) / 1000)];
    if (span[0] < span[1]) clocked.set(user_id, [...(clocked.get(user_id) ?? []), span]);
  }
  return clocked;
}

/** No shift is longer than a week. */
export async function shiftsAround({ db }: Reading, [from, to]: Span): Promise<PastShift[]> {
  const [first, last] = [from - SHIFT_SLACK_SECONDS, to + SHIFT_SLACK_SECONDS];
  const { rows } = await sql<PastShift>`
    select user_id, vehicle_id, transport_type, ${seconds('starts_at')} as starts, ${seconds('ends_at')} as ends,
      case when starts_at < ${instant(from)} then exists (select from runs where runs.user_id = shifts.user_id and started_at < ${instant(from)}
        and (ended_at between shifts.starts_at and shifts.ends_at + interval '1 day' or ended_at is null)) else false end as was_out
    from shifts where ends_at between ${instant(first)} and ${instant(last + 7 * DAY_SECONDS)}
      and starts_at <= ${instant(last)} and archived_at is null`.execute(db);
  return rows;
}
