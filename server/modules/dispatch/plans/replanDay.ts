import { isDeepStrictEqual } from 'node:util';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { PlanChoice, PlanTotals, RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { isLocked, isUsed, keepingOnly, orderIdsOn, totalsOf } from '../../../../domain/dispatch/outlines.ts';
import type { PlanTerms } from '../../../../domain/dispatch/planning.ts';
import type { Arrangement } from '../../../db/tables/plans.ts';
import type { Reading } from '../../platform/work/work.ts';
import { nextNumber } from './draftMoves.ts';
import { searchOptions } from './draftPlan.ts';
import { loadModel, type OnProgress } from './loadModel.ts';
import type { OpenDay } from './openDay.ts';
import type { PlanModel } from './PlanModel.ts';
import { placeOrders } from './placeOrders.ts';
import { freshSearch, planDay, spareRoutes } from './planDay.ts';
import { type DayResult, type DaySearch, searchDay } from './searchDay.ts';
import { draftRoute } from './timeRoute.ts';
import { whatWouldFit } from './whatWouldFit.ts';

export interface Replanning {
  /** Forgets the unlocked routes, and what was left out by hand. */
  afresh: boolean;
  /** Of the orders that are on no route, only these are planned. */
  only: ReadonlySet<number> | null;
  /** What the draft was last planned by. */
  formerTerms: PlanTerms;
}

const emptied = (route: RouteOutline): RouteOutline => ({ ...route, visits: [] });

/** A route whose driver has gone, or may not go out, passes whole to a spare shift, if there is one. */
function recrewed(model: PlanModel, { key, routes }: OpenDay, open: readonly RouteOutline[]): RouteOutline[] {
  if (!model.facts.terms.plan_for_rota) return [...open];
  const spare = model.spareCrew(key.day, routes).filter((member) => model.mayGoOut(member));
  return open.flatMap((route) => {
    const member = model.crewOf(route);
    if (member?.shift_id && model.mayGoOut(member)) return route;
    const taker = spare.shift();
    return taker ? { ...route, shift_id: taker.shift_id, user_id: null } : [];
  });
}

/** The unlocked routes that a search may fill, the busiest first. A stored one is used again rather than made anew. */
function openRoutes(model: PlanModel, day: OpenDay, afresh: boolean): RouteOutline[] {
  const locked = day.routes.filter(isLocked);
  const unlocked = day.routes.filter(
    (route) => !locked.includes(route) && (route.run_id || (isUsed(route) && !afresh)),
  );
  const most = Math.max(0, (model.facts.terms.num_of_runs ?? Infinity) - locked.length);
  const busiest = unlocked.toSorted((a, b) => b.visits.length - a.visits.length);
  const open = recrewed(model, { ...day, routes: [...locked, ...unlocked] }, busiest).slice(0, most);
  return afresh ? open.map(emptied) : open;
}

/** A route that has kept most of its orders keeps their order too, if that breaks no rule. */
async function inFormerOrder(
  model: PlanModel,
  route: RouteOutline,
  former?: RouteOutline,
): Promise<RouteOutline> {
  const ids = new Set(orderIdsOn(route));
  const stayed = former && keepingOnly(former, (id) => ids.has(id));
  const stayedIds = new Set(stayed && orderIdsOn(stayed));
  const added = [...ids].filter((id) => !stayedIds.has(id));
  if (!stayed || !isUsed(stayed) || added.length > Math.max(2, ids.size / 5)) return route;
  const kept = { ...route, visits: stayed.visits };
  const filled = added.length > 0 ? await placeOrders(model, kept, added) : kept;
  return draftRoute(model, filled).faults.length === 0 ? filled : route;
}

/** Tries to fit in what is new with no other order changing routes. Null if that leaves out what another plan might not. */
async function takeIn(
  model: PlanModel,
  { row, digests }: OpenDay,
  search: DaySearch,
  options: ReturnType<typeof searchOptions>,
): Promise<DayResult | null> {
  const { plan_for_rota, num_of_runs } = model.facts.terms;
  const routes = search.balance ? search.routes.filter(isUsed) : search.routes;
  const hasIdle = routes.length < search.routes.length && (plan_for_rota || num_of_runs !== null);
  if (hasIdle) return null;
  const placed = new Set(routes.flatMap(orderIdsOn));
  const pinned = new Set(
    [...placed].filter((id) => (row?.state?.digests[id] ?? digests[id]) === digests[id]),
  );
  const found = await searchDay(model, { ...search, routes, pinned }, options);
  const known = new Set(row?.state?.left_out.map(({ order_id }) => order_id));
  const isLost = found.unplanned.some(
    ({ order, reason }) => placed.has(order) || (reason === 'no_room' && !known.has(order)),
  );
  return isLost ? null : found;
}

/** Plans the day the other way too, to show what the choice costs. */
async function compare(
  model: PlanModel,
  search: DaySearch,
  found: readonly RouteOutline[],
  locked: readonly RouteOutline[],
  options: ReturnType<typeof searchOptions>,
): Promise<PlanChoice | null> {
  if (
    search.routes.length < 2 ||
    (!search.balance && found.filter(isUsed).length < 2 && !model.facts.terms.plan_for_rota)
  )
    return null;
  const other = await planDay(
    model,
    { ...search, routes: search.routes.map(emptied), balance: !search.balance },
    options,
  );
  const totals = (routes: readonly RouteOutline[]): PlanTotals =>
    totalsOf([...locked, ...routes.filter(isUsed)].map((route) => draftRoute(model, route)));
  const [chosen, passedOver] = [totals(found), totals(other.routes)];
  return search.balance ? { even: chosen, fewest: passedOver } : { even: passedOver, fewest: chosen };
}

/** Plans a day, changing as little of its draft as it can. */
export async function replanDay(
  reading: Reading,
  day: OpenDay,
  how: Replanning,
  onProgress: OnProgress,
): Promise<Arrangement & { choice: PlanChoice | null }> {
  const model = await loadModel(reading, day.facts, day.facts.orders, onProgress);
  const { terms } = day.facts;
  const afresh = how.afresh || (!terms.plan_for_rota && how.formerTerms.plan_for_rota);
  const locked = day.routes.filter(isLocked);
  const [fixed, placed] = [new Set(locked.flatMap(orderIdsOn)), new Set(day.routes.flatMap(orderIdsOn))];
  const byHand = new Set(
    day.row?.state?.left_out.flatMap((left) => (left.reason === 'by_hand' ? left.order_id : [])),
  );
  const chosen = how.only && new Set(model.withBookings([...how.only]));
  const isHeld = (id: number): boolean =>
    !placed.has(id) && (chosen ? !chosen.has(id) : byHand.has(id) && !how.afresh);
  const free = idsOf(model.ordersOn(day.key.day)).filter((id) => !fixed.has(id));
  const orderIds = free.filter((id) => !isHeld(id));

  const open = openRoutes(model, day, afresh);
  const first = nextNumber(day.routes);
  const routes = [
    ...open,
    ...spareRoutes(
      model,
      day.key.day,
      [...locked, ...open],
      orderIds,
      afresh && open.length + locked.length === 0 ? 1 : first,
    ),
  ];
  const plain = { day: day.key.day, orderIds, routes, balance: terms.balance };
  const isFresh = !open.some(isUsed);
  const search = isFresh ? await freshSearch(reading, model, plain) : plain;
  const options = searchOptions(reading, onProgress);

  const isAsBefore = isDeepStrictEqual({ ...how.formerTerms, with_earlier: terms.with_earlier }, terms);
  const takenIn = !isFresh && isAsBefore ? await takeIn(model, day, search, options) : null;
  const found = takenIn ?? (await planDay(model, search, options));
  const settled: RouteOutline[] = [];
  for (const route of found.routes.filter(isUsed)) {
    const former = isAsBefore ? open.find(({ number }) => number === route.number) : undefined;
    settled.push(await inFormerOrder(model, route, former));
  }

  const comparing = {
    ...options,
    onProgress: ({ done }: { done: number }) => onProgress({ stage: 'compare', done }),
  };
  const filled = [...locked, ...settled];
  // A stored route that has been emptied is remembered, to be cancelled when the plan is stored.
  const toCancel = day.routes.filter(
    ({ run_id }) => run_id && filled.every((route) => route.run_id !== run_id),
  );
  return {
    routes: [...filled, ...toCancel.map((route) => ({ ...emptied(route), shift_id: null, user_id: null }))],
    left_out: [
      ...(await whatWouldFit(model, day.key.day, found, reading.signal)),
      ...free.filter(isHeld).map((order_id) => ({ order_id, reason: 'by_hand' })),
    ],
    choice: takenIn ? null : await compare(model, plain, settled, locked, comparing),
  };
}
