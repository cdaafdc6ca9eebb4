import { type RawBuilder, sql } from 'kysely';
import type { EntryOrder } from '../../../../domain/margins/entries.ts';

/** The columns of an `EntryOrder`, for a query on `orders`. */
export const entryOrderColumns = (zone: string): RawBuilder<unknown> =>
  sql`orders.id as order_id, orders.company_id, orders.service_id, orders.service_area_id,
    case when orders.ended_at is not null then greatest(orders.day, (orders.ended_at at time zone ${zone})::date) end as last_day`;

/** A copy of one shape, which is several times quicker to add up than the store's rows. */
export function entryOrderOf({
  order_id,
  company_id,
  service_id,
  service_area_id,
  last_day,
}: EntryOrder): EntryOrder {
  return { order_id, company_id, service_id, service_area_id, last_day };
}
