import { sql } from 'kysely';
import * as z from 'zod';
import { creditTaxes, leftToCredit, shareByRate } from '../../../../domain/billing/credits.ts';
import type { DraftLine, Statement } from '../../../../domain/billing/statements.ts';
import { amountOf, statementHeadReply, totalsOf } from '../../../../domain/billing/statements.ts';
import type { TaxRate, TaxRow } from '../../../../domain/billing/tax.ts';
import { keyOfRate, rateOf } from '../../../../domain/billing/tax.ts';
import { sum } from '../../../../domain/collections/lists.ts';
import { flag, id, largeMoney, note } from '../../../../domain/entities/fields.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { allocate, asCredit, asDebt } from '../payments/allocations.ts';
import { lockBooks, moneyText } from '../payments/books.ts';
import { refuseWrittenOff } from '../payments/recordPayment.ts';
import { mailIfPossible } from '../statementMail/queueMail.ts';
import { readStatement } from './seenStatements.ts';
import { standingLines, standingOf } from './standingLines.ts';
import { LINE_RATE } from './storedLines.ts';
import { storeStatement } from './storeStatement.ts';

/** With none of `net`, `order_ids` and `bill_again`, it credits all that is left. */
export const creditInput = z.object({
  reason: note(500),
  net: largeMoney(1).optional(),
  order_ids: z.array(id()).min(1).max(5000).optional(),
  /** Cancels the invoice, and leaves its jobs for the next, as when its address or its tax was wrong. */
  bill_again: flag().optional(),
  email: flag().optional(),
});
type CreditInput = z.output<typeof creditInput>;

type Part = TaxRate & { order_id: number | null; day: string; amount: number };

const PLAIN = { seconds: 0, is_correction: false, corrects: null };

export const creditNotesOf = ({ db }: Reading, { id }: { id: number }): Promise<StoredStatement[]> =>
  db.selectFrom('statements').selectAll().where('credited_id', '=', id).orderBy('id').execute();

const isCreditable = ({ party, kind }: Statement): boolean => party === 'company' && kind !== 'credit_note';

/** Before tax: what its credit notes and later corrections have left of it. Null for one that takes no credit note. */
export async function creditableOn(
  reading: Reading,
  invoice: Statement,
  notes: readonly StoredStatement[],
): Promise<number | null> {
  if (!isCreditable(invoice) || notes.some(({ bills_again }) => bills_again)) return null;
  const left = sum([invoice, ...notes].map(({ net }) => net));
  return Math.max(0, Math.min(left, (await standingOf(reading, invoice)).net));
}

/** What is left of each job on the invoice, but no more than a later correction has left of it. */
async function jobsLeft({ db }: Work, invoice: Statement): Promise<Part[]> {
  const { rows } = await sql<Part>`
    with jobs as (select distinct order_id, day, ${LINE_RATE} from statement_lines as line join statements on statements.id = statement_id
        where statement_id = ${invoice.id} and reason <> 'cash' and order_id is not null),
      sums as (select order_id, least(sum(amount), sum(amount) filter (where ${invoice.id} in (statement_id, credited_id))) as amount
        from statement_lines join statements on statements.id = statement_id
        where order_id in (select order_id from jobs) and company_id = ${invoice.company_id} and reason <> 'cash' group by order_id)
    select * from jobs join sums using (order_id) where amount > 0 order by day, order_id`.execute(db);
  return rows;
}

/** Takes off what these jobs come to beyond what is left of their rate, or of the invoice, as when a sum was credited before. */
function withinLeft(jobs: readonly Part[], left: readonly TaxRow[], most: number, day: string): Part[] {
  const less = (rate: TaxRate, amount: number): Part[] =>
    amount < 0 ? [{ ...rateOf(rate), order_id: null, day, amount }] : [];
  const byRate = left.flatMap((rate) =>
    less(rate, Math.max(0, rate.net) - amountOf(jobs.filter((job) => keyOfRate(job) === keyOfRate(rate)))),
  );
  return [...jobs, ...byRate, ...(jobs[0] ? less(jobs[0], most - amountOf([...jobs, ...byRate])) : [])];
}

async function creditLines(
  work: Work,
  invoice: Statement,
  left: TaxRow[],
  most: number,
  { net, order_ids }: CreditInput,
): Promise<DraftLine[]> {
  if (most === 0) throw conflict('nothing_to_credit');
  if (net && net > most) throw invalid({ net: ['more_than_left', { most: moneyText(most, invoice) }] });
  const day = invoice.last_day;
  const wanted = order_ids && new Set<number | null>(order_ids);
  const jobs = net
    ? []
    : (await jobsLeft(work, invoice)).filter(({ order_id }) => !wanted || wanted.has(order_id));
  if (wanted && jobs.length < wanted.size) throw invalid({ order_ids: 'not_to_credit' });
  const parts = net
    ? shareByRate(left, net).map((share) => ({ ...share, order_id: null, day }))
    : withinLeft(jobs, left, most, day);
  return parts
    .filter(({ amount }) => amount !== 0)
    .map((part) => ({ ...part, ...PLAIN, reason: 'credit', amount: -part.amount }));
}

/**
 * Undoes all that stands on the invoice, its credit notes and later corrections too, so that its jobs start afresh. Its
 * own corrections of earlier invoices are undone as such. Its cash stays stated, and becomes credit.
 */
async function cancellingLines({ db }: Work, invoice: Statement): Promise<DraftLine[]> {
  const { rows } = await sql<Omit<DraftLine, 'seconds' | 'is_correction'>>`
    select order_id, min(day) as day, reason, -sum(amount) as amount, tax_treatment, tax_percent, nullif(corrects, ${invoice.number}) as corrects
    from ${standingLines(invoice)} as standing group by 1, 3, 5, 6, 7 having sum(amount) <> 0 order by min(id)`.execute(
    db,
  );
  return rows.map((line) => ({ ...PLAIN, ...line }));
}

/** Gives the credit note's id. It goes against its invoice, and what that no longer owes is the company's credit. */
export async function creditStatement(work: Work, id: number, input: CreditInput): Promise<number> {
  if ([input.net, input.order_ids, input.bill_again].filter(Boolean).length > 1)
    throw invalid({ credit_note: 'one_way_to_credit' });
  await lockBooks(work);
  const invoice = await readStatement(work, id);
  const earlier = await creditNotesOf(work, invoice);
  const most = await creditableOn(work, invoice, earlier);
  if (most === null) throw conflict(isCreditable(invoice) ? 'invoice_cancelled' : 'not_creditable');

  const left = leftToCredit(
    invoice.taxes,
    earlier.flatMap(({ taxes }) => taxes),
  );
  const lines = input.bill_again
    ? await cancellingLines(work, invoice)
    : await creditLines(work, invoice, left, most, input);
  const totals = totalsOf('company', lines, creditTaxes(left, lines));
  if (lines.length === 0) throw conflict('nothing_to_credit');
  if (-totals.due > invoice.balance) await refuseWrittenOff(work, [invoice]);

  const language = invoice.language ?? (await settingsFor(work)).language;
  // To the same customer, as the invoice named them, and for the same period.
  const head = { ...statementHeadReply.parse(invoice), ...totals, language };
  const creditNote = await storeStatement(work, head, lines, {
    kind: 'credit_note',
    issuer_name: work.actor?.name ?? null,
    credited_id: invoice.id,
    note: input.reason,
    bills_again: Boolean(input.bill_again),
  });
  await allocate(work, [asCredit(creditNote)], [asDebt(invoice)]);
  if (input.bill_again)
    await work.db
      .deleteFrom('statement_mails')
      .where((row) => row.and({ statement_id: id, state: 'waiting' }))
      .execute();
  if (input.email) await mailIfPossible(work, creditNote);
  return creditNote.id;
}
