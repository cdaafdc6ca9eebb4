import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { chargeOrder } from './changePrices.ts';

const charge = (work: Work, order: OrderRow, amount: number): Promise<OrderRow> =>
  chargeOrder(work, order, [{ kind: 'charge', reason: 'booking_fee', amount }]);

/** One order pays for a booking's pickup. If it is cancelled, the next that still stands pays. Gives `moved` afresh. */
export async function passOnFee(work: Work, moved: OrderRow): Promise<OrderRow> {
  const { db } = work;
  const orders = db.selectFrom('orders').where('booking_id', '=', moved.booking_id).orderBy('id');
  await db
    .selectFrom(orders.select('id').forNoKeyUpdate().as('locked'))
    .select(db.fn.countAll().as('count'))
    .execute();
  const booking = await db
    .selectFrom('bookings')
    .selectAll()
    .where('id', '=', moved.booking_id)
    .executeTakeFirstOrThrow();
  const payer = await orders.selectAll().where('id', '=', booking.fee_order_id).executeTakeFirst();
  if (payer?.status !== 'order_cancelled') return moved;
  const standing = orders.selectAll().where('status', 'not in', ['order_cancelled', 'archived']);
  const next = await standing.limit(1).executeTakeFirst();
  if (!next) return moved;
  // A fee that was waived by hand stays waived.
  const fee = Math.min(booking.fee, payer.price_for_company);
  await db.updateTable('bookings').set({ fee, fee_order_id: next.id }).where('id', '=', booking.id).execute();
  if (fee === 0) return moved;
  const charged = [await charge(work, payer, -fee), await charge(work, next, fee)];
  return charged.find(({ id }) => id === moved.id) ?? moved;
}
