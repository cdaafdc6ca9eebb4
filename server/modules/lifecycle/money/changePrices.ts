import * as z from 'zod';
import { money } from '../../../../domain/entities/fields.ts';
import { withPay, withPrice } from '../../../../domain/money/ledger/byHand.ts';
import type { MoneyFacts } from '../../../../domain/money/ledger/facts.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import type { OrderEdits } from '../orders/orderRows.ts';
import { editOrder } from '../orders/orderRows.ts';
import { noteFacts } from './noteFacts.ts';

export const pricesInput = z.object({
  price_for_company: money().optional(),
  price_for_driver: money().optional(),
});

/** The facts of the order's booking, with its own among them. */
async function bookingOf({ db }: Work, order: OrderRow, own: MoneyFacts): Promise<MoneyFacts[]> {
  if (!order.booking_id) return [own];
  const orders = await db
    .selectFrom('orders')
    .select(['id', 'money_facts'])
    .where('booking_id', '=', order.booking_id)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  return orders.map(({ id, money_facts }) => (id === order.id ? own : money_facts));
}

/** What a sender has yet to pay on collection, tax and all, follows the price. */
function fareAt(
  { pickup_cash_due, price_for_company, money_facts, ended_at }: OrderRow,
  price: number,
): OrderEdits {
  const isOwed = pickup_cash_due > 0 && price_for_company > 0 && money_facts.cash.length === 0 && !ended_at;
  return isOwed ? { pickup_cash_due: Math.round((pickup_cash_due * price) / price_for_company) } : {};
}

/** A price set by hand is a fact like any other. One that `order` shows already was not meant to be set. */
export async function changePrices(
  work: Work,
  order: OrderRow,
  { price_for_company: price, price_for_driver: pay }: z.output<typeof pricesInput>,
): Promise<void> {
  const isNewPrice = price !== undefined && price !== order.price_for_company;
  const isNewPay = pay !== undefined && pay !== order.price_for_driver;
  if (!isNewPrice && !isNewPay) return;
  await noteFacts(work, order.id, 'by_hand', async (facts, { time_zone }) => {
    const priced = isNewPrice ? withPrice(await bookingOf(work, order, facts), facts, price) : facts;
    const driver = order.user_id ? { driver_id: order.user_id, day: localDay(work.now, time_zone) } : null;
    const paid = isNewPay ? withPay(priced, pay, driver) : priced;
    if (!paid) throw invalid({ price_for_driver: 'nobody_to_pay' });
    return paid;
  });
  await editOrder(work, order.id, isNewPrice ? fareAt(order, price) : {});
}

/** A price that has been paid stands, whatever the road, a wait or a later edit would make it. */
export async function agreePrice(work: Work, order: OrderRow, price: number): Promise<void> {
  await noteFacts(work, order.id, 'by_hand', async (before) => {
    const facts = { ...before, is_prepaid: true };
    return withPrice(await bookingOf(work, order, facts), facts, price);
  });
  await editOrder(work, order.id, {});
}
