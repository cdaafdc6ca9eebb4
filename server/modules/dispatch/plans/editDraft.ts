import { z } from 'zod';
import type { DraftMove, RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { isLocked, isUsed, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import { MOST_PLANNED_ORDERS } from '../../../../domain/dispatch/planning.ts';
import * as field from '../../../../domain/entities/fields.ts';
import type { Arrangement } from '../../../db/tables/plans.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { draftMoves, nextNumber, without } from './draftMoves.ts';
import { modelOfRoutes, type OpenDay } from './openDay.ts';
import type { PlanModel } from './PlanModel.ts';
import { placeOrders } from './placeOrders.ts';
import { searchDay } from './searchDay.ts';

// What a person changes in a draft by hand.

/** More than these are put in order by a short search. */
const MOST_PLACED = 5;

const routeNumber = field.integer(1, field.LARGEST_ID);

export const moveInput = z.object({
  order_ids: z.array(field.id()).min(1).max(MOST_PLANNED_ORDERS),
  /** With no `number` a new route, for the shift if one is given. Null takes the orders off their routes. */
  route: z.object({ number: field.optional(routeNumber), shift_id: field.optional(field.id()) }).nullable(),
});

export const routeEditInput = z.object({
  number: routeNumber,
  locked: field.flag().optional(),
  /** If another route has that shift, the two swap. */
  shift_id: field.id().nullable().optional(),
});

const leftOutOf = ({ row }: OpenDay): Arrangement['left_out'] => row?.state?.left_out ?? [];

function refuseStrangeShift({ facts }: OpenDay, shift_id?: number | null): void {
  if (shift_id && facts.crew.every((member) => member.shift_id !== shift_id))
    throw invalid({ shift_id: 'no_such_record' });
}

function routeNumbered({ routes }: OpenDay, number: number): RouteOutline {
  const route = routes.find((each) => each.number === number);
  if (!route) throw invalid({ number: 'no_such_record' });
  return route;
}

function movable(model: PlanModel, ids: readonly number[]): [number, ...number[]] {
  const [first, ...rest] = model.withBookings(ids);
  if (!first) throw conflict('nothing_to_plan');
  return [first, ...rest];
}

async function filledWith(
  reading: Reading,
  model: PlanModel,
  route: RouteOutline,
  ids: number[],
): Promise<RouteOutline> {
  const { signal } = reading;
  if (ids.length > MOST_PLACED) {
    const search = {
      day: model.facts.day ?? model.today,
      orderIds: [...orderIdsOn(route), ...ids],
      routes: [route],
      balance: false,
    };
    const { routes, unplanned } = await searchDay(model, search, { seconds: 1, signal });
    // What the vehicle cannot take goes on all the same, and the route shows what that breaks.
    return placeOrders(
      model,
      routes[0] ?? route,
      unplanned.map(({ order }) => order),
      signal,
    );
  }
  return placeOrders(model, route, ids, signal);
}

/** The rest of each order's booking goes with it. */
export async function moveInDraft(
  reading: Reading,
  day: OpenDay,
  input: z.output<typeof moveInput>,
): Promise<Arrangement> {
  const model = await modelOfRoutes(reading, day, input.order_ids);
  const ids = movable(model, input.order_ids);
  const moving = new Set(ids);
  const { number, shift_id } = input.route ?? {};
  refuseStrangeShift(day, shift_id);
  const known = number
    ? routeNumbered(day, number)
    : day.routes.find((route) => shift_id && route.shift_id === shift_id);
  const isTouched = (route: RouteOutline): boolean =>
    route === known || orderIdsOn(route).some((id) => moving.has(id));
  if (day.routes.some((route) => isLocked(route) && isTouched(route))) throw conflict('route_locked');

  const routes = without(day.routes, ids);
  const left_out = leftOutOf(day).filter(({ order_id }) => !moving.has(order_id));
  if (!input.route)
    return { routes, left_out: [...left_out, ...ids.map((order_id) => ({ order_id, reason: 'by_hand' }))] };
  const target = routes.find((route) => route.number === known?.number) ?? {
    number: nextNumber(routes),
    visits: [],
    shift_id,
  };
  return {
    routes: [...routes.filter((route) => route !== target), await filledWith(reading, model, target, ids)],
    left_out,
  };
}

export async function previewMoves(reading: Reading, day: OpenDay, orderIds: number[]): Promise<DraftMove[]> {
  const model = await modelOfRoutes(reading, day, orderIds);
  return draftMoves(model, day.routes.filter(isUsed), movable(model, orderIds), reading.signal);
}

export function editRoute(
  day: OpenDay,
  { number, locked, shift_id }: z.output<typeof routeEditInput>,
): Arrangement {
  refuseStrangeShift(day, shift_id);
  const edited = routeNumbered(day, number);
  const routes = day.routes.map((route) => {
    if (route === edited)
      return {
        ...route,
        locked: locked ?? route.locked,
        ...(shift_id !== undefined && { shift_id, user_id: null }),
      };
    return shift_id && route.shift_id === shift_id
      ? { ...route, shift_id: edited.shift_id, user_id: edited.user_id }
      : route;
  });
  return { routes, left_out: leftOutOf(day) };
}
