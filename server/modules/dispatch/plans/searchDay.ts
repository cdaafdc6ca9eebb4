import { groupBy, nth, valueAt } from '../../../../domain/collections/lists.ts';
import type { RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { isUsed, keepingOnly, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import type { Plan } from '../../../planning/routes/plan.ts';
import type { Order, RoutingProblem, Sequence } from '../../../planning/routes/problem.ts';
import { type PlanOptions, planRoutes } from '../../geo/planner/planRoutes.ts';
import { asOrder, bookingsAmong } from './asOrders.ts';
import { asVehicle } from './asVehicle.ts';
import { withOverdueFirst } from './overdueFirst.ts';
import type { PlanModel } from './PlanModel.ts';
import { asSequence, asVisits } from './sequences.ts';
import { draftRoute, leavingTimes } from './timeRoute.ts';

/** One search, for some orders of one day. */
export interface DaySearch {
  day: string;
  orderIds: readonly number[];
  /** One for each vehicle. The search starts from what they hold, and would rather leave it there. */
  routes: readonly RouteOutline[];
  balance: boolean;
  /** These stay on the routes that hold them, or else are left out. */
  pinned?: ReadonlySet<number>;
  /** By order, the driver who knows the way. */
  knowers?: ReadonlyMap<number, number>;
}

export interface DayResult {
  /** As they were given, with what each now holds. */
  routes: RouteOutline[];
  unplanned: Plan['unplanned'];
}

/** An order leaves the route that holds it only to save more than this. With even shares, driving counts about fourfold. */
const STAYING_SECONDS = 2400;
/** Knowing the way is worth about this much driving at each door. */
const KNOWING_SECONDS = 40;

const startOf = (model: PlanModel, routes: readonly RouteOutline[]): Sequence[] =>
  routes.filter(isUsed).map(({ number, visits }) => ({ vehicle: number, ...asSequence(model, visits) }));

/** Orders that the same routes can carry need the same skill. A vehicle's id is its route's number. */
function problemOf(model: PlanModel, search: DaySearch): RoutingProblem {
  const { day, routes, orderIds, pinned, knowers } = search;
  const crew = routes.map((route) => model.crewOf(route));
  const homes = new Map(
    routes.flatMap((route) => orderIdsOn(route).map((id) => [id, route.number] as const)),
  );
  const ofDriver = groupBy(routes, (route) => model.crewOf(route)?.user_id);
  const drivers = crew.flatMap((member) => member ?? []);
  const skills = new Map<string, number>();

  const orders = orderIds.map((id): Order => {
    const carriers = drivers.map(({ carries }) => Number(carries.has(id))).join('');
    if (!skills.has(carriers)) skills.set(carriers, skills.size);
    const [home, knower] = [homes.get(id), knowers?.get(id)];
    const known = knower ? (ofDriver.get(knower) ?? []) : [];
    const favours = home
      ? [{ vehicle: home, saves: STAYING_SECONDS }]
      : known.map(({ number }) => ({ vehicle: number, saves: KNOWING_SECONDS }));
    const vehicle = pinned?.has(id) ? home : undefined;
    return { ...asOrder(model, model.order(id)), skills: [valueAt(skills, carriers)], favours, vehicle };
  });

  const van = asVehicle(model, 0, day);
  const vehicles = routes.map(({ number }, index) => {
    const member = crew[index];
    const held = [...skills].filter(([carriers]) => !member || carriers[drivers.indexOf(member)] === '1');
    return {
      ...(member ? asVehicle(model, 0, day, member) : van),
      id: number,
      skills: held.map(([, skill]) => skill),
    };
  });
  const wanted = new Set(orderIds);
  return {
    orders,
    vehicles,
    groups: bookingsAmong(
      model,
      orderIds.map((id) => model.order(id)),
    ),
    start: startOf(
      model,
      routes.map((route) => keepingOnly(route, (id) => wanted.has(id))),
    ),
    balance: search.balance,
    travel: model.roads.travel,
  };
}

/** Overdue orders go first, unless that would leave any order out. */
async function solve(model: PlanModel, problem: RoutingProblem, options: PlanOptions): Promise<Plan> {
  const hurried = withOverdueFirst(model, problem);
  const plan = await planRoutes(hurried, options);
  const mayFit = plan.unplanned.some(({ reason }) => reason === 'no_room' || reason === 'time_window');
  if (hurried === problem || !mayFit) return plan;
  const unhurried = await planRoutes(problem, options);
  return unhurried.unplanned.length < plan.unplanned.length ? unhurried : plan;
}

async function searchOnce(
  model: PlanModel,
  search: DaySearch,
  problem: RoutingProblem,
  options: PlanOptions,
): Promise<DayResult> {
  const plan = await solve(model, problem, options);
  // A search that was cut short gives a poor plan, which must not be kept.
  options.signal?.throwIfAborted();
  const found = new Map(plan.routes.map((route) => [route.vehicle, asVisits(model, route)]));
  return {
    routes: search.routes.map((route) => ({ ...route, visits: found.get(route.number) ?? [] })),
    unplanned: plan.unplanned,
  };
}

/** Whether breaks spoil a plan that was made without them: one does not fit, or only some of the even shares have one. */
function isSpoiltByBreaks(model: PlanModel, { routes }: DayResult, balance: boolean): boolean {
  const timed = routes.filter(isUsed).map((route) => draftRoute(model, route));
  const counts = new Set(timed.map(({ pauses }) => pauses.filter(({ kind }) => kind === 'break').length));
  return timed.some(({ faults }) => faults.length > 0) || (balance && counts.size > 1);
}

/**
 * A break is due so long after a van leaves, and when that is depends on its route. So the first search has no breaks.
 * If they then do not fit, the next has each van leave about when it did in the first, and the last as early as it can.
 */
export async function searchDay(
  model: PlanModel,
  search: DaySearch,
  options: PlanOptions,
): Promise<DayResult> {
  const { day, routes, orderIds, balance } = search;
  if (orderIds.length === 0 || routes.length === 0) {
    const unplanned = orderIds.map((order) => ({ order, reason: 'no_vehicle' as const }));
    return { routes: routes.map((route) => ({ ...route, visits: [] })), unplanned };
  }
  const problem = problemOf(model, search);
  const vehicles = problem.vehicles.map((vehicle) => ({ ...vehicle, breaks: [] }));
  const first = await searchOnce(model, search, { ...problem, vehicles }, options);
  if (!isSpoiltByBreaks(model, first, balance)) return first;

  const leavingLater = first.routes.map((route, index) => {
    const vehicle = nth(problem.vehicles, index);
    if (!isUsed(route)) return vehicle;
    const leaves = leavingTimes(model, route).slice(0, 3).at(-1);
    return { ...vehicle, ...asVehicle(model, route.number, day, model.crewOf(route), leaves) };
  });
  const start = startOf(model, first.routes);
  const second = await searchOnce(model, search, { ...problem, vehicles: leavingLater, start }, options);
  if (second.unplanned.length <= first.unplanned.length) return second;
  const third = await searchOnce(model, search, { ...problem, start }, options);
  return third.unplanned.length <= second.unplanned.length ? third : second;
}
