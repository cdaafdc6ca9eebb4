// A way back starts where the way out ends, which is the last of its booking's drops that is not cancelled.

import { type RawBuilder, sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import { distanceBetween } from '../../geo/travel/distanceBetween.ts';
import { changesBetween } from '../../platform/records/audit.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { amendOrder } from '../commands/amendOrder.ts';
import { logEvent } from '../events/events.ts';
import { DOOR_FIELDS, doorOf, jobsOf, mainJob } from '../goods/jobs.ts';
import { priceAgain } from '../money/priceAgain.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { backOnTheWay } from './backOnTheWay.ts';
import type { Move } from './move.ts';

export interface ReturnTrip {
  /** Locked. */
  back: OrderRow;
  lastDropId: number | null;
}

function lockWayBack(
  { db }: Work,
  order: OrderRow,
  condition: RawBuilder<boolean>,
): Promise<OrderRow | undefined> {
  return db
    .selectFrom('orders')
    .selectAll()
    .where(sql<boolean>`id = (select return_order_id from bookings where id = ${order.booking_id})`)
    .where('id', '<>', order.id)
    .where(condition)
    .forNoKeyUpdate()
    .executeTakeFirst();
}

/** Undefined unless the order is a drop of a booking whose way back has not ended. */
export async function lockReturnTrip(work: Work, order: OrderRow): Promise<ReturnTrip | undefined> {
  const back = await lockWayBack(work, order, sql`ended_at is null`);
  return back && { back, lastDropId: await lastDropBefore(work, back) };
}

export async function lastDropBefore({ db }: Work, back: OrderRow): Promise<number | null> {
  const last = await db
    .selectFrom('jobs')
    .select('order_id')
    .where('order_id', 'in', db.selectFrom('orders').select('id').where('booking_id', '=', back.booking_id))
    .where(sql<boolean>`main and kind = 'delivery' and status <> 'cancelled' and order_id <> ${back.id}`)
    .orderBy('order_id', 'desc')
    .executeTakeFirst();
  return last?.order_id ?? null;
}

async function startAt(
  work: Work,
  back: OrderRow,
  jobs: Job[],
  dropId: number,
  booked_with: string,
): Promise<Move[]> {
  const [job, door] = [mainJob(jobs, 'pickup'), mainJob(await jobsOf(work, dropId), 'delivery')];
  const pickup_changes = changesBetween({ ...job }, { ...door }, DOOR_FIELDS);
  if (Object.keys(pickup_changes).length === 0) return [];
  const measured = await distanceBetween(
    work,
    (await loadTravel(work))(back),
    door.location,
    mainJob(jobs, 'delivery').location,
  );
  const { awaits_road: _, ...columns } = measured;
  await amendOrder(work, back, { visits: [{ job, fields: doorOf(door) }], columns });
  await logEvent(work, back.id, {
    event_type: 'corrected',
    details: { changes: {}, pickup_changes, booked_with },
  });
  await priceAgain(work, [back.id], measured);
  return backOnTheWay(await lockOrder(asSystem(work), back.id), job, door);
}

/** What a drop's cancel, or the reset of a cancelled one, does to a way back that has not been collected. */
export async function followWayOut(work: Work, before: OrderRow, moved: OrderRow): Promise<Move[]> {
  const isCancel = moved.status === 'order_cancelled';
  if (!isCancel && (before.status !== 'order_cancelled' || moved.status === 'archived')) return [];
  const trip = await lockReturnTrip(work, moved);
  if (!trip || moved.id < (trip.lastDropId ?? 0)) return [];
  const { back, lastDropId } = trip;
  const jobs = await jobsOf(work, back.id);
  if (jobs.some(({ kind, status }) => kind === 'pickup' && status === 'done')) return [];
  if (lastDropId) return startAt(work, back, jobs, lastDropId, moved.number);
  const { order_resolution_id, resolution_additional_info } = moved;
  const resolution = { order_resolution_id, resolution_additional_info };
  return [{ order: back, to: 'order_cancelled', resolution, details: { booked_with: moved.number } }];
}

/** Those of the orders that were cancelled with their way out. */
export async function cancelledAlong({ db }: Work, orders: readonly OrderRow[]): Promise<Set<number>> {
  const ids = idsOf(orders.filter(({ status, booking_id }) => booking_id && status === 'order_cancelled'));
  if (ids.length === 0) return new Set();
  const cancels = await db
    .selectFrom('order_events')
    .select(['order_id', 'details'])
    .distinctOn('order_id')
    .where(isAnyOf('order_id', ids))
    .where('order_status', '=', 'order_cancelled')
    .orderBy('order_id')
    .orderBy('id', 'desc')
    .execute();
  return new Set(cancels.filter(({ details }) => details.booked_with).map(({ order_id }) => order_id));
}

/** The way back that was cancelled with its way out, now that a drop of its booking stands again. */
export async function lockRevivedWayBack(
  work: Work,
  before: OrderRow,
  moved: OrderRow,
): Promise<OrderRow | undefined> {
  if (before.status !== 'order_cancelled' || hasEnded(moved.status)) return undefined;
  const back = await lockWayBack(work, moved, sql`status = 'order_cancelled'`);
  return back && (await cancelledAlong(work, [back])).has(back.id) ? back : undefined;
}
