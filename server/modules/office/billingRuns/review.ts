import { sql } from 'kysely';
import type { Review, ReviewRow, RunWarning } from '../../../../domain/billing/runs.ts';
import { amountOf } from '../../../../domain/billing/statements.ts';
import { groupBy, idsOf, sum } from '../../../../domain/collections/lists.ts';
import { hasMail } from '../../platform/mail/mailer.ts';
import { isPrintable } from '../../platform/pdf/pdf.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { isHeldBy } from '../payments/books.ts';
import { unstatedDays } from '../payments/notYetBilled.ts';
import type { BilledOrder } from '../statements/billedOrders.ts';
import type { StatementDraft } from '../statements/draftStatement.ts';
import { draftStatement } from '../statements/draftStatement.ts';
import { emptyRuns, holderColumn } from '../statements/terms.ts';
import type { RunTerms } from './parties.ts';
import { hasSomethingDue, partiesOf } from './parties.ts';

const IDS_SHOWN = 100;
const SENDER = ['firm_name', 'firm_address', 'firm_tax_id', 'firm_bank_details', 'tax_percent'] as const;

type CashOut = {
  order_id: number;
  user_id: number;
  company_id: number;
  currency: string;
  amount: number;
  short: number;
};

/** The period's cash that was taken on days which its driver has not made up, by a driver who is short in all. */
async function cashNotHandedIn({ db }: Reading, { from, to }: RunTerms): Promise<CashOut[]> {
  const { rows } = await sql<CashOut>`
    with moves as (select user_id, currency, day, amount from money_lines where kind = 'cash' and user_id is not null and day <= ${to}
        union all select user_id, currency, day, -amount from cash_handins),
      days as (select user_id, currency, day, sum(amount) as on_day, sum(sum(amount)) over (partition by user_id, currency) as short from moves group by 1, 2, 3)
    select order_id, line.user_id, company_id, line.currency, amount, short
    from days join money_lines as line using (user_id, currency, day) join orders on orders.id = order_id
    where kind = 'cash' and days.day between ${from} and ${to} and on_day > 0 and short > 0`.execute(db);
  return rows;
}

/** Work from before the period that no statement or run has covered. */
async function earlierOrders(
  { db }: Reading,
  { party, from, city_id }: RunTerms,
  { head }: StatementDraft,
): Promise<number[]> {
  const price = party === 'company' ? 'price_for_company' : 'price_for_driver';
  const runs = emptyRuns({ party, party_id: head.company_id ?? head.user_id ?? 0, currency: head.currency });
  const { rows } = await sql<{ id: number }>`select id from orders
    where ${isHeldBy(head)} and ${sql.ref(price)} <> 0 and ended_at is not null and day = any(${unstatedDays(head, city_id, sql`${from}::date`)})
      and not exists (select from ${runs} as run where day between first_day and last_day)`.execute(db);
  return idsOf(rows);
}

const about = (kind: RunWarning['kind'], ids: number[], count = ids.length): RunWarning[] =>
  count > 0 ? [{ kind, count, order_ids: ids.slice(0, IDS_SHOWN) }] : [];

function orderWarnings({ orders, lines, estimatedIds }: StatementDraft): RunWarning[] {
  const idsWhere = (has: (order: BilledOrder) => boolean): number[] =>
    orders.filter(has).map(({ order_id }) => order_id);
  const byDistance = new Set(
    lines.filter(({ reason }) => reason === 'distance').map(({ order_id }) => order_id),
  );
  const isHourly = lines.some(({ seconds, amount }) => seconds !== 0 && amount !== 0);
  return [
    ...about('awaits_roads', estimatedIds),
    ...about('unpriced', isHourly ? [] : idsWhere(({ is_unpriced }) => is_unpriced)),
    ...about(
      'estimated',
      idsWhere(({ order_id, distance_estimated }) => distance_estimated && byDistance.has(order_id)),
    ),
    ...about(
      'unfinished',
      idsWhere(({ has_ended }) => !has_ended),
    ),
  ];
}

/** No more is out than each driver is short by. */
const cashWarning = (cash: readonly CashOut[]): RunWarning[] =>
  about(
    'cash_out',
    [...new Set(cash.map(({ order_id }) => order_id))],
    sum(
      [...groupBy(cash, ({ user_id }) => user_id).values()].map((lines) =>
        Math.min(amountOf(lines), lines[0].short),
      ),
    ),
  );

/** Each company or driver that a run would issue a statement to, or that needs a look first. */
export async function reviewRun(reading: Reading, terms: RunTerms): Promise<Review> {
  const parties = await partiesOf(reading, terms);
  const settings = await settingsFor(reading, terms);
  const can_mail = await hasMail(reading);
  const cashOut = groupBy(
    await cashNotHandedIn(reading, terms),
    (line) => `${line[holderColumn(terms.party)]} ${line.currency}`,
  );
  const rows: ReviewRow[] = [];
  for (const { party_id, currency } of parties) {
    const draft = await draftStatement(asSystem(reading), { ...terms, party_id, currency });
    const { name, order_count, net, tax, cash, due } = draft.head;
    const { lacks, email } = draft.recipient;
    const is_due = await hasSomethingDue(reading, draft);
    const warnings = [
      ...orderWarnings(draft),
      ...cashWarning(cashOut.get(`${party_id} ${currency}`) ?? []),
      ...about('earlier', await earlierOrders(reading, terms, draft)),
      ...(is_due && lacks ? about(lacks, [], 1) : []),
      ...(is_due && !isPrintable(`${name} ${draft.head.address}`) ? about('unprintable', [], 1) : []),
      ...(is_due && can_mail && !email ? about('no_email', [], 1) : []),
    ];
    if (is_due || warnings.length > 0)
      rows.push({ party_id, currency, name, order_count, net, tax, cash, due, is_due, warnings });
  }
  const given = { ...settings, tax_percent: terms.tax_percent ?? settings.tax_percent };
  return { rows, can_mail, missing: SENDER.filter((code) => (given[code] ?? null) === null) };
}
