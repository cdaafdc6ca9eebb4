import { z } from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Limits, PreOrder } from '../../../../domain/dispatch/planning.ts';
import {
  type Draft,
  MOST_PRE_ORDERS,
  type PlanProgress,
  type RouteOutline,
  type Unplanned,
} from '../../../../domain/dispatch/planning.ts';
import * as field from '../../../../domain/entities/fields.ts';
import { METRES_PER_MILE } from '../../../../domain/geo/points.ts';
import { VAN } from '../../../../domain/geo/travel.ts';
import type { Plan } from '../../../planning/routes/plan.ts';
import type { RoutingProblem } from '../../../planning/routes/problem.ts';
import { planRoutes } from '../../geo/planner/planRoutes.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { fleetTravel } from './fleetTravel.ts';
import { findWarehouse, loadPreOrders, type Warehouse } from './preOrders.ts';
import { loadRota } from './rota.ts';
import { type LocatedParcel, WarehousePlanner } from './WarehousePlanner.ts';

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
  plan_for_rota: field.optional(field.flag()),
  /** Plans on the estimate, as when the router is down. */
  use_estimate: field.optional(field.flag()),
});

const outline = z.object({ order_ids: orderIds, shift_id: field.optional(field.id()) });
/** `routes` are those to keep as they are, or to time. */
export const draftInput = flushInput.extend({ routes: z.array(outline).max(1000).default([]) });

type FlushInput = z.output<typeof flushInput>;
export type DraftInput = z.output<typeof draftInput>;

interface Watcher {
  signal?: AbortSignal;
  onProgress?: (progress: PlanProgress) => void;
}

interface PlanInputs {
  warehouse: Warehouse;
  orders: PreOrder[];
  planner: WarehousePlanner;
  estimated: boolean;
}

/** What is left out is the warehouse's own limit, and null is none. */
export function limitsOf(warehouse: Warehouse, input: FlushInput): Limits {
  const chosen = (name: 'num_of_runs' | 'max_tour_size' | 'vehicle_capacity'): number | null =>
    input[name] === undefined ? warehouse[name] : input[name];
  const miles = input.vehicle_max_distance_mi;
  return {
    plan_for_rota: input.plan_for_rota ?? warehouse.plan_for_rota,
    num_of_runs: chosen('num_of_runs'),
    max_tour_size: chosen('max_tour_size'),
    vehicle_capacity: chosen('vehicle_capacity'),
    vehicle_max_distance:
      miles === undefined ? warehouse.vehicle_max_distance : miles && Math.ceil(miles * METRES_PER_MILE),
  };
}

export async function loadPlanInputs(
  reading: Reading,
  id: number,
  input: FlushInput,
  watcher: Watcher = {},
): Promise<PlanInputs> {
  const warehouse = await findWarehouse(reading, id);
  const orders = await loadPreOrders(reading, warehouse, input);
  const settings = await settingsFor(reading, { ...warehouse, place_id: id });
  const located = orders.filter((order): order is LocatedParcel => order.location !== null);
  const limits = limitsOf(warehouse, input);
  const rota = limits.plan_for_rota ? await loadRota(reading, warehouse, located) : null;
  const roads = await fleetTravel(
    (await loadTravel(reading))(warehouse),
    [VAN, ...(rota ?? [])],
    [warehouse, ...located].map(({ location }) => location),
    {
      byEstimate: input.use_estimate,
      signal: reading.signal,
      onProgress: (done) => watcher.onProgress?.({ stage: 'travel', done }),
    },
  );
  const planner = new WarehousePlanner(located, limits, rota, roads, settings, reading.now);
  return { warehouse, orders, planner, estimated: roads.estimated };
}

const ordersOn = (routes: RouteOutline[]): number[] => routes.flatMap(({ order_ids }) => order_ids);
const isUsed = ({ order_ids }: RouteOutline): boolean => order_ids.length > 0;

/** Without the orders that have stopped waiting since the draft was made. */
export function stillWaiting(planner: WarehousePlanner, routes: RouteOutline[]): RouteOutline[] {
  const all = ordersOn(routes);
  if (new Set(all).size < all.length) throw invalid({ routes: 'order_twice' });
  return routes.map((route) => ({ ...route, order_ids: route.order_ids.filter((id) => planner.has(id)) }));
}

function draftOf(
  { warehouse, orders, planner, estimated }: PlanInputs,
  routes: RouteOutline[],
  plan?: Plan,
): Draft {
  const planned = new Set(ordersOn(routes));
  const reasons = new Map<number, string>(plan?.unplanned.map(({ order, reason }) => [order, reason]));
  const leftOut = ({ id, location }: PreOrder): Unplanned => ({
    order_id: id,
    reason: location ? (reasons.get(id) ?? 'by_hand') : 'not_located',
  });
  return {
    depot: warehouse.location,
    time_zone: warehouse.time_zone,
    estimated,
    orders,
    routes: routes.filter(isUsed).map((route) => planner.draftRoute(route)),
    unplanned: orders.filter(({ id }) => !planned.has(id)).map(leftOut),
  };
}

async function solve(problem: RoutingProblem, watcher: Watcher): Promise<Plan> {
  if (problem.orders.length === 0 || problem.vehicles.length === 0)
    return {
      routes: [],
      cost: 0,
      unplanned: problem.orders.map(({ id }) => ({ order: id, reason: 'no_vehicle' })),
    };
  return planRoutes(problem, {
    signal: watcher.signal,
    onProgress: ({ done }) => watcher.onProgress?.({ stage: 'search', done }),
  });
}

/** A given number of vans share the work evenly, unless that would leave out an order that otherwise fits. */
async function fillVans(
  planner: WarehousePlanner,
  ids: number[],
  vehicles: number | null,
  watcher: Watcher,
): Promise<Plan> {
  const attempt = (shareEvenly: boolean): Promise<Plan> =>
    solve(planner.problem(ids, vehicles, shareEvenly), watcher);
  const isEven = vehicles !== null && vehicles > 1 && planner.limits.max_tour_size === null;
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
  { onProgress }: Pick<Watcher, 'onProgress'> = {},
): Promise<Draft> {
  const watcher = { onProgress, signal: reading.signal };
  const inputs = await loadPlanInputs(reading, id, input, watcher);
  const { planner } = inputs;
  const kept = stillWaiting(planner, input.routes).filter(isUsed);
  const taken = new Set(ordersOn(kept));
  const free = idsOf(planner.parcels).filter((each) => !taken.has(each));
  const { num_of_runs } = planner.limits;
  const spare = num_of_runs && Math.max(0, num_of_runs - kept.length);
  const plan = planner.rota
    ? await solve(planner.rotaProblem(free, planner.shiftsBeside(kept).slice(0, spare ?? undefined)), watcher)
    : await fillVans(planner, free, spare, watcher);
  // A search that was cut short gives a poor plan, which must not be committed.
  reading.signal?.throwIfAborted();
  const found = plan.routes.map(({ visits, vehicle }) => ({
    order_ids: visits.map(({ order }) => order),
    shift_id: planner.rota && vehicle,
  }));
  return draftOf(inputs, [...kept, ...found], plan);
}

export async function timeDraft(reading: Reading, id: number, input: DraftInput): Promise<Draft> {
  const inputs = await loadPlanInputs(reading, id, input);
  return draftOf(inputs, stillWaiting(inputs.planner, input.routes));
}
