import * as z from 'zod';
import { line, money, optional } from '../../../../domain/entities/fields.ts';
import type { MoneyFacts } from '../../../../domain/money/ledger/facts.ts';
import { payOf } from '../../../../domain/money/ledger/pay.ts';
import { hasReached } from '../../../../domain/orders/lifecycle.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { editOrder, lockOrder } from '../orders/orderRows.ts';
import { noteFacts } from './noteFacts.ts';

const MOST_EXTRAS = 100;

export const extraInput = z.object({
  note: line(),
  price_for_company: optional(money()),
  price_for_driver: optional(money()),
});

/** Until a driver has set off it is not known who will meet the cost. */
function payeeOf(order: OrderRow, facts: MoneyFacts): number | null {
  if (facts.ending) return order.user_id ?? payOf(facts).findLast(({ user_id }) => user_id)?.user_id ?? null;
  return hasReached(order.status_before_hold ?? order.status, 'pickup_started') ? order.user_id : null;
}

/** A toll or a parking fee: charged to the company, paid to the driver, or both. */
export async function addExtra(
  work: Work,
  orderId: number,
  input: z.output<typeof extraInput>,
): Promise<OrderRow> {
  const [charge, pay] = [input.price_for_company ?? 0, input.price_for_driver ?? 0];
  if (!charge && !pay) throw invalid({ price_for_company: 'required' });
  const order = await lockOrder(work, orderId);
  await noteFacts(work, orderId, 'by_hand', (facts, { time_zone }) => {
    if (facts.extras.length >= MOST_EXTRAS) throw conflict('too_many_extras', { limit: MOST_EXTRAS });
    const driver_id = payeeOf(order, facts);
    if (pay && facts.ending && !driver_id) throw invalid({ price_for_driver: 'nobody_to_pay' });
    const day = driver_id ? localDay(work.now, time_zone) : null;
    return {
      ...facts,
      extras: [...facts.extras, { reason: 'extra', note: input.note, charge, pay, driver_id, day }],
    };
  });
  return editOrder(work, orderId, {});
}
