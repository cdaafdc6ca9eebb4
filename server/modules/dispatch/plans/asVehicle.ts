import { range, sum } from '../../../../domain/collections/lists.ts';
import { eachKind, type LoadLimits } from '../../../../domain/dispatch/loads.ts';
import type { PlanOrder } from '../../../../domain/dispatch/planning.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { VAN } from '../../../../domain/geo/travel.ts';
import { hourOn } from '../../../../domain/time/localTime.ts';
import { tripBetween } from '../../../planning/routes/check/timeStops.ts';
import type { Break, Vehicle } from '../../../planning/routes/problem.ts';
import { closesAt, NO_LIMIT, readyAt, SEATS } from './asOrders.ts';
import type { CrewMember, VehicleCosts } from './crew.ts';
import type { PlanModel } from './PlanModel.ts';

// A driver's shift, or a van that has no driver yet, in the planner's terms.

const HOUR = 3600;
const WORKING_DAY = 10 * HOUR;
/** What is left from an earlier day has no time on this one. With no shift to go by, it is due at nine. */
const MORNING_HOUR = 9;
/** Sending one more vehicle out costs as much as this much driving, besides its own fixed cost. */
const VEHICLE_SECONDS = 2 * HOUR;
const USUAL_KM_AN_HOUR = 25;
const MOST_BREAKS = 8;

export function limitsFor({ facts }: PlanModel, member?: CrewMember): LoadLimits {
  const own = member?.limits ?? eachKind(() => null);
  const weights = [own.weight, facts.terms.vehicle_capacity].flatMap((grams) => grams ?? []);
  return { ...own, weight: weights.length > 0 ? Math.min(...weights) : null };
}

function dueFrom(model: PlanModel, order: PlanOrder, member?: CrewMember): number {
  const day = model.dayOf(order);
  if (order.day === day)
    return model.at(order.pickup.window_start_at ?? order.window_start_at ?? order.job_at);
  if (day === model.today) return 0;
  return model.at(hourOn(day, member?.ends_at ? 1 : MORNING_HOUR, model.facts.scope.time_zone));
}

/** No van leaves more than an hour before the first of these is due. */
export const earliestLeaving = (
  model: PlanModel,
  orders: readonly PlanOrder[],
  member?: CrewMember,
): number => Math.min(...orders.map((order) => dueFrom(model, order, member))) - HOUR;

function lastDue(model: PlanModel, orders: readonly PlanOrder[]): number {
  const latest = (order: PlanOrder): number =>
    Math.max(closesAt(model, order) ?? dueFrom(model, order), model.at(readyAt(order) ?? model.facts.now));
  return Math.max(...orders.map(latest));
}

/** One in each stretch of work, in its second half. A route that has ended by then takes none. */
function breaksOf({ facts: { terms } }: PlanModel, from: number, to: number, member?: CrewMember): Break[] {
  const duration = 60 * (member?.break_minutes ?? terms.break_minutes);
  const stretch = 60 * terms.break_after_minutes;
  const count =
    duration > 0 ? Math.min(MOST_BREAKS, Math.ceil((to - from - stretch) / (stretch + duration))) : 0;
  return range(1, Math.max(0, count)).map((id) => {
    const latest = from + id * stretch + (id - 1) * duration;
    return { id, duration, windows: [[latest - stretch / 2, latest]], unlessDone: true };
  });
}

const perSecond = ({ cost_per_hour, cost_per_km }: VehicleCosts): number =>
  ((cost_per_hour ?? 0) + (cost_per_km ?? 0) * USUAL_KM_AN_HOUR) / HOUR;

/** The planner counts in seconds of driving. Money is turned into those at the fleet's mean running cost. */
function costsOf({ facts }: PlanModel, costs?: VehicleCosts | null): Partial<Vehicle> {
  if (!costs) return { fixedCost: VEHICLE_SECONDS };
  const fleet = facts.crew.flatMap((member) => member.costs ?? []);
  const running = fleet.map(perSecond).filter(Boolean);
  const meanFixed = sum(fleet.map(({ fixed_cost }) => fixed_cost ?? 0)) / fleet.length;
  const second = running.length > 0 ? sum(running) / running.length : meanFixed / VEHICLE_SECONDS;
  const fixedCost = VEHICLE_SECONDS + Math.min(NO_LIMIT / 100, Math.round((costs.fixed_cost ?? 0) / second));
  if (perSecond(costs) === 0) return { fixedCost };
  return {
    fixedCost,
    costPerSecond: (costs.cost_per_hour ?? 0) / HOUR / second,
    costPerMetre: (costs.cost_per_km ?? 0) / 1000 / second,
  };
}

/** The drive from home to the depot, which comes before the route. */
export function leadIn(model: PlanModel, member?: CrewMember): { seconds: number; metres: number } {
  const { depot } = model.facts;
  if (!depot || !member?.home_start) return { seconds: 0, metres: 0 };
  const vehicle = { id: 0, ...model.roads.motionOf(member, model.at(member.starts_at)) };
  const travel = model.roads.travel[vehicle.profile];
  if (!travel) throw new Error(`No travel times for ${vehicle.profile}`);
  return tripBetween(travel, vehicle, model.place(member.home_start), model.place(depot.location));
}

/** For the orders of `day`. It leaves the depot, loaded, no earlier than `notBefore`. */
export function asVehicle(
  model: PlanModel,
  id: number,
  day: string,
  member?: CrewMember,
  notBefore = 0,
): Vehicle {
  const { depot, terms } = model.facts;
  const orders = model.ordersOn(day);
  const extraWork = leadIn(model, member).seconds + model.loadingSeconds;
  const free = (member ? model.at(member.starts_at) : 0) + extraWork;
  const leaves = Math.max(free, earliestLeaving(model, orders, member), notBefore);
  const ends = member?.ends_at
    ? model.at(member.ends_at)
    : Math.max(leaves + WORKING_DAY, lastDue(model, orders) + 3 * HOUR);
  const placeOf = (point?: Point | null): number | undefined => (point ? model.place(point) : undefined);
  const limits = limitsFor(model, member);
  return {
    id,
    start: placeOf(depot?.location ?? member?.home_start ?? member?.base),
    end: placeOf(member?.home_end ?? depot?.location ?? member?.base),
    ...model.roads.motionOf(member ?? VAN, leaves),
    ...costsOf(model, member?.costs),
    capacity: model.dimensions.map((name) =>
      name === 'seats' ? SEATS : Math.min(limits[name] ?? NO_LIMIT, NO_LIMIT),
    ),
    shift: [leaves, Math.max(leaves, ends)],
    breaks: breaksOf(model, leaves - extraWork, ends, member),
    extraWork,
    maxReloads: depot ? terms.max_reloads : 0,
    reloadService: model.loadingSeconds,
    maxStops: terms.max_tour_size ?? undefined,
    maxDistance: terms.vehicle_max_distance ?? undefined,
  };
}
