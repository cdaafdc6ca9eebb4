import { z } from 'zod';
import { money } from '../../../../domain/entities/fields.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { changesBetween } from '../../platform/records/audit.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { jobsOf, mainJob } from '../goods/jobs.ts';
import { editOrder } from '../orders/orderRows.ts';
import type { NewMoneyLine } from './money.ts';
import { postMoney, totalOf } from './money.ts';

export const pricesInput = z.object({
  price_for_company: money().optional(),
  price_for_driver: money().optional(),
});

const KINDS = { price_for_company: 'charge', price_for_driver: 'pay' } as const;

/** Adds lines to an order that is already booked, and logs what they do to its prices. It writes no new version of the order. */
export async function addToPrices(
  work: Work,
  order: OrderRow,
  lines: readonly NewMoneyLine[],
): Promise<void> {
  if (lines.length === 0) return;
  const after = {
    price_for_company: order.price_for_company + totalOf(lines, 'charge'),
    price_for_driver: (order.price_for_driver ?? 0) + totalOf(lines, 'pay'),
  };
  const details = changesBetween(order, after, Object.keys(KINDS));
  if (Object.keys(details).length === 0) return;
  await postMoney(work, [{ order, lines }]);
  await logEvent(work, order.id, { event_type: 'prices_changed', details });
}

export async function chargeOrder(
  work: Work,
  order: OrderRow,
  lines: readonly NewMoneyLine[],
): Promise<OrderRow> {
  await addToPrices(work, order, lines);
  return editOrder(work, order.id, {});
}

/** The difference is a further money line, so the first price still shows in the accounts. */
export async function changePrices(
  work: Work,
  order: OrderRow,
  prices: z.output<typeof pricesInput>,
): Promise<OrderRow> {
  const changes = changesBetween(order, { ...order, ...prices }, Object.keys(KINDS));
  if (Object.keys(changes).length === 0) return order;
  const job_id = mainJob(await jobsOf(work, order.id), 'delivery').id;
  const lines = Object.entries(changes).map(([name, { before, after }]) => ({
    kind: KINDS[name as keyof typeof KINDS],
    reason: 'adjustment' as const,
    amount: Number(after) - Number(before),
    job_id,
  }));
  return chargeOrder(work, order, lines);
}
