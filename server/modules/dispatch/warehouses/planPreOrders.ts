import { type Expression, type SqlBool, sql } from 'kysely';
import { z } from 'zod';
import type { PlanVisit, RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { keepingOnly, oneLoad, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import { type CommittedPlan, MOST_PLANNED_ORDERS } from '../../../../domain/dispatch/planning.ts';
import * as field from '../../../../domain/entities/fields.ts';
import { later } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { commitPlan, type SeenRoute } from '../plans/commitPlan.ts';
import { freeShifts, loadCrew } from '../plans/crew.ts';
import { loadModel, type OnProgress } from '../plans/loadModel.ts';
import { isDueBy } from '../plans/openDay.ts';
import type { PlanModel } from '../plans/PlanModel.ts';
import { IS_WAITING, loadPlanOrders, withTheirBookings } from '../plans/planOrders.ts';
import { settingsIn, termsInput, termsOf } from '../plans/planScope.ts';
import { findWarehouse, isSelected, waitsAt } from './preOrders.ts';

// A warehouse's pre-orders, planned in one call or in a draft that the caller keeps.

const orderIds = z.array(field.id()).max(MOST_PLANNED_ORDERS);

export const selectionInput = z.object({
  order_ids: field.optional(orderIds),
  cutoff_time: field.optional(field.line()),
});

export const flushInput = selectionInput
  .extend(termsInput.shape)
  .extend({ day: field.optional(field.day()) });
type FlushInput = z.output<typeof flushInput>;

export const visitsInput = field.optional(
  z
    .array(z.object({ order_id: field.id(), kind: field.choice(['pickup', 'delivery']) }))
    .max(2 * MOST_PLANNED_ORDERS),
);

const routeInput = z.object({
  order_ids: orderIds,
  shift_id: field.optional(field.id()),
  visits: visitsInput,
});
/** `routes` are those to keep as they are, or to time. */
export const draftInput = flushInput.extend({ routes: z.array(routeInput).max(1000).default([]) });

/** Orders that are named may be of any day up to `day`. */
function isOfDay({ day, order_ids, with_earlier }: FlushInput, today: string): Expression<SqlBool> {
  if (!day) return sql`true`;
  return order_ids ? sql`day <= ${day}` : isDueBy(day, today, with_earlier);
}

export async function modelOfPreOrders(
  reading: Reading,
  warehouseId: number,
  input: FlushInput,
  onProgress?: OnProgress,
): Promise<PlanModel> {
  const warehouse = await findWarehouse(reading, warehouseId);
  const { city_id, time_zone } = warehouse;
  const scope = { city_id, time_zone, place: warehouse };
  const today = localDay(reading.now, time_zone);
  const chosen = sql<boolean>`${isSelected(reading, warehouse, input)} and ${isOfDay(input, today)}`;
  const orders = await loadPlanOrders(reading, withTheirBookings(chosen));
  const terms = termsOf(scope, await settingsIn(reading, scope), input);
  const days = orders.map((order) => later(input.day ?? order.day, today)).sort();
  const shifts = terms.plan_for_rota
    ? await freeShifts(reading, scope, [days[0] ?? today, days.at(-1) ?? today], [])
    : [];
  const crew = await loadCrew(reading, shifts, orders);
  const facts = { scope, terms, orders, crew, depot: warehouse, day: input.day ?? null, now: reading.now };
  return loadModel(reading, facts, orders, onProgress);
}

/** A route's visits, which without `visits` are one load. Each order must have its pickup and then its drop-off. */
export function visitsOf(ids: readonly number[], visits?: PlanVisit[] | null): PlanVisit[] {
  if (!visits) return oneLoad(ids);
  const toCollect = new Set(ids);
  const onBoard = new Set<number>();
  const isInTurn = ({ order_id, kind }: PlanVisit): boolean =>
    kind === 'pickup'
      ? toCollect.delete(order_id) && Boolean(onBoard.add(order_id))
      : onBoard.delete(order_id);
  if (!visits.every(isInTurn) || toCollect.size + onBoard.size > 0)
    throw invalid({ visits: 'not_their_visits' });
  return visits;
}

export function refuseOrderTwice(routes: readonly { visits: PlanVisit[] }[]): void {
  const all = routes.flatMap(orderIdsOn);
  if (new Set(all).size < all.length) throw invalid({ routes: 'order_twice' });
}

/** Without the orders that have stopped waiting since the draft was made. */
export function outlinesOf(model: PlanModel, routes: z.output<typeof routeInput>[]): RouteOutline[] {
  const outlines = routes.map(({ order_ids, visits, shift_id }, index) => ({
    number: index + 1,
    visits: visitsOf(order_ids, visits),
    shift_id,
  }));
  refuseOrderTwice(outlines);
  return outlines.map((outline) => keepingOnly(outline, (id) => model.has(id)));
}

export async function commitPreOrders(
  work: Work,
  warehouseId: number,
  routes: readonly SeenRoute[],
): Promise<CommittedPlan> {
  const isBookedWithOne = sql`${IS_WAITING} and exists (select from orders as other join jobs on order_id = other.id
    where other.booking_id = orders.booking_id and main and kind = 'pickup' and jobs.place_id = ${warehouseId})`;
  const isWaiting = sql<boolean>`(${waitsAt(warehouseId)} or (${isBookedWithOne}))`;
  return commitPlan(work, await findWarehouse(work, warehouseId), isWaiting, routes);
}
