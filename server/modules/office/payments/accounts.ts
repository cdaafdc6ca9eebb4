import { type RawBuilder, sql } from 'kysely';
import type { Balance, CompanyAccount } from '../../../../domain/billing/accounts.ts';
import { AGES } from '../../../../domain/billing/accounts.ts';
import { range } from '../../../../domain/collections/lists.ts';
import { type Company, company } from '../../../../domain/entities/company.ts';
import { DEBIT_KINDS } from '../../../../domain/entities/payment.ts';
import { isAnyOf, untyped } from '../../../db/expressions.ts';
import { readCity } from '../../firm/network/readCity.ts';
import type { Selection } from '../../platform/records/inPieces.ts';
import { selectionOf } from '../../platform/records/inPieces.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { openCredits, openOf, openPayouts } from './allocations.ts';
import type { AccountHolder } from './books.ts';
import { isHeldBy, refusePartOfCity, todayOfRow } from './books.ts';
import { notYetBilled } from './notYetBilled.ts';

const signed = (amount: RawBuilder<unknown>): RawBuilder<number> =>
  sql`case when ${isAnyOf('kind', DEBIT_KINDS)} then ${amount} else -${amount} end`;

/** Each company that has anything open, by name. Debt is aged to today in its city. Cash that was paid out before any invoice had it is no debt. */
export async function balances(
  { db, actor, now }: Reading,
  where: { company_id?: number; city_id?: number },
): Promise<Balance[]> {
  const isWanted = sql`company_id is not null and ${inScope(actor, 'statements')}
    and ${where.company_id ? sql`company_id = ${where.company_id}` : true} and ${where.city_id ? sql`city_id = ${where.city_id}` : true}`;
  const ages = range(0, AGES.length + 1).map(
    (age) => sql`coalesce(sum(amount) filter (where age = ${sql.lit(age)}), 0)`,
  );
  const { rows } = await sql<Balance>`
    select company_id, name, currency, credit_limit, jsonb_build_array(${sql.join(ages)}) as aged,
      coalesce(sum(amount) filter (where age > 0), 0) as overdue,
      -coalesce(sum(amount) filter (where age is null), 0) as credit, sum(amount) as balance
    from (select company_id, currency, balance as amount,
          case when balance > 0 then width_bucket(${todayOfRow(now)} - coalesce(due_on, issued_on) - 1, ${[0, ...AGES]}::int[]) end as age
        from statements where balance <> 0 and ${isWanted}
      union all select company_id, currency, -unallocated, null from payments where unallocated > 0 and kind <> 'payout' and ${isWanted}) as items
    join companies on companies.id = company_id
    group by company_id, name, currency, credit_limit order by lower(name), currency`.execute(db);
  return rows;
}

/** In its city's currency, unless another is named. Refuses a reader who may not see its money. */
export async function companyAsHolder(
  reading: Reading,
  company_id: number,
  wanted?: string,
): Promise<AccountHolder & Pick<Company, 'name' | 'city_id' | 'credit_limit'>> {
  const { name, city_id, credit_limit } = await readRecord<Company>(
    reading,
    tableSource(company),
    company_id,
  );
  if (!reading.actor?.companyIds) await refusePartOfCity(reading, city_id);
  const usual = (await readCity(asSystem(reading), city_id)).currency;
  const currency = wanted ?? usual;
  return {
    company_id,
    user_id: null,
    currency,
    name,
    city_id,
    credit_limit: currency === usual ? credit_limit : null,
  };
}

export async function companyAccount(
  reading: Reading,
  company_id: number,
  wanted?: string,
): Promise<CompanyAccount> {
  const holder = await companyAsHolder(reading, company_id, wanted);
  const { name, currency, credit_limit } = holder;
  const nothing = {
    company_id,
    name,
    currency,
    credit_limit,
    aged: range(0, AGES.length + 1).map(() => 0),
    overdue: 0,
    credit: 0,
    balance: 0,
  };
  const all = await balances(asSystem(reading), { company_id });
  const { charges, cash } = await notYetBilled(reading, holder);
  const unbilled_cash = cash - openOf(await openPayouts(reading, holder));
  const held = (await openCredits(reading, holder)).filter(({ is_cash }) => is_cash);
  return {
    ...(all.find((each) => each.currency === currency) ?? nothing),
    ...{ credit_limit, unbilled: charges, unbilled_cash, cash_owed: unbilled_cash + openOf(held) },
    other_balances: all
      .filter((each) => each.currency !== currency)
      .map(({ currency, balance }) => ({ currency, balance })),
  };
}

/**
 * The latest first, each with the balance after it. A statement from before invoices counts for what was paid on it, and
 * a payout that no invoice has yet comes with the cash that it was of.
 */
export function accountEntries({ db }: Reading, holder: AccountHolder): Selection {
  const entries = sql`(select row_number() over turns as id, day, kind, is_reversal, statement_id, payment_id, numbers, amount, sum(amount) over turns as balance
    from (select issued_on as day, created_at as at, kind, false as is_reversal, id as statement_id, null::int as payment_id, number as numbers,
        case when kind = 'statement' then (select coalesce(sum(amount), 0) from allocations where to_statement_id = statements.id) else due end as amount
      from statements where ${isHeldBy(holder)}
      union all select paid_on, created_at, kind, false, null, id, statement_numbers, ${signed(sql`amount`)} from payments where ${isHeldBy(holder)}
      union all select paid_on, created_at, 'cash_held', false, null, id, null, -unallocated from payments where ${isHeldBy(holder)} and kind = 'payout' and unallocated > 0
      union all select reversed_on, reversed_at, kind, true, null, id, statement_numbers, -${signed(sql`amount`)}
      from payments where ${isHeldBy(holder)} and reversed_at is not null) as entries
    where kind <> 'statement' or amount <> 0
    window turns as (order by day, at, is_reversal, statement_id, payment_id, amount))`;
  return selectionOf(untyped(db).selectFrom(entries.as('entries')).selectAll().orderBy('id', 'desc'));
}
