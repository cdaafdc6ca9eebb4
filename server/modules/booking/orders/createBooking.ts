import type { Order } from '../../../../domain/entities/order.ts';
import type { Booking, BookingInput } from '../../../../domain/orders/booking.ts';
import { startOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import type { Work } from '../../platform/work/work.ts';
import { storeOrder } from './createOrder.ts';
import { draftBooking, forDrop } from './draftBooking.ts';
import type { OrderDraft } from './draftOrder.ts';

async function insertBooking(work: Work, input: BookingInput, first: OrderDraft): Promise<number> {
  const fee = Math.max(0, first.rates.delivery_fee - first.rates.extra_drop_fee);
  const in_sequence = Boolean(input.in_sequence || input.return_trip);
  const booking = work.db.insertInto('bookings').values({ in_sequence, fee }).returning('id');
  return (await booking.executeTakeFirstOrThrow()).id;
}

/** All of the orders or none. Only the first is offered to drivers, and the rest go wherever it goes. */
export async function createBooking(
  work: Work,
  companyId: number | null | undefined,
  input: BookingInput,
): Promise<Booking> {
  const drafts = await draftBooking(work, companyId, input);
  const id = drafts.length > 1 ? await insertBooking(work, input, drafts[0] as OrderDraft) : null;
  const orders: Order[] = [];
  for (const [index, draft] of drafts.entries()) {
    const order = await forDrop(index, storeOrder(work, draft, id));
    if (index === 0 || order.assign_policy === 'queued') await startOnPolicy(work, order, draft.settings);
    orders.push(await readOrder(work, order.id));
  }
  if (id)
    await work.db
      .updateTable('bookings')
      .set({ fee_order_id: orders[0]?.id, return_order_id: input.return_trip ? orders.at(-1)?.id : null })
      .where('id', '=', id)
      .execute();
  return { id, orders };
}
