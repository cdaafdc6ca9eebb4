import type { Updateable } from 'kysely';
import type { PublicBookingView } from '../../../../domain/booking/publicBookings.ts';
import { keptOnCancel } from '../../../../domain/booking/publicBookings.ts';
import { cancellationOf } from '../../../../domain/money/ledger/facts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Database } from '../../../db/tables.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { regionOf } from '../../platform/records/region.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import type { Bill } from '../cards/sessions.ts';
import { withTax } from './priceTrip.ts';

export async function changeBooking(
  { db }: Pick<Reading, 'db'>,
  { id }: PublicBooking,
  changes: Updateable<Database['public_bookings']>,
): Promise<PublicBooking> {
  return db
    .updateTable('public_bookings')
    .set(changes)
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

export const lockPublicBooking = ({ db }: Work, { id }: Pick<PublicBooking, 'id'>): Promise<PublicBooking> =>
  db
    .selectFrom('public_bookings')
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();

export const bookingLink = (publicUrl: string, { token }: PublicBooking): string =>
  `${publicUrl}/book/${token}`;

export const totalOfBooking = (booking: PublicBooking): number => withTax(booking.price, booking);

export async function orderOfBooking(
  { db }: Pick<Reading, 'db'>,
  { order_id }: PublicBooking,
): Promise<OrderRow | undefined> {
  return order_id
    ? db.selectFrom('orders').selectAll().where('id', '=', order_id).executeTakeFirst()
    : undefined;
}

/** What was paid, less what the order costs as it was cancelled. So the card and the books agree. */
export function refundDue(booking: PublicBooking, order: OrderRow | undefined): number {
  if (!booking.payment_id || (order && !cancellationOf(order.money_facts))) return 0;
  return Math.max(0, totalOfBooking(booking) - withTax(order?.price_for_company ?? 0, booking));
}

/** Undefined once it is too late: the goods have been collected, or the order has ended. */
export async function keptIfCancelled(
  reading: Reading,
  booking: PublicBooking,
  order: OrderRow,
): Promise<number | undefined> {
  const pickup = mainJob(await jobsOf(reading, order.id), 'pickup');
  if (order.ended_at || pickup.status !== 'pending' || order.money_facts.attempts.length > 0)
    return undefined;
  return booking.payment_id ? keptOnCancel(booking.price, booking, order, reading.now) : 0;
}

function stateOf(
  { state, held_until }: PublicBooking,
  order: OrderRow | undefined,
  now: Instant,
): PublicBookingView['state'] {
  if (!order) return state === 'unpaid' && (held_until ?? now) <= now ? 'lapsed' : state;
  if (!order.ended_at) return 'booked';
  return cancellationOf(order.money_facts) ? 'cancelled' : 'done';
}

/** It names nobody and no address, as its link is sent by mail and never runs out. */
export async function viewOfBooking(reading: Reading, booking: PublicBooking): Promise<PublicBookingView> {
  const { token, payment, currency, price, held_until } = booking;
  const order = await orderOfBooking(reading, booking);
  const shown = order && (await readOrder(reading, order.id));
  const state = stateOf(booking, order, reading.now);
  const total = totalOfBooking(booking);
  const kept = order ? await keptIfCancelled(reading, booking, order) : state === 'unpaid' ? 0 : undefined;
  const { job_at, window_start_at, deadline_at } = shown ?? booking.times;
  return {
    ...{ token, state, payment, total, tax: total - price, currency, job_at, window_start_at, deadline_at },
    time_zone: (await regionOf(reading, booking.city_id)).time_zone ?? 'UTC',
    held_until: state === 'unpaid' ? held_until : null,
    pay_url: state === 'unpaid' ? booking.pay_url : null,
    number: shown?.number ?? null,
    tracking_url: shown?.tracking_url ?? null,
    cancel_refund: kept === undefined ? null : booking.payment_id ? total - withTax(kept, booking) : 0,
    refund: Math.max(booking.refund, refundDue(booking, order)),
  };
}

export async function billOfBooking(reading: Pick<Reading, 'db'>, booking: PublicBooking): Promise<Bill> {
  const { city_id, currency, company_id, id } = booking;
  const company = reading.db.selectFrom('companies').select('name').where('id', '=', company_id);
  const number = (await orderOfBooking(reading, booking))?.number ?? `#${id}`;
  return { city_id, currency, number, name: (await company.executeTakeFirstOrThrow()).name };
}
