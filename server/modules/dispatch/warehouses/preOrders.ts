import { type Expression, type SqlBool, sql } from 'kysely';
import { MOST_PRE_ORDERS, type PreOrder } from '../../../../domain/dispatch/planning.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addLocalDays, localDay, readInstant } from '../../../../domain/time/localTime.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict, invalid, notFound } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';

export type Warehouse = Place & { time_zone: string };

export interface Selection {
  order_ids?: number[] | null;
  cutoff_time?: string | null;
}

export async function findWarehouse({ db, actor }: Reading, id: number): Promise<Warehouse> {
  const found = await db
    .selectFrom('places')
    .selectAll()
    .select(sql<string>`(select time_zone from cities where cities.id = city_id)`.as('time_zone'))
    .where((row) => row.and({ id, warehouse: true }))
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'places'))
    .executeTakeFirst();
  if (!found) throw notFound();
  return found;
}

/** A time of day is today's at the warehouse. */
export function readCutoff(text: string, now: Instant, zone: string): Instant {
  const isTimeOfDay = /^\d\d?:\d\d(:\d\d)?$/.test(text);
  const dated = isTimeOfDay ? `${localDay(now, zone)}T${text.replace(/^\d:/, '0$&')}` : text;
  const cutoff = readInstant(dated, zone);
  if (!cutoff) throw invalid({ cutoff_time: 'not_a_cutoff' });
  return cutoff;
}

/** An order waits where its own pickup is, which after scanning in is not the site that it was booked at. */
export const waitsAt = (warehouseId: number): Expression<SqlBool> =>
  sql`(status = 'queued' and live and run_id is null and exists (
    select from jobs where order_id = orders.id and main and kind = 'pickup' and place_id = ${warehouseId}))`;

/**
 * A cutoff takes the pre-orders that had arrived by then. Of those, a flush takes the ones due before the
 * next day's cutoff, and an ending only those already due.
 */
export async function loadPreOrders(
  { db, actor, now }: Reading,
  { id, time_zone }: Warehouse,
  { order_ids, cutoff_time }: Selection,
  purpose: 'flush' | 'end' = 'flush',
): Promise<PreOrder[]> {
  let waiting = db.selectFrom('orders').selectAll().where(waitsAt(id)).where(inScope(actor, 'orders'));
  if (order_ids) waiting = waiting.where(isAnyOf('id', order_ids));
  if (cutoff_time) {
    const cutoff = readCutoff(cutoff_time, now, time_zone);
    const due = purpose === 'flush' ? addLocalDays(cutoff, 1, time_zone) : cutoff;
    waiting = waiting.where('status_at', '<=', cutoff).where('job_at', '<=', due);
  }
  const orders = await db
    .selectFrom(waiting.as('waiting'))
    .innerJoin('jobs', (join) =>
      join.on(sql<boolean>`jobs.order_id = waiting.id and jobs.main and jobs.kind = 'delivery'`),
    )
    .select(['waiting.id', 'version', 'number', 'company_id', 'job_at', 'ready_at', 'day', 'deadline_at'])
    .select(['address_line_1', 'location', 'window_start_at', 'window_end_at', 'service_seconds'])
    .select([
      fullName('jobs').as('name'),
      sql<number>`coalesce(weight, 0)`.as('weight'),
      sql<boolean>`dispatcher_policy = 'single'`.as('is_single'),
      sql<number>`coalesce((select priority from services where id = service_id), 0)`.as('priority'),
    ])
    .orderBy('waiting.id')
    .limit(MOST_PRE_ORDERS + 1)
    .execute();
  if (orders.length > MOST_PRE_ORDERS) throw conflict('too_many_pre_orders', { limit: MOST_PRE_ORDERS });
  return orders;
}

/** Orders that a driver has brought back here. They are on hold, and no plan takes them until they are scanned in. */
export function loadReturned(
  { db, actor }: Reading,
  { id }: Warehouse,
): Promise<Pick<PreOrder, 'id' | 'number'>[]> {
  return db
    .selectFrom('orders')
    .select(['id', 'number'])
    .where(sql<boolean>`live and status = 'on_hold' and user_id is null
      and exists (select from parcels where order_id = orders.id and holder_place_id = ${id})
      and exists (select from jobs where order_id = orders.id and kind = 'return' and jobs.status = 'done')`)
    .where(inScope(actor, 'orders'))
    .orderBy('id')
    .execute();
}
