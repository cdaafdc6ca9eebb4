import { sql } from 'kysely';
import type { StatedLine } from '../../../../domain/billing/orderLines.ts';
import { linesStillDue } from '../../../../domain/billing/orderLines.ts';
import type { DraftLine, Party, StatementHead } from '../../../../domain/billing/statements.ts';
import { amountOf, isPrice, totalsOf } from '../../../../domain/billing/statements.ts';
import type { TaxRate, TaxRow } from '../../../../domain/billing/tax.ts';
import { taxRowsOf } from '../../../../domain/billing/tax.ts';
import { chunksOf, idsOf } from '../../../../domain/collections/lists.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { openOf, openPayouts } from '../payments/allocations.ts';
import { refusePartOfCity } from '../payments/books.ts';
import { notYetBilled } from '../payments/notYetBilled.ts';
import { refuseBadPeriod } from '../reports/filter.ts';
import { byOrder, linesOf } from '../reports/readStories.ts';
import type { BilledOrder } from './billedOrders.ts';
import { billedOrders } from './billedOrders.ts';
import { handInsFor, hourLines } from './driverLines.ts';
import type { Recipient } from './recipient.ts';
import { recipientOf } from './recipient.ts';
import { creditsTakenBack } from './standingLines.ts';
import { LINE_RATE } from './storedLines.ts';
import type { StatementInput, Terms } from './terms.ts';
import { allStatements, holderColumn } from './terms.ts';

export interface StatementDraft {
  head: StatementHead;
  recipient: Recipient;
  lines: DraftLine[];
  handInIds: number[];
  orders: BilledOrder[];
  /** Its orders whose prices still wait for the router. */
  estimatedIds: number[];
}

const ORDERS_A_QUERY = 500;

async function orderLines(reading: Reading, terms: Terms, orders: BilledOrder[]): Promise<DraftLine[]> {
  const ids = orders.map(({ order_id }) => order_id);
  const isCompany = terms.party === 'company';
  const owed = byOrder(
    (await linesOf(reading, ids))
      .filter((line) => (isCompany ? line.kind !== 'pay' : line.user_id === terms.party_id))
      .map((line) => ({ ...line, reason: line.kind === 'cash' ? 'cash' : line.reason })),
  );
  const { rows } = await sql<StatedLine & { order_id: number }>`
    select order_id, reason, amount, statements.number, bills_again and corrects is null as bills_again, ${LINE_RATE}
    from statement_lines as line join ${allStatements(terms)} as statements on statements.id = statement_id
    where ${isAnyOf('order_id', ids)} order by line.id`.execute(reading.db);
  const stated = byOrder(rows);
  const isTaxedByService = isCompany && terms.rate.tax_treatment === 'standard';
  return orders.flatMap(({ order_id, day, tax_percent }) => {
    const rate = isTaxedByService && tax_percent !== null ? { ...terms.rate, tax_percent } : terms.rate;
    return linesStillDue(owed(order_id), stated(order_id), rate).map((line) => ({ ...line, order_id, day }));
  });
}

async function stillEstimated({ db }: Reading, orders: readonly BilledOrder[]): Promise<number[]> {
  const billed = new Set(orders.map(({ order_id }) => order_id));
  const estimated = await db.selectFrom('estimated_prices').select('order_id').distinct().execute();
  return estimated.map(({ order_id }) => order_id).filter((id) => billed.has(id));
}

/** The booking page's invoice comes to what its senders paid, to the penny. */
function taxesOf(party: Party, lines: readonly DraftLine[], orders: readonly BilledOrder[]): TaxRow[] {
  const prepaid = party === 'company' ? orders.filter(({ is_prepaid }) => is_prepaid) : [];
  const sales = new Set<number | null>(prepaid.map(({ order_id }) => order_id));
  return taxRowsOf(lines.filter(isPrice), ({ order_id }) => (sales.has(order_id) ? order_id : null));
}

type Taxed = Pick<StatementInput, 'party' | 'party_id' | 'tax_percent'>;

/** The party's last. A company with none takes the city's last, but one driver's tax says nothing of another's. */
async function lastTaxPercent({ db }: Reading, { party, party_id }: Taxed, cityId: number): Promise<number> {
  const taxed = db
    .selectFrom('statements')
    .select('tax_percent')
    .where('credited_id', 'is', null)
    .where('tax_treatment', '=', 'standard')
    .orderBy('id', 'desc')
    .limit(1);
  const last =
    (await taxed.where(holderColumn(party), '=', party_id).executeTakeFirst()) ??
    (party === 'company'
      ? await taxed.where((row) => row.and({ party, city_id: cityId })).executeTakeFirst()
      : undefined);
  return last?.tax_percent ?? 0;
}

export async function usualRate(
  reading: Reading,
  input: Taxed,
  { city_id, tax_treatment }: Pick<Recipient['head'], 'city_id' | 'tax_treatment'>,
  settings: Settings,
): Promise<TaxRate> {
  if (tax_treatment !== 'standard') return { tax_treatment, tax_percent: 0 };
  const chosen = input.tax_percent ?? (input.party === 'company' ? settings.tax_percent : null);
  return { tax_treatment, tax_percent: chosen ?? (await lastTaxPercent(reading, input, city_id)) };
}

/**
 * Cash comes off the total, but for what is to be paid out to the company, or has been already. What was paid out beyond
 * all of its cash, as when that was corrected afterwards, is asked back.
 */
export async function withCashHeld(
  reading: Reading,
  { head, recipient }: Pick<StatementDraft, 'head' | 'recipient'>,
): Promise<StatementHead> {
  if (head.party !== 'company') return head;
  const paidOut = openOf(await openPayouts(reading, head));
  const forLater =
    paidOut > head.cash && paidOut > 0
      ? Math.max(0, (await notYetBilled(reading, head)).cash - head.cash)
      : paidOut;
  const cash_held = Math.max(
    0,
    recipient.paysOutCash ? head.cash : Math.min(head.cash, paidOut),
    paidOut - forLater,
  );
  return { ...head, cash_held, due: head.total - head.cash + cash_held };
}

/** What a statement for this period would hold if it were issued now. */
export async function draftStatement(reading: Reading, input: StatementInput): Promise<StatementDraft> {
  refuseBadPeriod(input);
  const { party, from, to } = input;
  const recipient = await recipientOf(reading, party, input.party_id);
  const city = await readCity(asSystem(reading), recipient.head.city_id);
  await refusePartOfCity(reading, city.id);
  const settings = await settingsFor(reading, { city_id: city.id });
  const rate = await usualRate(reading, input, recipient.head, settings);
  const terms = { ...input, currency: input.currency ?? city.currency, zone: city.time_zone, rate };

  const orders = await billedOrders(reading, terms);
  const ended = orders.filter(({ has_ended }) => has_ended);
  // An hourly rate is in the driver's own city's currency.
  const lines = party === 'driver' && terms.currency === city.currency ? await hourLines(reading, terms) : [];
  for (const some of chunksOf(ended, ORDERS_A_QUERY)) lines.push(...(await orderLines(reading, terms, some)));
  if (party === 'company') lines.push(...(await creditsTakenBack(reading, lines)));

  const handIns = party === 'driver' ? await handInsFor(reading, terms) : [];
  const period = { first_day: from, last_day: to, currency: terms.currency, handed_in: amountOf(handIns) };
  const language = recipient.head.language ?? settings.language;
  const head = {
    party,
    ...recipient.head,
    language,
    ...rate,
    ...period,
    ...totalsOf(party, lines, taxesOf(party, lines, orders)),
  };
  return {
    head: await withCashHeld(reading, { head, recipient }),
    ...{ recipient, lines, orders, handInIds: idsOf(handIns) },
    estimatedIds: await stillEstimated(reading, ended),
  };
}
