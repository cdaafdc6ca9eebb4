import { type Insertable, sql } from 'kysely';
import type { MoneyLine } from '../../../../domain/orders/moneyLines.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Database } from '../../../db/tables.ts';
import type { Work } from '../../platform/work/work.ts';

export type NewMoneyLine = Pick<MoneyLine, 'kind' | 'reason' | 'amount'> &
  Partial<Pick<MoneyLine, 'job_id' | 'user_id' | 'note'>>;

const PARTIES = { charge: 'company', pay: 'driver', cash: 'customer' } as const;

export const totalOf = (lines: readonly NewMoneyLine[], kind: MoneyLine['kind']): number =>
  lines.reduce((total, line) => total + (line.kind === kind ? line.amount : 0), 0);

export function moneyRows(
  work: Work,
  order: Pick<OrderRow, 'id' | 'currency'>,
  lines: readonly NewMoneyLine[],
): Insertable<Database['money_lines']>[] {
  const stamp = { order_id: order.id, currency: order.currency, created_at: work.now };
  return lines
    .filter((line) => line.amount !== 0)
    .map((line) => ({ ...line, ...stamp, party: PARTIES[line.kind] }));
}

/** Lines are never edited. The order's two prices are kept as their sums. */
export async function addMoneyLines(
  work: Work,
  order: Pick<OrderRow, 'id' | 'currency'>,
  lines: readonly NewMoneyLine[],
): Promise<void> {
  const rows = moneyRows(work, order, lines);
  if (rows.length === 0) return;

  await work.db.insertInto('money_lines').values(rows).execute();
  await work.db
    .updateTable('orders')
    .set({
      price_for_company: sql`price_for_company + ${totalOf(lines, 'charge')}`,
      price_for_driver: sql`price_for_driver + ${totalOf(lines, 'pay')}`,
    })
    .where('id', '=', order.id)
    .execute();
}
