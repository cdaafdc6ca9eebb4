import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { postMoney } from './money.ts';

/**
 * An amount is all that its holder took at the stop, whoever enters it and on whichever attempt. Money lines are
 * never edited, so a corrected amount is a line for the difference.
 */
export async function bookCash(
  work: Work,
  order: OrderRow,
  job: Job,
  holder: number | null,
  amount: number,
): Promise<void> {
  const lines = await work.db
    .selectFrom('money_lines')
    .select(['amount', 'user_id'])
    .where((row) => row.and({ order_id: order.id, job_id: job.id, kind: 'cash' }))
    .execute();
  const booked = lines.reduce((sum, line) => sum + (line.user_id === holder ? line.amount : 0), 0);
  await postMoney(work, [
    {
      order,
      lines: [
        { kind: 'cash', reason: 'collected', amount: amount - booked, job_id: job.id, user_id: holder },
      ],
    },
  ]);
}
