import { range, sum } from '../../../../domain/collections/lists.ts';
import type { RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { oneLoad, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import type { Route } from '../../../planning/routes/plan.ts';
import { type Group, isSameVisit, type Visit } from '../../../planning/routes/problem.ts';
import { paced } from '../../platform/work/stoppable.ts';
import { bookingsAmong } from './asOrders.ts';
import type { PlanModel } from './PlanModel.ts';
import { asSequence, asVisits, type Stops } from './sequences.ts';
import { timerFor } from './timeRoute.ts';

/** Each try times the whole route. So a stop is tried in so many of its nearest places, and in more only if none will do. */
const [FEW_PLACES, MANY_PLACES] = [6, 150];

const lateness = ({ steps }: Route): number => sum(steps.map(({ late }) => late));
const isBetter = (a: Route, b: Route): boolean =>
  (lateness(a) - lateness(b) || a.violations.length - b.violations.length || a.cost - b.cost) < 0;

function pointOf(model: PlanModel, visit?: Visit): Point | null {
  if (!visit) return model.facts.depot?.location ?? null;
  const order = model.order(visit.order);
  return visit.kind === 'pickup' ? order.pickup.location : order.location;
}

/** From `first` on, by the detour in a straight line. */
function placesFor(model: PlanModel, { visits }: Stops, visit: Visit, first: number): number[] {
  const metres = (a?: Visit, b?: Visit): number => {
    const [from, to] = [pointOf(model, a), pointOf(model, b)];
    return from && to ? metresBetween(from, to) : 0;
  };
  const detour = (at: number): number =>
    metres(visits[at - 1], visit) + metres(visit, visits[at]) - metres(visits[at - 1], visits[at]);
  const detours = range(first, visits.length).map((at) => ({ at, metres: detour(at) }));
  return detours.sort((a, b) => a.metres - b.metres).map(({ at }) => at);
}

const inserted = ({ visits, reloads = [] }: Stops, visit: Visit, at: number): Stops => ({
  visits: visits.toSpliced(at, 0, visit),
  reloads: reloads.map((index) => (index > at ? index + 1 : index)),
});

/** The first place after the visits that its booking has before it. */
function firstPlace({ visits }: Stops, visit: Visit, bookings: readonly Group[]): number {
  const turns = bookings.find(({ orders }) => orders.includes(visit.order))?.sequence ?? [];
  const before = turns.slice(
    0,
    Math.max(
      0,
      turns.findIndex((turn) => isSameVisit(turn, visit)),
    ),
  );
  return 1 + visits.findLastIndex((made) => before.some((turn) => isSameVisit(turn, made)));
}

function* ways(
  model: PlanModel,
  stops: Stops,
  id: number,
  bookings: readonly Group[],
  most: number,
): Generator<Stops> {
  const drop = { order: id, kind: 'delivery' } as const;
  const { visits, reloads = [] } = stops;
  if (model.isLoadedAtDepot(model.order(id))) {
    for (const at of placesFor(model, stops, drop, firstPlace(stops, drop, bookings)).slice(0, most))
      yield inserted(stops, drop, at);
    if (visits.length > 0 && reloads.length < model.facts.terms.max_reloads)
      yield { visits: [...visits, drop], reloads: [...reloads, visits.length] };
    return;
  }
  const pickup = { order: id, kind: 'pickup' } as const;
  const each = Math.ceil(Math.sqrt(2 * most));
  for (const at of placesFor(model, stops, pickup, firstPlace(stops, pickup, bookings)).slice(0, each)) {
    const collected = inserted(stops, pickup, at);
    const first = Math.max(at + 1, firstPlace(collected, drop, bookings));
    const drops = new Set([first, ...placesFor(model, collected, drop, first).slice(0, each)]);
    for (const then of drops) yield inserted(collected, drop, then);
  }
}

/** The route with each of these orders in its cheapest place. The stops that were there keep their order. */
export async function placeOrders(
  model: PlanModel,
  outline: RouteOutline,
  ids: readonly number[],
  signal?: AbortSignal,
): Promise<RouteOutline> {
  const all = [...orderIdsOn(outline), ...ids];
  const time = timerFor(model, { ...outline, visits: oneLoad(all) }, all);
  const bookings = bookingsAmong(
    model,
    all.map((id) => model.order(id)),
  );
  let stops = asSequence(model, outline.visits);
  const hasNewFault = (route: Route, before: Route): boolean =>
    route.violations.length > before.violations.length || lateness(route) > lateness(before);
  for (const id of ids.toSorted((a, b) => a - b)) {
    const before = time(stops);
    let best: Route | undefined;
    for (const most of [FEW_PLACES, Math.max(2 * FEW_PLACES, MANY_PLACES / ids.length)]) {
      if (best && !hasNewFault(best, before)) break;
      for await (const way of paced(ways(model, stops, id, bookings, most), signal)) {
        const route = time(way);
        if (!best || isBetter(route, best)) best = route;
      }
    }
    stops = { visits: best?.visits ?? [], reloads: best?.reloads };
  }
  return { ...outline, visits: asVisits(model, stops) };
}
