import { sql } from 'kysely';
import { range, sum } from '../../../../domain/collections/lists.ts';
import type { WeekDay } from '../../../../domain/dispatch/drafts.ts';
import { METRES_A_DEGREE } from '../../../../domain/geo/boxes.ts';
import { DETOUR, secondsFor } from '../../../../domain/geo/travel.ts';
import { earlier, type Instant, later, secondsBetween } from '../../../../domain/time/instants.ts';
import { addDays, dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { vehicleOfShift } from '../../firm/vehicles/driving.ts';
import { hasLapsed } from '../../firm/vehicles/lapses.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { type DraftScope, isDraftOf } from './draftRows.ts';
import { IS_WAITING, isCollectedAt } from './planOrders.ts';

/** Between doors in a town. */
const KM_AN_HOUR = 20;

interface DayOrders {
  day: string;
  orders: number;
  waiting: number;
  /** These three are of the orders that wait: their time at doors, their own trips, and the square metres that they cover. */
  door_seconds: number;
  trip_metres: number;
  spread: number;
}

/** Those that have not ended. One on a planned route counts on its route's day, and an overdue one today. */
async function ordersByDay(
  { db, actor }: Reading,
  { city_id, place }: DraftScope,
  today: string,
  last: string,
): Promise<DayOrders[]> {
  const spreadOf = (name: string) =>
    sql`stddev_pop((location ->> ${sql.lit(name)})::float8) filter (where is_waiting)`;
  const { rows } = await sql<DayOrders>`
    select day, count(*) as orders, count(*) filter (where is_waiting) as waiting,
      coalesce(sum(service_seconds) filter (where is_waiting), 0) as door_seconds,
      coalesce(sum(distance) filter (where is_waiting and is_one_off), 0) as trip_metres,
      coalesce(12 * ${spreadOf('lat')} * ${spreadOf('lng')} * cos(radians(avg((location ->> 'lat')::float8))), 0)
        * ${sql.lit(METRES_A_DEGREE ** 2)} as spread
    from (select id, distance, place_id is null as is_one_off, ${IS_WAITING} as is_waiting,
        greatest(${today}::date, coalesce((select day from runs where id = run_id and kind = 'planned'), day)) as day
      from orders where city_id = ${city_id} and day <= ${last} and ended_at is null and ${inScope(actor, 'orders')}
        and ${place ? isCollectedAt(place.id) : sql`true`}) as due
    cross join lateral (select location, service_seconds from jobs where order_id = due.id and main and kind = 'delivery') as door
    group by day`.execute(db);
  return rows;
}

/** A round of n doors that are spread over an area A is some 0.75 √(nA) long, and the way there and back some 2 √A. */
function estimatedSeconds({ waiting, door_seconds, trip_metres, spread }: DayOrders): number {
  const metres = DETOUR * Math.sqrt(spread) * (0.75 * Math.sqrt(waiting) + 2) + trip_metres;
  return door_seconds + secondsFor(metres, KM_AN_HOUR);
}

type DayRoutes = { day: string; routes: number; seconds: number };

async function routesByDay(
  { db, actor, now }: Reading,
  { city_id, place }: DraftScope,
  today: string,
  last: string,
): Promise<DayRoutes[]> {
  const { rows } = await sql<DayRoutes>`
    select greatest(day, ${today}) as day, count(*) as routes, coalesce(sum(greatest(0, extract(epoch from
      (select max(coalesce(eta_at, scheduled_at)) from stops where run_id = runs.id and status = 'open')
        - greatest(starts_at, ${now})))), 0)::float8 as seconds
    from runs where kind = 'planned' and city_id = ${city_id} and day <= ${last} and ended_at is null
      and stop_count > 0 and ${inScope(actor, 'runs')} and ${place ? sql`place_id = ${place.id}` : sql`true`}
    group by 1`.execute(db);
  return rows;
}

interface Rostered {
  user_id: number;
  starts_at: Instant;
  ends_at: Instant;
  is_unfit: boolean;
}

async function shiftsOf(
  { db, actor }: Reading,
  { city_id, place, time_zone }: DraftScope,
  from: Instant,
  to: Instant,
): Promise<Rostered[]> {
  const day = sql`to_char(starts_at at time zone ${time_zone}, 'YYYY-MM-DD')`;
  const { rows } = await sql<Rostered>`
    select user_id, starts_at, ends_at, ${hasLapsed({ userId: sql`worked.user_id`, vehicleId: sql`driven_id` }, day)}
      or exists (select from vehicles where id = driven_id and off_road) as is_unfit
    from (select user_id, starts_at, ends_at, ${vehicleOfShift()} as driven_id from shifts
      where city_id = ${city_id} and ends_at > ${from} and starts_at < ${to} and archived_at is null
        and user_id in (select id from users where status = 'active' and archived_at is null)
        and coalesce(way_point_id = ${place?.way_point_id ?? null}, true) and ${inScope(actor, 'shifts')}) as worked`.execute(
    db,
  );
  return rows;
}

/** Seven days' work against their rotas. Today has only what is left of each. */
export async function readWeek(
  reading: Reading,
  scope: DraftScope,
  from?: string | null,
): Promise<WeekDay[]> {
  const { time_zone } = scope;
  const today = localDay(reading.now, time_zone);
  const first = later(from ?? today, today);
  const last = addDays(first, 6);
  const begins = (day: string): Instant => later(reading.now, dayStart(day, time_zone));
  const orders = await ordersByDay(reading, scope, today, last);
  const routes = await routesByDay(reading, scope, today, last);
  const shifts = await shiftsOf(reading, scope, begins(first), begins(addDays(last, 1)));
  const drafted = reading.db.selectFrom('plan_drafts').select('day').where(isDraftOf(scope));
  const drafts = await drafted.where('state', 'is not', null).execute();

  return range(0, 6).map((index) => {
    const day = addDays(first, index);
    const [due, planned] = [orders.find((each) => each.day === day), routes.find((each) => each.day === day)];
    const [opens, closes] = [begins(day), begins(addDays(day, 1))];
    const own = shifts.filter(({ starts_at, ends_at }) => starts_at < closes && ends_at > opens);
    const fit = own.filter(({ is_unfit }) => !is_unfit);
    const count = (some: Rostered[]): number => new Set(some.map(({ user_id }) => user_id)).size;
    return {
      day,
      orders: due?.orders ?? 0,
      waiting: due?.waiting ?? 0,
      routes: planned?.routes ?? 0,
      drivers: count(fit),
      unfit_drivers: count(own) - count(fit),
      rostered_seconds: sum(
        fit.map((shift) => secondsBetween(later(shift.starts_at, opens), earlier(shift.ends_at, closes))),
      ),
      needed_seconds: (planned?.seconds ?? 0) + (due ? estimatedSeconds(due) : 0),
      has_draft: drafts.some((each) => each.day === day),
    };
  });
}
