import { type RawBuilder, sql } from 'kysely';
import { nth } from '../../../../domain/collections/lists.ts';
import { LONGEST_REPORT_DAYS } from '../../../../domain/reports/dashboard.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { AccountHolder } from './books.ts';
import { isHeldBy } from './books.ts';

/**
 * An array of the days before `before` that none of the holder's statements covers. They go back to the first day that
 * their city billed anyone for, as what came earlier was billed some other way.
 */
export const unstatedDays = (
  holder: AccountHolder,
  cityId: number,
  before: RawBuilder<unknown>,
): RawBuilder<unknown> =>
  sql`array(select day from (select ${before} - generate_series(1, ${sql.lit(LONGEST_REPORT_DAYS)}) as day) as days
    where day >= (select coalesce(min(first_day), '-infinity') from statements where city_id = ${cityId})
      and not exists (select from statements where ${isHeldBy(holder)} and day between first_day and last_day))`;

/** What a company's orders come to beyond what its statements hold: those since its last period began, and of days left out before. */
export async function notYetBilled(
  { db }: Reading,
  holder: AccountHolder & { city_id: number },
): Promise<{ charges: number; cash: number }> {
  const since = sql`(select max(first_day) from theirs)`;
  const orders = sql`select id, price_for_company from orders where ${isHeldBy(holder)}`;
  const { rows } = await sql<{ charges: number; cash: number }>`
    with theirs as (select * from statements where ${isHeldBy(holder)}),
      recent as (${orders} and day >= coalesce(${since}, '-infinity') union all ${orders} and day = any(${unstatedDays(holder, holder.city_id, since)})),
      stated as (select reason, amount from statement_lines where order_id in (select id from recent) and statement_id in (select id from theirs))
    select (select coalesce(sum(price_for_company), 0) from recent) - (select coalesce(sum(amount), 0) from stated where reason not in ('cash', 'credit')) as charges,
      (select coalesce(sum(amount), 0) from money_lines where kind = 'cash' and order_id in (select id from recent))
        - (select coalesce(sum(amount), 0) from stated where reason = 'cash') as cash`.execute(db);
  return nth(rows, 0);
}
