import { type RawBuilder, sql } from 'kysely';
import * as z from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { type Company, company } from '../../../../domain/entities/company.ts';
import { currency, day, id } from '../../../../domain/entities/fields.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import { hourlyPay, planOn } from '../../../../domain/money/payPlans.ts';
import {
  PARTIES,
  type StatementHead,
  type StatementLine,
  totalsOf,
} from '../../../../domain/reports/statements.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { clockedSecondsOnDay } from '../../firm/shifts/hours.ts';
import { hasDriven } from '../../firm/users/hasDriven.ts';
import { payPlansOf } from '../../lifecycle/money/payPlans.ts';
import { seesWholeCity } from '../../platform/records/areaConditions.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { asSystem, type Reading } from '../../platform/work/work.ts';
import { cityOf, refuseBadPeriod } from '../reports/filter.ts';
import { byOrder, linesOf } from '../reports/readStories.ts';

export const statementInput = z.object({
  party: z.enum(PARTIES),
  party_id: id(),
  from: day(),
  to: day(),
  tax_percent: z.coerce.number().min(0).max(100).optional(),
  currency: currency().optional(),
});
export type StatementInput = z.output<typeof statementInput>;

type Terms = StatementInput & { currency: string; zone: string };
type Billed = Pick<StatementLine, 'day'> & {
  order_id: number;
  has_ended: boolean;
};

/** What names a line's order is copied in the store, when the statement is issued. */
type DraftLine = Omit<StatementLine, 'number' | 'external_id' | 'reference' | 'metadata'>;

export interface StatementDraft {
  head: StatementHead;
  lines: DraftLine[];
  handInIds: number[];
  unfinished: number;
  /** Its orders whose prices still wait for the router. */
  estimatedIds: number[];
}

const ORDERS_A_QUERY = 500;
/** A month of 3,000 a day, for one merchant. */
const MOST_ORDERS_STATED = 100_000;

const earlierStatements = ({ party, party_id, currency }: Terms): RawBuilder<unknown> =>
  sql`(select * from statements where ${sql.ref(party === 'company' ? 'company_id' : 'user_id')} = ${party_id} and currency = ${currency})`;

async function partyOf(
  reading: Reading,
  { party, party_id }: StatementInput,
): Promise<Pick<StatementHead, 'name' | 'address' | 'city_id' | 'company_id' | 'user_id'>> {
  if (party === 'company') {
    const { name, city_id, address_line_1, address_line_2, postal_code } = await readRecord<Company>(
      reading,
      tableSource(company),
      party_id,
    );
    const address = [address_line_1, address_line_2, postal_code].filter(Boolean).join(', ');
    return { name, address, city_id, company_id: party_id, user_id: null };
  }
  const driver = await readRecord<User>(reading, tableSource(user), party_id);
  if (!(await hasDriven(reading, party_id))) throw invalid({ party_id: 'not_a_driver' });
  const city_id =
    driver.city_id ??
    (await reading.db.selectFrom('cities').select('id').orderBy('id').executeTakeFirst())?.id ??
    0;
  return {
    name: `${driver.first_name} ${driver.last_name}`,
    address: null,
    city_id,
    company_id: null,
    user_id: party_id,
  };
}

/** The period's orders, and those of periods already stated that have changed since the last statement. */
async function ordersFor({ db }: Reading, terms: Terms): Promise<Billed[]> {
  const { party, party_id, from, to } = terms;
  const wasStated = sql`exists (select from statement_lines where order_id = orders.id and statement_id in (select id from earlier))`;
  const isTheirs =
    party === 'company'
      ? sql`company_id = ${party_id}`
      : sql`(user_id = ${party_id} or exists (select from money_lines where order_id = orders.id and user_id = ${party_id})
          or ${wasStated})`;
  const chosen = (condition: RawBuilder<unknown>): RawBuilder<unknown> => sql`
    select id as order_id, day, ended_at is not null as has_ended
    from orders where ${condition} and currency = ${terms.currency} and ${isTheirs}`;
  // The hour's margin is for a change that was under way while that statement was issued.
  const changed = sql`id = any(array(
    select order_id from order_facts where counted_at >= (select max(created_at) - interval '1 hour' from earlier)
    union select order_id from report_queue))`;
  const inPeriod = chosen(sql`day between ${from} and ${to}`);
  const beyond = sql`select 1 from (${inPeriod}) as billed offset ${sql.lit(MOST_ORDERS_STATED)} limit 1`;
  if ((await sql`with earlier as ${earlierStatements(terms)} ${beyond}`.execute(db)).rows.length > 0)
    throw invalid({ to: ['too_many_orders', { limit: MOST_ORDERS_STATED }] });

  const { rows } = await sql<Billed>`
    with earlier as ${earlierStatements(terms)}
    ${inPeriod} union all
    ${chosen(sql`day not between ${from} and ${to} and ${changed}
      and (exists (select from earlier where day between first_day and last_day) or ${wasStated})`)}
    order by day, order_id`.execute(db);
  return rows;
}

/** For each order and reason, what is owed now less what earlier statements hold. So nothing is billed twice. */
async function orderLines(reading: Reading, terms: Terms, orders: Billed[]): Promise<DraftLine[]> {
  const ids = orders.map(({ order_id }) => order_id);
  const isCompany = terms.party === 'company';
  const owed = byOrder(
    (await linesOf(reading, ids)).filter((line) =>
      isCompany ? line.kind !== 'pay' : line.user_id === terms.party_id,
    ),
  );
  const { rows } = await sql<StatementLine>`select order_id, reason, amount from statement_lines
    where ${isAnyOf('order_id', ids)} and statement_id in (select id from ${earlierStatements(terms)} as earlier)`.execute(
    reading.db,
  );
  const stated = byOrder(rows);

  return orders.flatMap(({ has_ended: _, ...order }) => {
    const amounts = new Map<string, number>();
    const add = (reason: string, amount: number): unknown =>
      amounts.set(reason, (amounts.get(reason) ?? 0) + amount);
    for (const { kind, reason, amount } of owed(order.order_id))
      add(kind === 'cash' ? 'cash' : reason, amount);
    for (const { reason, amount } of stated(order.order_id)) add(reason, -amount);
    const is_correction = stated(order.order_id).length > 0;
    return [...amounts]
      .filter(([, amount]) => amount !== 0)
      .map(([reason, amount]) => ({ ...order, reason, amount, seconds: 0, is_correction }));
  });
}

async function stillEstimated({ db }: Reading, orders: readonly Billed[]): Promise<number[]> {
  const billed = new Set(orders.map(({ order_id }) => order_id));
  const estimated = await db.selectFrom('estimated_prices').select('order_id').distinct().execute();
  return estimated.map(({ order_id }) => order_id).filter((id) => billed.has(id));
}

/** The same as `orderLines`, for each day's clocked time. */
async function hourLines(reading: Reading, terms: Terms): Promise<DraftLine[]> {
  const { party_id, from, to, zone } = terms;
  const { rows } = await sql<{ day: string; clocked: number; stated: number | null; paid: number | null }>`
    with earlier as ${earlierStatements(terms)},
      periods as (select first_day, last_day from earlier union select ${from}::date, ${to}::date),
      days as (select distinct first_day + generate_series(0, last_day - first_day) as day from periods),
      stated as (select day, sum(seconds) as stated, sum(amount) as paid from statement_lines
        where order_id is null and statement_id in (select id from earlier) group by day)
    select day, stated, paid, ${clockedSecondsOnDay(party_id, zone, reading.now)} as clocked
    from days left join stated using (day) order by day`.execute(reading.db);
  const plans = (await payPlansOf(reading, [party_id]))(party_id);
  return rows
    .map(({ day, clocked, stated, paid }) => {
      const [plan, seconds] = [planOn(plans, day), clocked - (stated ?? 0)];
      // Only a plan with a start date can have changed the rate of a day that was stated.
      const amount = plan.starts_on ? hourlyPay(plan, clocked) - (paid ?? 0) : hourlyPay(plan, seconds);
      return { order_id: null, day, reason: 'hours', seconds, amount, is_correction: stated !== null };
    })
    .filter(({ seconds, amount }) => seconds !== 0 || amount !== 0);
}

/** Those that no statement shows yet, of this period or of one that was stated before they came. */
async function handInsFor({ db }: Reading, terms: Terms): Promise<{ id: number; amount: number }[]> {
  const { party_id, from, to } = terms;
  const wasStated = sql`exists (select from ${earlierStatements(terms)} as earlier where day between first_day and last_day)`;
  return db
    .selectFrom('cash_handins')
    .select(['id', 'amount'])
    .where((row) => row.and({ user_id: party_id, currency: terms.currency }))
    .where('statement_id', 'is', null)
    .where(sql<boolean>`(day between ${from} and ${to} or ${wasStated})`)
    .execute();
}

/** What a statement for this period would hold if it were issued now. */
export async function draftStatement(reading: Reading, input: StatementInput): Promise<StatementDraft> {
  refuseBadPeriod(input);
  const { party, from, to } = input;
  const whose = await partyOf(reading, input);
  const city = await cityOf(asSystem(reading), whose.city_id);
  const terms = { ...input, currency: input.currency ?? city.currency, zone: city.time_zone };
  const { rows } = await sql<{ is_seen: boolean; last_tax: number | null }>`
    select ${seesWholeCity(reading.actor, city.id)} as is_seen,
      (select tax_percent from statements where party = ${party} and city_id = ${city.id}
        order by coalesce(company_id, user_id) = ${input.party_id} desc, id desc limit 1) as last_tax`.execute(
    reading.db,
  );
  const [facts] = rows;
  // A statement covers a whole city, so it is closed to someone who has only some of its areas.
  if (!facts?.is_seen) throw conflict('statement_needs_city');

  const orders = await ordersFor(reading, terms);
  const ended = orders.filter(({ has_ended }) => has_ended);
  const unfinished = orders.length - ended.length;
  const estimatedIds = await stillEstimated(reading, ended);
  const lines = party === 'driver' ? await hourLines(reading, terms) : [];
  while (ended.length > 0) lines.push(...(await orderLines(reading, terms, ended.splice(0, ORDERS_A_QUERY))));

  const handIns = party === 'driver' ? await handInsFor(reading, terms) : [];
  const tax_percent = input.tax_percent ?? facts.last_tax ?? 0;
  const period = {
    first_day: from,
    last_day: to,
    currency: terms.currency,
    tax_percent,
    handed_in: handIns.reduce((sum, { amount }) => sum + amount, 0),
  };
  const head = { party, ...whose, ...period, ...totalsOf(party, lines, tax_percent) };
  return { head, lines, handInIds: idsOf(handIns), unfinished, estimatedIds };
}
