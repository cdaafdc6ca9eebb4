import { sql } from 'kysely';
import { linesStillDue, type StatedLine } from '../../../../domain/billing/orderLines.ts';
import { amountOf } from '../../../../domain/billing/statements.ts';
import type { City } from '../../../../domain/entities/city.ts';
import { type Entry, type EntryOrder, NOTHING } from '../../../../domain/margins/entries.ts';
import type { ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';
import { byOrder } from '../reports/readStories.ts';
import { entryOrderColumns, entryOrderOf } from './entryOrder.ts';

/** An order, and one driver whom it pays. */
interface LedgerRow extends EntryOrder {
  price: number;
  is_credited: boolean;
  driver_id: number | null;
  pay: number;
  /** The order's revenue is this row's. */
  is_last: boolean;
  run_id: number | null;
}

/** What its invoices and credit notes come to once all is billed. A price that fell may have taken a credit's place. */
function afterCredits(price: number, stated: readonly StatedLine[]): number {
  const rate = { tax_treatment: 'standard', tax_percent: 0 } as const;
  return amountOf(stated) + amountOf(linesStillDue([{ reason: 'delivery', amount: price }], stated, rate));
}

async function statedPrices({ db }: Reading, ids: number[]): Promise<(id: number) => StatedLine[]> {
  if (ids.length === 0) return () => [];
  const { rows } = await sql<StatedLine & { order_id: number }>`
    select order_id, reason, amount, statements.number, bills_again, statements.tax_treatment, statements.tax_percent
    from statement_lines as line join statements on statements.id = statement_id
    where ${isAnyOf('order_id', ids)} and party = 'company' and reason <> 'cash' order by line.id`.execute(
    db,
  );
  return byOrder(rows);
}

/** The day's orders that have ended, as statements have them. Revenue goes to the driver who had the order last. */
export async function ledgerEntries(
  reading: Reading,
  city: City,
  day: string,
  companyId?: number,
): Promise<Entry[]> {
  const last = sql`coalesce(orders.user_id, (money_facts #>> '{attempts,-1,driver_id}')::int)`;
  const { rows } = await sql<LedgerRow>`
    select ${entryOrderColumns(city.time_zone)}, coalesce(price_for_company, 0) as price, paid.driver_id, paid.pay,
      paid.driver_id is not distinct from ${last} as is_last,
      (select true from statement_lines where order_id = orders.id and reason = 'credit' limit 1) as is_credited,
      coalesce(case when paid.driver_id = orders.user_id then orders.run_id end,
        (select run_id from stops where order_id = orders.id and (select user_id from runs where id = run_id) = paid.driver_id
          order by stops.id desc limit 1)) as run_id
    from orders cross join lateral (
      select driver_id, sum(amount)::int as pay from (
        select user_id as driver_id, amount from money_lines where order_id = orders.id and kind = 'pay'
        union all select ${last}, 0) as lines group by driver_id) as paid
    where day = ${day} and city_id = ${city.id} and currency = ${city.currency} and ended_at is not null
      ${companyId ? sql`and company_id = ${companyId}` : sql``}`.execute(reading.db);
  const stated = await statedPrices(
    reading,
    rows.filter(({ is_credited }) => is_credited).map(({ order_id }) => order_id),
  );
  return rows
    .filter(({ is_last, pay }) => is_last || pay !== 0)
    .map((order) => {
      const { company_id, driver_id, run_id, pay, price } = order;
      const earned = order.is_credited ? afterCredits(price, stated(order.order_id)) : price;
      return {
        kind: 'order',
        order: entryOrderOf(order),
        company_id,
        driver_id,
        run_id,
        day,
        revenue: order.is_last ? earned : 0,
        pay,
        vehicle: 0,
      };
    });
}

/** Sums that were credited for no one order. Each is on its invoice's last day. */
export async function looseCredits(
  { db }: Reading,
  city: City,
  { from, to }: ReportFilter,
): Promise<Entry[]> {
  const { rows } = await sql<{ company_id: number; day: string; revenue: number }>`
    select company_id, day, sum(amount) as revenue from statement_lines join statements on statements.id = statement_id
    where reason = 'credit' and order_id is null and day between ${from} and ${to}
      and city_id = ${city.id} and currency = ${city.currency} group by company_id, day`.execute(db);
  return rows.map((row) => ({
    ...NOTHING,
    ...row,
    kind: 'credit',
    order: null,
    driver_id: null,
    run_id: null,
  }));
}
