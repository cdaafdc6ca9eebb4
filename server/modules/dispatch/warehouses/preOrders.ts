import { type Expression, type SqlBool, sql } from 'kysely';
import type { PlanOrder } from '../../../../domain/dispatch/planning.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addDays, addLocalDays, localDay, readInstant } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { invalid, notFound } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { isCollectedAt } from '../plans/planOrders.ts';

export type Warehouse = Place & { time_zone: string };

export interface Selection {
  order_ids?: number[] | null;
  cutoff_time?: string | null;
  day?: string | null;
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

export const waitsAt = (warehouseId: number): Expression<SqlBool> =>
  sql`(orders.status = 'queued' and live and run_id is null and ${isCollectedAt(warehouseId)})`;

/**
 * A cutoff takes the pre-orders that had arrived by then. Of those, a flush takes the ones due before the
 * next day's cutoff, and an ending only those already due.
 */
export function isSelected(
  { now }: Reading,
  { id, time_zone }: Warehouse,
  { order_ids, cutoff_time, day }: Selection,
  purpose: 'flush' | 'end' = 'flush',
): Expression<SqlBool> {
  const conditions = [waitsAt(id)];
  if (order_ids) conditions.push(isAnyOf('id', order_ids));
  if (!order_ids && !day) {
    // Standing orders are booked a week ahead, and whoever names none does not mean those.
    const last = addDays(localDay(now, time_zone), purpose === 'flush' ? 1 : 0);
    conditions.push(
      sql`(day <= ${last} or not exists (select from standing_occurrences where order_id = orders.id))`,
    );
  }
  if (cutoff_time) {
    const cutoff = readCutoff(cutoff_time, now, time_zone);
    const due = purpose === 'flush' ? addLocalDays(cutoff, 1, time_zone) : cutoff;
    conditions.push(sql`status_at <= ${cutoff} and job_at <= ${due}`);
  }
  return sql.join(conditions, sql` and `) as Expression<SqlBool>;
}

/** Orders that a driver has brought back here. They are on hold, and no plan takes them until they are scanned in. */
export function loadReturned(
  { db, actor }: Reading,
  { id }: Warehouse,
): Promise<Pick<PlanOrder, 'id' | 'number'>[]> {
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
