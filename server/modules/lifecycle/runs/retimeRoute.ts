import { sql } from 'kysely';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import { speedOf, type Vehicle } from '../../../../domain/geo/travel.ts';
import { hasReached } from '../../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { arrivalTimes, type Start } from '../../../planning/routeTiming.ts';
import { roadTimesFor } from '../../geo/travel/travelTimesFor.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { whereaboutsOf } from '../drivers/whereabouts.ts';
import { routeOf } from './stops.ts';

async function saveOrderEtas(work: Work, route: RouteStop[], arrivals: Instant[]): Promise<void> {
  const arrivalAt = (orderId: number, kind: string): Instant | null =>
    arrivals[route.findLastIndex((stop) => stop.order_id === orderId && stop.kind === kind)] ?? null;
  const ids = [...new Set(route.filter((stop) => stop.kind !== 'return').map((stop) => stop.order_id))];

  // An ETA is no edit, so the version stays. An order that another command holds is retimed by that command.
  await sql`
    update orders set pickup_eta_at = timed.pickup, eta_at = timed.delivery
    from unnest(
      ${ids}::int[],
      ${ids.map((id) => arrivalAt(id, 'pickup'))}::timestamptz[],
      ${ids.map((id) => arrivalAt(id, 'delivery'))}::timestamptz[]
    ) as timed (id, pickup, delivery)
    where orders.id = timed.id
      and orders.id in (select id from orders where id = any(${ids}) for no key update skip locked)`.execute(
    work.db,
  );
  for (const id of ids) work.announce('orders', id);
}

const startFrom = ({ now }: Reading, driver: Vehicle & Pick<Start, 'location'>): Start => ({
  location: driver.location,
  at: now,
  speed: speedOf(driver),
});

export async function startOf(reading: Reading, driverId: number): Promise<Start> {
  return startFrom(reading, await whereaboutsOf(reading, driverId));
}

/** Only road times that are already known count here. If some are not, the next refresh fetches them at once. */
async function arrivalsAlong(work: Work, driverId: number, route: RouteStop[]): Promise<Instant[]> {
  const driver = await whereaboutsOf(work, driverId);
  const roads = roadTimesFor(await settingsFor(work), driver);
  let isIncomplete = false;
  const roadSeconds: Start['roadSeconds'] = (from, to) => {
    const leg = roads?.knownLeg(from, to);
    if (!roads || leg !== undefined) return leg?.seconds;
    const remaining = from === driver.location ? roads.secondsRemaining(from, to) : undefined;
    isIncomplete ||= remaining === undefined && !roads.isResting;
    return remaining;
  };
  const arrivals = arrivalTimes({ ...startFrom(work, driver), roadSeconds }, route);
  if (isIncomplete) {
    await sql`
      update driver_states set retimed_at = null
      where user_id in (select user_id from driver_states where user_id = ${driverId} for no key update skip locked)`.execute(
      work.db,
    );
  }
  return arrivals;
}

/** Works out when the driver reaches each stop that remains, from where they were last seen. */
export async function retimeRoute(work: Work, driverId: number): Promise<void> {
  const route = await routeOf(work, driverId);
  if (route.length === 0) return;

  const arrivals = await arrivalsAlong(work, driverId, route);
  const stopIds = route.map((stop) => stop.id);
  // Reports hold each drop-off to its first ETA with the parcel on board.
  const aboard = route.map(
    ({ kind, order_status }) => kind === 'delivery' && hasReached(order_status, 'pickup_done'),
  );
  await sql`
    update stops set eta_at = timed.eta_at, planned_at = coalesce(planned_at, case when aboard then timed.eta_at end)
    from unnest(${stopIds}::int[], ${arrivals}::timestamptz[], ${aboard}::boolean[]) as timed (id, eta_at, aboard)
    where stops.id = timed.id
      and stops.id in (select id from stops where id = any(${stopIds}) for no key update skip locked)`.execute(
    work.db,
  );
  await saveOrderEtas(work, route, arrivals);
}
