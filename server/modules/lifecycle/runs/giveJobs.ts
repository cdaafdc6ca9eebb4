import { sql } from 'kysely';
import { groupBy, idsOf, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { withOrders } from '../../../planning/sequencing.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockDrivers } from '../drivers/driverState.ts';
import { startFrom, whereaboutsOf } from '../drivers/whereabouts.ts';
import type { Change } from './change.ts';
import { routesOf } from './stops.ts';
import { appendStops, closeStops, saveSequence } from './writeStops.ts';

/** Some of one order's jobs, in the order that they are to be done. */
export interface JobsForDriver {
  order: OrderRow;
  jobs: readonly Job[];
  driverId: number;
}

type Placed = JobsForDriver & { runId: number };

const jobIdsOf = (given: readonly JobsForDriver[]): number[] => given.flatMap(({ jobs }) => idsOf(jobs));

/** By driver. One who has none gets one, at the site of their first order. */
async function liveRunIds(work: Work, given: readonly JobsForDriver[]): Promise<Map<number | null, number>> {
  const byDriver = groupBy(given, ({ driverId }) => driverId);
  await lockDrivers(work, [...byDriver.keys()]);
  const runs = await work.db
    .selectFrom('runs')
    .select(['id', 'user_id'])
    .where(isAnyOf('user_id', [...byDriver.keys()]))
    .where(sql<boolean>`kind = 'live' and ended_at is null`)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();

  const fresh = { kind: 'live', status: 'assigned', created_at: work.now, updated_at: work.now } as const;
  const missing = [...byDriver]
    .filter(([driverId]) => !runs.some(({ user_id }) => user_id === driverId))
    .map(([user_id, [{ order }]]) => {
      const { city_id, service_area_id, place_id, way_point_id } = order;
      const day = sql<string>`(select (${work.now}::timestamptz at time zone time_zone)::date from cities where id = ${city_id})`;
      return {
        ...fresh,
        day,
        released_at: work.now,
        user_id,
        city_id,
        service_area_id,
        place_id,
        way_point_id,
      };
    });
  if (missing.length > 0)
    runs.push(...(await work.db.insertInto('runs').values(missing).returning(['id', 'user_id']).execute()));
  return new Map(runs.map(({ id, user_id }) => [user_id, id]));
}

/** `user_id` is the driver of the stop's run, unless that has ended. */
type OpenStop = { job_id: number; order_id: number; run_id: number; user_id: number | null };

async function openStopsByOrder(
  { db }: Work,
  given: readonly JobsForDriver[],
): Promise<Map<number, OpenStop[]>> {
  const stops = await db
    .selectFrom('stops')
    .innerJoin('runs', 'runs.id', 'stops.run_id')
    .select(['job_id', 'order_id', 'run_id'])
    .select(sql<number | null>`case when ended_at is null then user_id end`.as('user_id'))
    // Each of a driver's steps asks this. In a subquery, the list does not have it planned again each time.
    .where(sql<boolean>`job_id = any((select ${jobIdsOf(given)}::int[])::int[])`)
    .where('stops.status', '=', 'open')
    .execute();
  return groupBy(stops, ({ order_id }) => order_id);
}

/** By order, the run of its driver that all of its jobs are on already. */
function runsInPlace(given: readonly JobsForDriver[], stops: Map<number, OpenStop[]>): Map<number, number> {
  return new Map(
    given.flatMap(({ order, jobs, driverId }) => {
      const theirs = stops.get(order.id)?.filter(({ user_id }) => user_id === driverId) ?? [];
      return theirs[0] && theirs.length === jobs.length ? [[order.id, theirs[0].run_id]] : [];
    }),
  );
}

async function saveDrivers({ db }: Change, given: readonly JobsForDriver[]): Promise<void> {
  const rows = given.flatMap(({ jobs, driverId }) =>
    jobs.filter(({ user_id }) => user_id !== driverId).map(({ id }) => ({ id, user_id: driverId })),
  );
  if (rows.length === 0) return;
  await sql`update jobs set user_id = given.user_id from ${rowsLike('jobs', rows)} as given
    where jobs.id = given.id and ${isAnyOf('jobs.id', idsOf(rows))}`.execute(db);
}

/** An order's status may still tell of the run that it comes from, where its driver had set off. */
export const asNewStop = (stop: RouteStop): RouteStop => ({ ...stop, order_status: 'assigned' });

/** Moves the orders' stops from the end of their runs to their cheapest places. */
async function placeStops(change: Change, placed: readonly Placed[]): Promise<void> {
  const byDriver = groupBy(placed, ({ driverId }) => driverId);
  if (byDriver.size === 0) return;
  const routes = await routesOf(change, [...byDriver.keys()]);
  const choices = [...byDriver].flatMap(([driverId, own]) => {
    const stops = valueAt(routes, driverId).filter(({ run_id }) => run_id === own[0].runId);
    const byOrder = groupBy(stops, ({ order_id }) => order_id);
    const newIds = new Set(own.map(({ order }) => order.id));
    const added = [...newIds].map((id) => valueAt(byOrder, id).map(asNewStop));
    const others = stops.filter(({ order_id }) => !newIds.has(order_id));
    return byOrder.size > 1 ? [{ id: driverId, others, added }] : [];
  });
  if (choices.length === 0) return;

  const drivers = keyedById(await whereaboutsOf(change, idsOf(choices)));
  const travelIn = await loadTravel(change);
  await saveSequence(
    change,
    choices.flatMap(({ id, others, added }) =>
      withOrders(startFrom(travelIn, valueAt(drivers, id)), others, added),
    ),
  );
}

/**
 * Makes sure that each order's jobs are on one of its driver's runs, and gives that run by order. Jobs that are there
 * already keep their place; the rest go where they cost least on the driver's live run, and a return at its end.
 */
export async function giveJobs(
  change: Change,
  given: readonly JobsForDriver[],
): Promise<Map<number, number>> {
  if (given.length === 0) return new Map();
  const stops = await openStopsByOrder(change, given);
  const runIds = runsInPlace(given, stops);
  await saveDrivers(change, given);
  const moving = given.filter(({ order }) => !runIds.has(order.id));
  if (moving.length === 0) return runIds;

  const elsewhere = moving.flatMap(({ order }) => stops.get(order.id) ?? []).map(({ job_id }) => job_id);
  if (elsewhere.length > 0) await closeStops(change, elsewhere, 'removed', change.now);
  const liveRuns = await liveRunIds(change, moving);
  const placed = moving.map((each) => ({ ...each, runId: valueAt(liveRuns, each.driverId) }));
  await appendStops(
    change,
    placed.flatMap(({ jobs, runId }) => jobs.map((job) => ({ run_id: runId, job }))),
  );
  await placeStops(
    change,
    placed.filter(({ jobs }) => jobs.some(({ kind }) => kind !== 'return')),
  );
  for (const { order, runId } of placed) runIds.set(order.id, runId);
  return runIds;
}
