import { secondsBetween } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { hashToken } from '../../platform/secrets/tokens.ts';
import type { Reading } from '../../platform/work/work.ts';

export interface TrackingPath {
  company_id: number;
  external_id: string;
}

const OPEN_SECONDS_AFTER_END = 24 * 3600;

export async function trackedOrder(
  { db }: Reading,
  { company_id, external_id }: TrackingPath,
): Promise<OrderRow> {
  const order = await db
    .selectFrom('orders')
    .selectAll()
    .where((row) => row.and({ company_id, external_id }))
    .executeTakeFirst();
  if (!order) throw notFound('order_not_found');
  return order;
}

export const hasClosed = ({ now }: Reading, { ended_at }: OrderRow): boolean =>
  ended_at !== null && secondsBetween(ended_at, now) >= OPEN_SECONDS_AFTER_END;

/** Hashes are compared, so that the time taken says nothing of the key. */
export const isLinkKeyOf = (order: OrderRow, key: string | undefined): boolean =>
  key !== undefined && hashToken(key) === hashToken(order.tracking_key);

/** What the postcode is traded for. It opens all that the link's key does, but the PIN. */
export const postcodeKeyOf = (order: OrderRow): string =>
  hashToken(`postcode ${order.tracking_key}`).slice(0, 22);

export const isKeyOf = (order: OrderRow, key: string | undefined): boolean =>
  isLinkKeyOf(order, key) || (key !== undefined && hashToken(key) === hashToken(postcodeKeyOf(order)));
