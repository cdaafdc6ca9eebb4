import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import * as field from '../../../domain/entities/fields.ts';
import { METRES_PER_MILE } from '../../../domain/geo.ts';
import {
  type Draft,
  type DraftMove,
  MOST_PRE_ORDERS,
  type PlanProgress,
  type Unplanned,
} from '../../../domain/planning.ts';
import type { Plan, Route } from '../../planning/routes/plan.ts';
import type { Travel } from '../../planning/routes/problem.ts';
import { invalid } from '../../problems.ts';
import type { Reading } from '../../work.ts';
import { planRoutes } from '../planner/planRoutes.ts';
import { settingsFor } from '../settings/settingsFor.ts';
import { estimateFor, travelTimesFor } from '../travel/travelTimesFor.ts';
import { findWarehouse, loadPreOrders, type WaitingParcel, type Warehouse } from './preOrders.ts';
import { type Limits, type LocatedParcel, Yard } from './Yard.ts';

const orderIds = z.array(field.id()).max(MOST_PRE_ORDERS);

export const selectionInput = z.object({
  order_ids: field.optional(orderIds),
  cutoff_time: field.optional(field.line()),
});

export const flushInput = selectionInput.extend({
  num_of_runs: field.optional(field.integer(1, 500)),
  max_tour_size: field.optional(field.integer(1, MOST_PRE_ORDERS)),
  vehicle_max_distance_mi: z.number().positive().max(10_000).nullish(),
  vehicle_capacity: field.optional(field.integer(1, 100_000_000)),
  /** Plans on the straight line, as when the router is down. */
  use_estimate: field.optional(field.flag()),
});

/** `routes` are those to keep as they are, or to time. */
export const draftInput = flushInput.extend({ routes: z.array(orderIds).max(1000).default([]) });

type FlushInput = z.output<typeof flushInput>;
type DraftInput = z.output<typeof draftInput>;

interface Watcher {
  signal?: AbortSignal;
  onProgress?: (progress: PlanProgress) => void;
}

interface Ground {
  warehouse: Warehouse;
  orders: WaitingParcel[];
  yard: Yard;
  estimated: boolean;
}

const VAN = { transport_type: 'van', speed: null } as const;

/** Each move in a draft asks for the same matrix again. */
const matrices = new LRUCache<string, Travel>({ max: 2, ttl: 1_800_000, ttlAutopurge: true });

/** What is left out is the warehouse's own limit, and null is none. */
function limitsOf(warehouse: Warehouse, input: FlushInput): Limits {
  const chosen = (name: Exclude<keyof Limits, 'vehicle_max_distance'>): number | null =>
    input[name] === undefined ? warehouse[name] : input[name];
  const miles = input.vehicle_max_distance_mi;
  return {
    num_of_runs: chosen('num_of_runs'),
    max_tour_size: chosen('max_tour_size'),
    vehicle_capacity: chosen('vehicle_capacity'),
    vehicle_max_distance:
      miles === undefined ? warehouse.vehicle_max_distance : miles && Math.ceil(miles * METRES_PER_MILE),
  };
}

async function survey(
  reading: Reading,
  id: number,
  input: FlushInput,
  watcher: Watcher = {},
): Promise<Ground> {
  const warehouse = await findWarehouse(reading, id);
  const orders = await loadPreOrders(reading, warehouse, input);
  const settings = await settingsFor(reading, { ...warehouse, place_id: id });
  const times = input.use_estimate ? estimateFor(VAN) : travelTimesFor(settings, VAN);
  const located = orders.filter((order): order is LocatedParcel => order.location !== null);
  const points = [warehouse, ...located].map(({ location }) => location);
  const key = JSON.stringify([times.source, settings.router_url, points]);
  const onProgress = (done: number): void => watcher.onProgress?.({ stage: 'travel', done });
  const travel = matrices.get(key) ?? (await times.matrix(points, { signal: watcher.signal, onProgress }));
  matrices.set(key, travel);
  const yard = new Yard(located, limitsOf(warehouse, input), travel, settings, reading.now);
  return { warehouse, orders, yard, estimated: times.source === 'estimate' };
}

/** Without the orders that have stopped waiting since the draft was made. */
function stillWaiting(yard: Yard, routes: number[][]): number[][] {
  const all = routes.flat();
  if (new Set(all).size < all.length) throw invalid({ routes: 'order_twice' });
  return routes.map((ids) => ids.filter((id) => yard.has(id)));
}

function draftOf({ warehouse, orders, yard, estimated }: Ground, routes: number[][], plan?: Plan): Draft {
  const planned = new Set(routes.flat());
  const reasons = new Map<number, string>(plan?.unplanned.map(({ order, reason }) => [order, reason]));
  const leftOut = ({ id, location }: WaitingParcel): Unplanned => ({
    order_id: id,
    reason: location ? (reasons.get(id) ?? 'by_hand') : 'not_located',
  });
  return {
    depot: warehouse.location,
    time_zone: warehouse.time_zone,
    estimated,
    vehicle_capacity: yard.limits.vehicle_capacity,
    orders,
    routes: routes.filter((ids) => ids.length > 0).map((ids) => yard.draftRoute(ids)),
    unplanned: orders.filter(({ id }) => !planned.has(id)).map(leftOut),
  };
}

/** A given number of routes share the work evenly, unless that would leave out an order that otherwise fits. */
async function search(yard: Yard, ids: number[], vehicles: number | null, watcher: Watcher): Promise<Plan> {
  if (ids.length === 0 || vehicles === 0)
    return { routes: [], cost: 0, unplanned: ids.map((order) => ({ order, reason: 'no_vehicle' })) };
  const attempt = (shareEvenly: boolean): Promise<Plan> =>
    planRoutes(yard.problem(ids, vehicles, shareEvenly), {
      signal: watcher.signal,
      onProgress: ({ done }) => watcher.onProgress?.({ stage: 'search', done }),
    });
  const isEven = vehicles !== null && vehicles > 1 && yard.limits.max_tour_size === null;
  const plan = await attempt(isEven);
  if (!isEven || !plan.unplanned.some(({ reason }) => reason === 'no_room')) return plan;
  const uneven = await attempt(false);
  return uneven.unplanned.length < plan.unplanned.length ? uneven : plan;
}

/** Waits on the router and the planner, so it never runs in a transaction. The kept routes come first. */
export async function draftPlan(
  reading: Reading,
  id: number,
  input: DraftInput,
  watcher: Watcher = {},
): Promise<Draft> {
  const ground = await survey(reading, id, input, watcher);
  const { yard } = ground;
  const kept = stillWaiting(yard, input.routes).filter((ids) => ids.length > 0);
  const taken = new Set(kept.flat());
  const free = yard.parcels.map((parcel) => parcel.id).filter((each) => !taken.has(each));
  const { num_of_runs } = yard.limits;
  const plan = await search(yard, free, num_of_runs && Math.max(0, num_of_runs - kept.length), watcher);
  const found = plan.routes.map(({ visits }) => visits.map(({ order }) => order));
  return draftOf(ground, [...kept, ...found], plan);
}

export async function timeDraft(reading: Reading, id: number, input: DraftInput): Promise<Draft> {
  const ground = await survey(reading, id, input);
  return draftOf(ground, stillWaiting(ground.yard, input.routes));
}

const lateness = ({ steps }: Route): number => steps.reduce((sum, { late }) => sum + late, 0);

function cheapestPlace(yard: Yard, ids: number[], orderId: number): Route {
  const time = yard.timer([...ids, orderId]);
  return Array.from({ length: ids.length + 1 }, (_, at) => time(ids.toSpliced(at, 0, orderId))).reduce(
    (best, route) => ((lateness(route) - lateness(best) || route.cost - best.cost) < 0 ? route : best),
  );
}

/** What the whole plan gains or loses with the order on each route, and on a new one. */
export async function draftMoves(
  reading: Reading,
  id: number,
  input: DraftInput & { order_id: number },
): Promise<DraftMove[]> {
  const { yard } = await survey(reading, id, input);
  const { order_id } = input;
  if (!yard.has(order_id)) return [];
  const routes = [...stillWaiting(yard, input.routes), []];
  const timed = (ids: number[]): Pick<Route, 'distance' | 'driving'> =>
    ids.length > 0 ? yard.timer(ids)(ids) : { distance: 0, driving: 0 };
  const without = (ids: number[]): number[] => ids.filter((each) => each !== order_id);
  const home = routes.find((ids) => ids.includes(order_id)) ?? [];
  const [homeBefore, homeAfter] = [timed(home), timed(without(home))];
  return routes.map(without).map((ids, route) => {
    const [before, after] = [timed(ids), cheapestPlace(yard, ids, order_id)];
    const added = (name: 'distance' | 'driving'): number =>
      after[name] - before[name] + homeAfter[name] - homeBefore[name];
    return {
      route,
      order_ids: after.visits.map(({ order }) => order),
      added_metres: added('distance'),
      added_seconds: added('driving'),
      faults: [...new Set(after.violations.map(({ rule }) => rule))],
    };
  });
}
