import type { Job } from '../../../../domain/orders/parts.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { hashToken } from '../../platform/secrets/tokens.ts';
import type { Reading } from '../../platform/work/work.ts';

export interface TrackingPath {
  company_id: number;
  external_id: string;
}

const OPEN_SECONDS_AFTER_END = 24 * 3600;

export const nameOfPath = ({ company_id, external_id }: TrackingPath): string =>
  `order ${company_id}/${external_id}`;

export function findTrackedOrder(
  { db }: Reading,
  { company_id, external_id }: TrackingPath,
): Promise<OrderRow | undefined> {
  return db
    .selectFrom('orders')
    .selectAll()
    .where((row) => row.and({ company_id, external_id }))
    .executeTakeFirst();
}

export const hasClosed = ({ now }: Reading, { ended_at }: OrderRow): boolean =>
  ended_at !== null && secondsBetween(ended_at, now) >= OPEN_SECONDS_AFTER_END;

/** The link's own key, or the one that the customer's email or phone is traded for, which opens all but the PIN. */
export type KeyKind = 'link' | 'contact';

/** It ends when the email or the phone is corrected, as whoever had the wrong one is not the customer. */
export const contactKeyOf = ({ tracking_key }: OrderRow, { email, phone }: Job): string =>
  hashToken(JSON.stringify([tracking_key, email, phone])).slice(0, 22);

/** Hashes are compared, so that the time taken says nothing of the key. */
export async function kindOfKey(
  reading: Reading,
  order: OrderRow,
  key: string | undefined,
): Promise<KeyKind | null> {
  if (!key) return null;
  if (hashToken(key) === hashToken(order.tracking_key)) return 'link';
  const delivery = mainJob(await jobsOf(reading, order.id), 'delivery');
  return hashToken(key) === hashToken(contactKeyOf(order, delivery)) ? 'contact' : null;
}
