import { keyedById, nth, range, sum } from '../../../../domain/collections/lists.ts';
import type { DraftRoute, RouteOutline, ScheduledVisit } from '../../../../domain/dispatch/drafts.ts';
import { peakLoad } from '../../../../domain/dispatch/loads.ts';
import { orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import { Checker } from '../../../planning/routes/check/Checker.ts';
import type { Route, Step } from '../../../planning/routes/plan.ts';
import type { Vehicle } from '../../../planning/routes/problem.ts';
import { asOrder, bookingsAmong, readyAt } from './asOrders.ts';
import { asVehicle, earliestLeaving, leadIn, limitsFor } from './asVehicle.ts';
import { asDriver, type VehicleCosts } from './crew.ts';
import type { PlanModel } from './PlanModel.ts';
import { asSequence, asVisits, type Stops } from './sequences.ts';

/** Gives a function that times any of these orders on the route's vehicle, and lists the rules that they break. */
export function timerFor(
  model: PlanModel,
  outline: RouteOutline,
  ids: readonly number[],
  vehicle: Vehicle = asVehicle(model, 1, model.dayOfRoute(outline), model.crewOf(outline)),
): (stops: Stops) => Route {
  const orders = ids.map((id) => model.order(id));
  const member = model.crewOf(outline);
  const checker = new Checker({
    orders: orders.map((order) => ({
      ...asOrder(model, order),
      skills: member?.carries.has(order.id) === false ? [1] : [],
    })),
    groups: bookingsAmong(model, orders),
    vehicles: [vehicle],
    travel: model.roads.travel,
  });
  return (stops) => checker.route({ ...stops, vehicle: vehicle.id });
}

/** Breaks are counted from when a van leaves. If one does not fit, it leaves earlier by steps of this. */
const LEAVING_STEP = 1800;

/** The times that a route may leave at, the latest first: as late as its first drop-off allows, and back from there. */
export function leavingTimes(model: PlanModel, outline: RouteOutline): [number, ...number[]] {
  const [ids, member] = [orderIdsOn(outline), model.crewOf(outline)];
  const ready = asVehicle(model, 1, model.dayOfRoute(outline), member);
  const { steps } = timerFor(model, outline, ids, { ...ready, breaks: [] })(
    asSequence(model, outline.visits),
  );
  const ownDue = earliestLeaving(
    model,
    ids.map((id) => model.order(id)),
    member,
  );
  const toFirstDrop = steps.slice(0, steps.findIndex(({ kind }) => kind === 'delivery') + 1);
  const unhurried = nth(steps, 0).arrival + sum(toFirstDrop.map(({ waiting }) => waiting));
  const [first, last] = [ready.shift?.[0] ?? 0, Math.max(unhurried, ownDue)];
  const earlier = range(0, Math.ceil((last - first) / LEAVING_STEP) - 1).map(
    (step) => first + step * LEAVING_STEP,
  );
  return [last, ...earlier.reverse()];
}

function timeOutline(model: PlanModel, outline: RouteOutline): Route {
  const [ids, member, day] = [orderIdsOn(outline), model.crewOf(outline), model.dayOfRoute(outline)];
  const stops = asSequence(model, outline.visits);
  const timeFrom = (leaves: number): Route =>
    timerFor(model, outline, ids, asVehicle(model, 1, day, member, leaves))(stops);
  const [latest, ...earlier] = leavingTimes(model, outline);
  let best = timeFrom(latest);
  for (const leaves of earlier) {
    if (!best.violations.some(({ rule }) => rule === 'break' || rule === 'time_window' || rule === 'shift'))
      break;
    const route = timeFrom(leaves);
    if (route.violations.length < best.violations.length) best = route;
  }
  return best;
}

const begins = ({ arrival, waiting }: Step): number => arrival + waiting;
const leaves = (step: Step): number => begins(step) + step.service;

function scheduleOf(model: PlanModel, route: Route): ScheduledVisit[] {
  const steps = route.steps.values();
  let depotStep = nth(route.steps, 0);
  let isAtDepot = false;
  let break_seconds = 0;
  const isLoading = ({ order_id, kind }: { order_id: number; kind: string }): boolean =>
    kind === 'pickup' && model.isLoadedAtDepot(model.order(order_id));

  /** Goes on to the next step that is at the depot or at a door, and counts the breaks on the way. */
  function next(toDepot: boolean): Step {
    for (let step = steps.next().value; step; step = steps.next().value) {
      if (step.kind === 'break') break_seconds += step.service;
      else if (toDepot || (step.kind !== 'start' && step.kind !== 'reload')) return step;
    }
    throw new Error('A route has fewer steps than visits');
  }

  return asVisits(model, route).map((visit) => {
    const is_loading = isLoading(visit);
    if (is_loading && !isAtDepot) depotStep = next(true);
    isAtDepot = is_loading;
    const step = is_loading ? depotStep : next(false);
    const scheduled = {
      ...visit,
      is_loading,
      scheduled_at: model.instant(is_loading ? leaves(step) - model.loadingSeconds : begins(step)),
      scheduled_metres: step.distance,
      break_seconds,
      ready_at: visit.kind === 'pickup' ? readyAt(model.order(visit.order_id)) : null,
    };
    break_seconds = 0;
    return scheduled;
  });
}

const costOf = (costs: VehicleCosts, metres: number, seconds: number): number =>
  Math.round(
    (costs.fixed_cost ?? 0) +
      ((costs.cost_per_km ?? 0) * metres) / 1000 +
      ((costs.cost_per_hour ?? 0) * seconds) / 3600,
  );

export function draftRoute(model: PlanModel, outline: RouteOutline): DraftRoute {
  const route = timeOutline(model, outline);
  const { steps, violations } = route;
  const member = model.crewOf(outline);
  const lead = leadIn(model, member);
  const [starts, ends] = [nth(steps, 0).arrival - model.loadingSeconds, nth(steps, steps.length - 1).arrival];
  const [distance, work_seconds] = [route.distance + lead.metres, ends - starts + lead.seconds];
  const visits = scheduleOf(model, route);
  const peak = peakLoad(visits, keyedById(orderIdsOn(outline).map((id) => model.order(id))));
  const limits = limitsFor(model, member);
  const unfit = member && !model.mayGoOut(member) ? member.unfit : null;
  return {
    ...(member && asDriver(member)),
    number: outline.number,
    route_alias: outline.route_alias ?? null,
    day: model.dayOfRoute(outline),
    locked: outline.locked ?? false,
    run_id: outline.run_id ?? null,
    stops: visits
      .filter(({ kind }) => kind === 'delivery')
      .map(({ order_id, scheduled_at: arrives_at }) => {
        const { window_end_at, deadline_at } = model.order(order_id);
        const late = secondsBetween(window_end_at ?? deadline_at, arrives_at);
        return { order_id, arrives_at, late_seconds: late < 1 ? 0 : late };
      }),
    visits,
    pauses: steps.flatMap(({ kind, ...step }) =>
      kind === 'break' || kind === 'reload'
        ? {
            kind,
            starts_at: model.instant(kind === 'break' ? begins({ kind, ...step }) : step.arrival),
            ends_at: model.instant(leaves({ kind, ...step })),
          }
        : [],
    ),
    starts_at: model.instant(starts),
    ends_at: model.instant(ends),
    ends_at_depot: model.facts.depot !== null && !member?.home_end,
    ...{ work_seconds, distance, peak, limits, load: peak.weight, capacity: limits.weight },
    driving_seconds: route.driving + lead.seconds,
    cost: member?.costs ? costOf(member.costs, distance, work_seconds) : null,
    faults: [...new Set([...violations.map(({ rule }) => rule), ...(unfit ? [unfit] : [])])],
  };
}
