import { sql } from 'kysely';
import * as z from 'zod';
import { creditTaxes, leftToCredit, shareByRate } from '../../../../domain/billing/credits.ts';
import type { DraftLine, Statement } from '../../../../domain/billing/statements.ts';
import { amountOf, isPrice, statementHeadReply, totalsOf } from '../../../../domain/billing/statements.ts';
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
import { allLinesIn, LINE_RATE } from './storedLines.ts';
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

export const creditNotesOf = ({ db }: Reading, { id }: { id: number }): Promise<StoredStatement[]> =>
  db.selectFrom('statements').selectAll().where('credited_id', '=', id).orderBy('id').execute();

export const isCreditable = ({ party, kind }: Statement): boolean =>
  party === 'company' && kind !== 'credit_note';

/** What is left of each job on the invoice, but no more than a later correction has left of it. */
async function jobsLeft({ db }: Work, invoice: Statement): Promise<Part[]> {
  const { rows } = await sql<Part>`
    with jobs as (select distinct order_id, day, ${LINE_RATE} from statement_lines as line join statements on statements.id = statement_id
        where statement_id = ${invoice.id} and reason <> 'cash'),
      sums as (select order_id, least(sum(amount), sum(amount) filter (where ${invoice.id} in (statement_id, credited_id))) as amount
        from statement_lines join statements on statements.id = statement_id
        where order_id in (select order_id from jobs) and company_id = ${invoice.company_id} and reason <> 'cash' group by order_id)
    select * from jobs join sums using (order_id) where amount > 0 order by day, order_id`.execute(db);
  return rows;
}

/** What these jobs come to beyond what is left of their rate, as when a sum was credited before. */
const excessOver = (left: readonly TaxRow[], jobs: readonly Part[], day: string): Part[] =>
  left
    .map((rate) => {
      const amount = rate.net - amountOf(jobs.filter((job) => keyOfRate(job) === keyOfRate(rate)));
      return { ...rateOf(rate), order_id: null, day, amount };
    })
    .filter(({ amount }) => amount < 0);

async function partsToCredit(
  work: Work,
  invoice: Statement,
  left: TaxRow[],
  { net, order_ids }: CreditInput,
): Promise<Part[]> {
  const day = invoice.last_day;
  if (net) return shareByRate(left, net).map((share) => ({ ...share, order_id: null, day }));
  const jobs = await jobsLeft(work, invoice);
  if (!order_ids) return [...jobs, ...excessOver(left, jobs, day)];
  const wanted = new Set<number | null>(order_ids);
  const chosen = jobs.filter(({ order_id }) => wanted.has(order_id));
  if (chosen.length < wanted.size) throw invalid({ order_ids: 'not_to_credit' });
  return [...chosen, ...excessOver(left, chosen, day)];
}

async function creditLines(
  work: Work,
  invoice: Statement,
  left: TaxRow[],
  input: CreditInput,
): Promise<DraftLine[]> {
  const how = { seconds: 0, is_correction: false, corrects: null };
  // Its cash stays stated, and becomes credit.
  const parts = input.bill_again
    ? (await allLinesIn(work, invoice)).filter(isPrice)
    : (await partsToCredit(work, invoice, left, input)).map((part) => ({ ...part, reason: 'credit' }));
  return parts
    .filter(({ amount }) => amount !== 0)
    .map(({ order_id, day, reason, amount, ...rate }) => ({
      order_id,
      day,
      reason,
      amount: -amount,
      ...rateOf(rate),
      ...how,
    }));
}

/** Gives the credit note's id. It goes against its invoice, and what that no longer owes is the company's credit. */
export async function creditStatement(work: Work, id: number, input: CreditInput): Promise<number> {
  if ([input.net, input.order_ids, input.bill_again].filter(Boolean).length > 1)
    throw invalid({ credit_note: 'one_way_to_credit' });
  await lockBooks(work);
  const invoice = await readStatement(work, id);
  if (!isCreditable(invoice)) throw conflict('not_creditable');
  const earlier = await creditNotesOf(work, invoice);
  if (input.bill_again && earlier.length > 0) throw conflict('credited_in_part');
  const left = leftToCredit(
    invoice.taxes,
    earlier.flatMap(({ taxes }) => taxes),
  );
  const most = sum(left.map(({ net }) => net));
  if (most <= 0 && !input.bill_again) throw conflict('nothing_to_credit');
  if ((input.net ?? 0) > most) throw invalid({ net: ['more_than_left', { most: moneyText(most, invoice) }] });

  const lines = await creditLines(work, invoice, left, input);
  const totals = totalsOf('company', lines, creditTaxes(left, lines));
  if (lines.length === 0 || (totals.net >= 0 && !input.bill_again)) throw conflict('nothing_to_credit');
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
  if (input.email) await mailIfPossible(work, creditNote);
  return creditNote.id;
}
