import { idsOf, nth } from '../../../../domain/collections/lists.ts';
import type { Booking, BookingInput } from '../../../../domain/orders/booking.ts';
import { firstOfEachDay } from '../../../../domain/orders/booking.ts';
import { startAllOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { ordersOf } from '../../lifecycle/moves/move.ts';
import { readOrders } from '../../lifecycle/orders/orderSource.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { draftBooking, ofDrop } from './draftBooking.ts';
import { storeDrafts } from './storeDrafts.ts';

async function insertBooking(work: Work, input: BookingInput): Promise<number> {
  const in_sequence = Boolean(input.in_sequence || input.return_trip);
  const booking = work.db.insertInto('bookings').values({ in_sequence }).returning('id');
  return (await booking.executeTakeFirstOrThrow()).id;
}

/** All of the orders or none. Only the first is offered to drivers, and the rest go wherever it goes. */
export async function createBooking(
  work: Work,
  companyId: number | null | undefined,
  input: BookingInput,
): Promise<Booking> {
  const drafts = await draftBooking(work, companyId, input);
  const id = drafts.length > 1 ? await insertBooking(work, input) : null;
  const outcomes = await storeDrafts(
    work,
    drafts.map((draft) => ({ ...draft, bookingId: id })),
  );
  const stored = outcomes.map((order, index) => {
    if (order instanceof Refusal) throw ofDrop(index, order);
    return { order, settings: nth(drafts, index).settings };
  });
  const leaders = firstOfEachDay(ordersOf(stored));
  await startAllOnPolicy(
    work,
    stored.filter(({ order }) => leaders.includes(order) || order.assign_policy === 'queued'),
  );

  const ids = idsOf(ordersOf(stored));
  if (id && input.return_trip)
    await work.db
      .updateTable('bookings')
      .set({ return_order_id: ids.at(-1) })
      .where('id', '=', id)
      .execute();
  return { id, orders: await readOrders(work, ids) };
}
