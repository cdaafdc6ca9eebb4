import { call, errorBodyOf } from '../../../dataProviders/http.ts';
import { isUnanswered, newKey } from '../../../dataProviders/writeOnce.ts';
import type { Body } from '../../../domain/api/calls.ts';
import type { Order } from '../../../domain/entities/order.ts';

type BookingBody = Body<'POST /bookings'>;
type Fields = Record<string, unknown>;

/** What no correction of an order can change. */
const fixedPart = ({ company_id, booking }: BookingBody): string =>
  JSON.stringify([
    [company_id, booking.place_id, booking.assign_policy, booking.in_sequence, booking.return_trip],
    booking.drops.map(({ parcels }) => parcels),
  ]);

const differences = (before: Fields, after: Fields): Fields =>
  Object.fromEntries(
    Object.keys({ ...before, ...after })
      .filter((name) => JSON.stringify(before[name] ?? null) !== JSON.stringify(after[name] ?? null))
      .map((name) => [name, after[name] ?? null]),
  );

function dropOf({ booking: { drops, pickup, service_id, job_at } }: BookingBody, index: number): Fields {
  return { ...drops[index], pickup, service_id, job_at };
}

/** The way back of a return trip follows by itself. */
async function correct(orders: Order[], booked: BookingBody, shown: BookingBody): Promise<void> {
  for (const [index, { id }] of orders.slice(0, shown.booking.drops.length).entries()) {
    const order = differences(dropOf(booked, index), dropOf(shown, index));
    if (Object.keys(order).length > 0) await call('PUT /orders/{id}', { params: { id }, body: { order } });
  }
}

/**
 * Books one form. A try whose reply was lost may have been booked, and the form corrected since: its orders are
 * then corrected to match. Where they cannot be, `tooLate` gives the error, and the next try is a new booking.
 */
export function bookOnce(): (body: BookingBody, tooLate: (orders: Order[]) => Error) => Promise<Order[]> {
  let key = newKey();
  const unanswered: BookingBody[] = [];

  /** Null if the key has booked another body. */
  async function send(body: BookingBody): Promise<Order[] | null> {
    try {
      return (await call('POST /bookings', { body }, { headers: { 'idempotency-key': key } })).orders;
    } catch (error) {
      if (errorBodyOf(error).code === 'key_reused') return null;
      if (isUnanswered(error) && !unanswered.includes(body)) unanswered.push(body);
      throw error;
    }
  }

  return async (body, tooLate) => {
    const fresh = await send(body);
    if (fresh) return fresh;
    for (const earlier of unanswered) {
      const orders = await send(earlier);
      if (!orders) continue;
      if (fixedPart(earlier) === fixedPart(body)) return correct(orders, earlier, body).then(() => orders);
      key = newKey();
      unanswered.length = 0;
      throw tooLate(orders);
    }
    throw new Error('errors.key_reused');
  };
}
