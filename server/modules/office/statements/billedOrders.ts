import { type RawBuilder, sql } from 'kysely';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { Terms } from './terms.ts';
import { allStatements, coveredPeriods, earlierStatements, emptyRuns } from './terms.ts';

export interface BilledOrder {
  order_id: number;
  day: string;
  has_ended: boolean;
  /** It was carried for nothing, and nobody typed that. */
  is_unpriced: boolean;
  distance_estimated: boolean;
  /** What its sender was charged on the booking page, or else its service's own. */
  tax_percent: number | null;
  is_prepaid: boolean;
}

/** A month of 3,000 a day, for one merchant. */
const MOST_ORDERS_STATED = 100_000;

const STATED = sql`select order_id from statement_lines where statement_id in (select id from earlier)`;

/** A condition on `orders`, in a query that has `earlier`. */
const isTheirs = ({ party, party_id }: Terms): RawBuilder<unknown> =>
  party === 'company'
    ? sql`company_id = ${party_id}`
    : sql`id in (select id from orders where user_id = ${party_id}
        union select order_id from money_lines where user_id = ${party_id} union ${STATED})`;

/** Since the last statement. The hour's margin is for a change that was under way while it was issued. */
function hasChanged(terms: Terms): RawBuilder<unknown> {
  const counted = sql`select order_id from order_facts where counted_at >= (select max(created_at) - interval '1 hour' from earlier)`;
  if (terms.party === 'driver') return sql`id in (${counted} union select order_id from report_queue)`;
  return sql`id = any(array(${counted} and company_id = ${terms.party_id}
    union select order_id from report_queue
    union select order_id from statement_lines where statement_id in (
      select id from ${allStatements(terms)} as theirs where bills_again and id > (select max(id) from earlier))))`;
}

/** Those of the runs that have issued nothing since the last statement. */
const daysPassedOver = (terms: Terms): RawBuilder<unknown> =>
  sql`array(select distinct first_day + generate_series(0, last_day - first_day) from ${emptyRuns(terms)} as run
    where created_at >= (select coalesce(max(created_at) - interval '1 hour', '-infinity') from earlier))`;

/** The period's orders, and those of periods already covered that the last statement may not hold. */
export async function billedOrders({ db }: Reading, terms: Terms): Promise<BilledOrder[]> {
  const { party, from, to } = terms;
  const [price, typed] =
    party === 'company' ? ['price_for_company', 'agreed_price'] : ['price_for_driver', 'agreed_pay'];
  const chosen = (condition: RawBuilder<unknown>): RawBuilder<unknown> => sql`
    select id as order_id, day, ended_at is not null as has_ended, distance_estimated,
      case when status = 'delivery_done' and coalesce(${sql.ref(price)}, 0) = 0
        then not jsonb_path_exists(coalesce(money_facts, '{}'), ${sql.lit(`$.**.${typed}`)}) else false end as is_unpriced,
      coalesce((select tax_percent from public_bookings where order_id = orders.id),
        (select tax_percent from services where id = service_id)) as tax_percent,
      money_facts -> 'is_prepaid' is not null as is_prepaid
    from orders where ${condition} and currency = ${terms.currency} and ${isTheirs(terms)}`;
  const earlier = sql`with earlier as ${earlierStatements(terms)}`;
  const { rows: own } = await sql<BilledOrder>`${earlier} ${chosen(sql`day between ${from} and ${to}`)}
    limit ${sql.lit(MOST_ORDERS_STATED + 1)}`.execute(db);
  if (own.length > MOST_ORDERS_STATED)
    throw invalid({ to: ['too_many_orders', { limit: MOST_ORDERS_STATED }] });

  const wasCovered = sql`(exists (select from ${coveredPeriods(terms)} as covered where day between first_day and last_day)
    or exists (${STATED} and order_id = orders.id))`;
  const { rows: others } = await sql<BilledOrder>`${earlier}
    ${chosen(sql`exists (select from earlier) and day not between ${from} and ${to} and ${hasChanged(terms)} and ${wasCovered}`)}
    union ${chosen(sql`day not between ${from} and ${to} and day = any(${daysPassedOver(terms)})`)}`.execute(
    db,
  );
  return [...own, ...others].sort((a, b) =>
    a.day === b.day ? a.order_id - b.order_id : a.day < b.day ? -1 : 1,
  );
}
