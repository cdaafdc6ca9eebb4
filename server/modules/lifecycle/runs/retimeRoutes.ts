import { sql } from 'kysely';
import { groupBy, idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import { hasReached, isUnderWay } from '../../../../domain/orders/lifecycle.ts';
import type { JobKind } from '../../../../domain/orders/parts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { arrivalTimes } from '../../../planning/routeTiming.ts';
import { type CityTravel, loadTravel } from '../../geo/travel/CityTravel.ts';
import type { Work } from '../../platform/work/work.ts';
import type { Whereabouts } from '../drivers/whereabouts.ts';
import { freeAt, whereaboutsOf } from '../drivers/whereabouts.ts';
import { routesOf } from './stops.ts';

type TimedStop = RouteStop & { arrival: Instant | undefined };

/** A driver who has several runs is on the one whose stop they last made for. */
function runsAsDriven(route: RouteStop[]): RouteStop[] {
  const [heading] = route.filter(isUnderWay).sort((a, b) => b.status_at.localeCompare(a.status_at));
  const isAhead = ({ run_id }: RouteStop): number => Number(run_id === heading?.run_id);
  return route.toSorted((a, b) => isAhead(b) - isAhead(a));
}

/** Only road times that are already known count here, as every step ends with this. `lacksRoads` says that some are not. */
function timeRoute(
  travel: CityTravel,
  driver: Whereabouts,
  route: RouteStop[],
): { stops: TimedStop[]; lacksRoads: boolean } {
  const { location } = driver;
  const roads = travel.roadsFor(driver);
  let lacksRoads = false;
  const timing = travel.timingBy(driver, (from, to) => {
    const leg = roads?.knownLeg(from, to);
    if (!roads || leg !== undefined) return leg ?? undefined;
    const remainder = from === location ? roads.knownRemainder(from, to) : undefined;
    lacksRoads ||= !remainder && roads.isReady;
    return remainder ?? roads.knownLeg(to, from) ?? undefined;
  });
  const arrivals = arrivalTimes({ location, at: freeAt(driver, travel.now), timing }, route);
  return { stops: route.map((stop, place) => ({ ...stop, arrival: arrivals[place] })), lacksRoads };
}

/** The next refresh of ETAs then fetches these drivers' road times first. */
async function refreshSoon({ db }: Work, driverIds: readonly number[]): Promise<void> {
  if (driverIds.length === 0) return;
  await sql`
    update driver_states set retimed_at = null
    where user_id in (select user_id from driver_states where ${isAnyOf('user_id', driverIds)} for no key update skip locked)`.execute(
    db,
  );
}

/** Reports hold each drop-off to its first ETA with the parcel on board. */
async function saveStopEtas({ db }: Work, stops: readonly TimedStop[]): Promise<void> {
  const ids = idsOf(stops);
  const arrivals = stops.map(({ arrival }) => arrival);
  const aboard = stops.map(
    ({ kind, order_status }) => kind === 'delivery' && hasReached(order_status, 'pickup_done'),
  );
  await sql`
    update stops set eta_at = timed.eta_at, planned_at = coalesce(planned_at, case when aboard then timed.eta_at end)
    from unnest(${ids}::int[], ${arrivals}::timestamptz[], ${aboard}::boolean[]) as timed (id, eta_at, aboard)
    where stops.id = timed.id
      and stops.id in (select id from stops where id = any(${ids}) for no key update skip locked)`.execute(
    db,
  );
}

/** An ETA is no edit, so the version stays. An order that another command holds is retimed by that command. */
async function saveOrderEtas(work: Work, stops: readonly TimedStop[]): Promise<void> {
  const byOrder = groupBy(
    stops.filter(({ kind }) => kind !== 'return'),
    (stop) => stop.order_id,
  );
  const ids = [...byOrder.keys()];
  const arrivalsAt = (kind: JobKind): (Instant | null)[] =>
    [...byOrder.values()].map((own) => own.findLast((stop) => stop.kind === kind)?.arrival ?? null);
  await sql`
    update orders set pickup_eta_at = timed.pickup, eta_at = timed.delivery
    from unnest(${ids}::int[], ${arrivalsAt('pickup')}::timestamptz[], ${arrivalsAt('delivery')}::timestamptz[])
      as timed (id, pickup, delivery)
    where orders.id = timed.id
      and orders.id in (select id from orders where id = any(${ids}) for no key update skip locked)`.execute(
    work.db,
  );
  for (const id of ids) work.announce('orders', id);
}

/** Works out when each driver reaches each stop that remains, from where they were last seen. */
export async function retimeRoutes(work: Work, driverIds: readonly number[]): Promise<void> {
  if (driverIds.length === 0) return;
  const routes = await routesOf(work, driverIds);
  const busyIds = driverIds.filter((id) => valueAt(routes, id).length > 0);
  if (busyIds.length === 0) return;

  const travelIn = await loadTravel(work);
  const timed = (await whereaboutsOf(work, busyIds)).map((driver) => ({
    id: driver.id,
    ...timeRoute(travelIn(driver), driver, runsAsDriven(valueAt(routes, driver.id))),
  }));
  const stops = timed.flatMap((route) => route.stops);
  await refreshSoon(work, idsOf(timed.filter(({ lacksRoads }) => lacksRoads)));
  await saveStopEtas(work, stops);
  await saveOrderEtas(work, stops);
}
