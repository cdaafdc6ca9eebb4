import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { idsOf, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import type { MoneyFacts } from '../../../../domain/money/ledger/facts.ts';
import type { MoneyCause } from '../../../../domain/orders/moneyLines.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';

/** An order as the ledger reads it, in its city's time. */
export type OrderMoney = Pick<OrderRow, 'id' | 'distance' | 'money_facts'> & { time_zone: string };

/** Read afresh, as the row that a command locked may be older than its last note. */
export async function lockFacts({ db }: Work, orderIds: readonly number[]): Promise<Map<number, OrderMoney>> {
  const orders = await db
    .selectFrom('orders')
    .select(['id', 'distance', 'money_facts'])
    .select(sql<string>`(select time_zone from cities where id = city_id)`.as('time_zone'))
    .where(isAnyOf('id', orderIds))
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  return keyedById(orders);
}

export interface Note {
  order: OrderMoney;
  facts: MoneyFacts;
  cause: MoneyCause;
}

/** The only writer of an order's facts. The lines that follow are posted when the change ends, once for each order. */
export async function saveNotes(change: Change, notes: readonly Note[]): Promise<void> {
  const news = notes.filter(({ order, facts }) => !isDeepStrictEqual(order.money_facts, facts));
  if (news.length === 0) return;
  const rows = news.map(({ order, facts }) => ({ id: order.id, facts }));
  await sql`update orders set money_facts = noted.facts from jsonb_to_recordset(${json(rows)}) as noted (id int, facts jsonb)
    where orders.id = noted.id and ${isAnyOf('orders.id', idsOf(rows))}`.execute(change.db);
  for (const { order, cause } of news) change.unsettled.money.set(order.id, cause);
}

export function noteFacts(
  work: Work,
  orderId: number,
  cause: MoneyCause,
  update: (facts: MoneyFacts, order: OrderMoney) => MoneyFacts | Promise<MoneyFacts>,
): Promise<void> {
  return changing(work, async (change) => {
    const order = valueAt(await lockFacts(change, [orderId]), orderId);
    await saveNotes(change, [{ order, cause, facts: await update(order.money_facts, order) }]);
  });
}
