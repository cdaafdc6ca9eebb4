import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { MoneyLine } from '../../../../domain/orders/moneyLines.ts';
import { insertRows, isAnyOf, json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';

export type NewMoneyLine = Pick<MoneyLine, 'kind' | 'reason' | 'amount'> &
  Partial<Pick<MoneyLine, 'job_id' | 'user_id' | 'note'>>;

const PARTIES = { charge: 'company', pay: 'driver', cash: 'customer' } as const;

export const totalOf = (lines: readonly NewMoneyLine[], kind: MoneyLine['kind']): number =>
  lines.reduce((total, line) => total + (line.kind === kind ? line.amount : 0), 0);

export interface Posting {
  order: Pick<OrderRow, 'id' | 'currency'>;
  lines: readonly NewMoneyLine[];
}

/** For new orders, whose prices hold these lines from the start. Gives whether there were any. */
export async function insertMoneyLines({ db, now }: Work, postings: readonly Posting[]): Promise<boolean> {
  const rows = postings.flatMap(({ order, lines }) =>
    lines
      .filter(({ amount }) => amount !== 0)
      .map((line) => ({
        ...line,
        order_id: order.id,
        currency: order.currency,
        party: PARTIES[line.kind],
        created_at: now,
      })),
  );
  if (rows.length > 0) await insertRows('money_lines', rows).execute(db);
  return rows.length > 0;
}

/** Lines are never edited. Each order's two prices are kept as their sums. */
export async function postMoney(work: Work, postings: readonly Posting[]): Promise<void> {
  if (!(await insertMoneyLines(work, postings))) return;
  const sums = postings.map(({ order, lines }) => ({
    id: order.id,
    charge: totalOf(lines, 'charge'),
    pay: totalOf(lines, 'pay'),
  }));
  await sql`
    update orders set price_for_company = price_for_company + charge, price_for_driver = price_for_driver + pay
    from jsonb_to_recordset(${json(sums)}) as posted (id int, charge int, pay int)
    where orders.id = posted.id and ${isAnyOf('orders.id', idsOf(sums))}`.execute(work.db);
}
