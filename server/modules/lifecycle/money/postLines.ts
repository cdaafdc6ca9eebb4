import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { DueLine } from '../../../../domain/money/ledger/dueLines.ts';
import { totalOf } from '../../../../domain/money/ledger/dueLines.ts';
import type { MoneyCause } from '../../../../domain/orders/moneyLines.ts';
import { isAnyOf, json, rowsLike } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';

const PARTIES = { charge: 'company', pay: 'driver', cash: 'customer' } as const;

export interface Posting {
  order: Pick<OrderRow, 'id' | 'currency'>;
  cause: MoneyCause;
  lines: readonly DueLine[];
}

/** A line that names no visit is for the drop-off. */
function insertLines({ now }: Work, postings: readonly Posting[]): RawBuilder<unknown> {
  const rows = postings.flatMap(({ order, cause, lines }) =>
    lines.map((line) => ({
      ...line,
      order_id: order.id,
      currency: order.currency,
      party: PARTIES[line.kind],
      cause,
    })),
  );
  return sql`
    insert into money_lines (order_id, job_id, kind, party, user_id, day, reason, note, amount, currency, cause, created_at)
    select order_id, coalesce(job_id, (select id from jobs where order_id = line.order_id and main and kind = 'delivery')),
      kind, party, user_id, day, reason, note, amount, currency, cause, ${now}
    from ${rowsLike('money_lines', rows)} as line`;
}

/** For new orders, whose prices hold these lines from the start. */
export async function postFirstLines(work: Work, postings: readonly Posting[]): Promise<void> {
  if (postings.some(({ lines }) => lines.length > 0)) await insertLines(work, postings).execute(work.db);
}

/** Lines are never edited. Each order's two prices are kept as their sums. */
export async function postLines(work: Work, postings: readonly Posting[]): Promise<void> {
  const sums = postings.map(({ order, lines }) => ({
    id: order.id,
    charge: totalOf(lines, 'charge'),
    pay: totalOf(lines, 'pay'),
  }));
  await sql`
    with added as (${insertLines(work, postings)})
    update orders set price_for_company = price_for_company + charge, price_for_driver = price_for_driver + pay
    from jsonb_to_recordset(${json(sums)}) as posted (id int, charge int, pay int)
    where orders.id = posted.id and ${isAnyOf('orders.id', idsOf(sums))}`.execute(work.db);
  for (const { id } of sums) work.announce('orders', id);
}
