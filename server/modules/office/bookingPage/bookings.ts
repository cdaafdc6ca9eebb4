import type { Updateable } from 'kysely';
import type { PublicBookingView } from '../../../../domain/booking/publicBookings.ts';
import { keptOnCancel } from '../../../../domain/booking/publicBookings.ts';
import { sum } from '../../../../domain/collections/lists.ts';
import { cancellationOf } from '../../../../domain/money/ledger/facts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Database } from '../../../db/tables.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { bookedTimeOf } from '../../lifecycle/money/priceAgain.ts';
import { familyOf } from '../../lifecycle/orders/orderFamily.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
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

/** What was paid, less what the order costs as it was cancelled, with all that was split off it. So the card and the books agree. */
export async function refundDue(
  reading: Reading,
  booking: PublicBooking,
  order: OrderRow | undefined,
): Promise<number> {
  if (!booking.payment_id || (order && !cancellationOf(order.money_facts))) return 0;
  const ids = order ? await familyOf(reading, order.id) : [];
  const family = await reading.db
    .selectFrom('orders')
    .select('price_for_company')
    .where(isAnyOf('id', ids))
    .execute();
  const cost = sum(family.map(({ price_for_company }) => price_for_company));
  return Math.max(0, totalOfBooking(booking) - withTax(cost, booking));
}

/** Undefined once it is too late: goods or cash have changed hands, or the order has ended or been split. */
export async function keptIfCancelled(
  reading: Reading,
  booking: PublicBooking,
  order: OrderRow,
): Promise<number | undefined> {
  const { attempts, cash } = order.money_facts;
  const pickup = mainJob(await jobsOf(reading, order.id), 'pickup');
  const hasBegun = pickup.status !== 'pending' || attempts.length > 0 || cash.length > 0;
  if (order.ended_at || hasBegun || (await familyOf(reading, order.id)).length > 1) return undefined;
  // A move from the tracking page takes the order from its driver, and must not make a late cancel free.
  const asBooked = { job_at: bookedTimeOf(order), hasDriver: Boolean(order.user_id ?? order.booked_job_at) };
  return booking.payment_id ? keptOnCancel(booking.price, booking, asBooked, reading.now) : 0;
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
  const { token, payment, currency, tax_percent, held_until } = booking;
  const order = await orderOfBooking(reading, booking);
  const shown = order && (await readOrder(reading, order.id));
  const state = stateOf(booking, order, reading.now);
  const total = order && payment === 'collection' ? order.pickup_cash_due : totalOfBooking(booking);
  const tax = Math.round((total * tax_percent) / (100 + tax_percent));
  const kept = order ? await keptIfCancelled(reading, booking, order) : state === 'unpaid' ? 0 : undefined;
  const { job_at, window_start_at, deadline_at } = shown ?? booking.times;
  return {
    ...{ token, state, payment, total, tax, currency, job_at, window_start_at, deadline_at },
    time_zone: await zoneOfCity(reading, booking.city_id),
    held_until: state === 'unpaid' ? held_until : null,
    pay_url: state === 'unpaid' ? booking.pay_url : null,
    number: shown?.number ?? null,
    tracking_url: shown?.tracking_url ?? null,
    cancel_refund: kept === undefined ? null : booking.payment_id ? total - withTax(kept, booking) : 0,
    refund: Math.max(booking.refund, booking.check_at ? await refundDue(reading, booking, order) : 0),
  };
}

export async function billOfBooking(reading: Pick<Reading, 'db'>, booking: PublicBooking): Promise<Bill> {
  const { city_id, currency, company_id, id } = booking;
  const company = reading.db.selectFrom('companies').select('name').where('id', '=', company_id);
  const number = (await orderOfBooking(reading, booking))?.number ?? `#${id}`;
  return { city_id, currency, number, name: (await company.executeTakeFirstOrThrow()).name };
}
