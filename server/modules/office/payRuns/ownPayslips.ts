import { type Payslip, type PayslipLines, payslipReply } from '../../../../domain/billing/payRuns.ts';
import type { Statement, StatementLine } from '../../../../domain/billing/statements.ts';
import { amountOf, asEarned, footOf, isPrice } from '../../../../domain/billing/statements.ts';
import { groupBy, sum } from '../../../../domain/collections/lists.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import type { TextParams } from '../../platform/refusals/refusal.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { seenStatements } from '../statements/seenStatements.ts';
import { allLinesIn } from '../statements/storedLines.ts';

/** Ten years of weekly pay. */
const MOST_LISTED = 520;

/** The office's scope shows a driver no statement, so theirs are picked by name here. */
const ownStatements = (reading: Reading, driverId: number): ReturnType<typeof seenStatements> =>
  seenStatements(asSystem(reading)).where('party', '=', 'driver').where('user_id', '=', driverId);

/** The latest first. */
export const ownPayslips = async (reading: Reading, driverId: number): Promise<Payslip[]> =>
  payslipReply
    .array()
    .parse(await ownStatements(reading, driverId).orderBy('id', 'desc').limit(MOST_LISTED).execute());

export async function ownPayslip(reading: Reading, driverId: number, id: number): Promise<Statement> {
  const payslip = await ownStatements(reading, driverId).where('id', '=', id).executeTakeFirst();
  if (!payslip) throw notFound();
  return payslip;
}

/** A line for each order, and for each day's hours. */
export async function payslipLines(
  reading: Reading,
  payslip: Statement,
  language: Language,
): Promise<PayslipLines> {
  const text = (key: string, params?: TextParams): string => translate(language, key, params);
  const { hours } = formatIn(language);
  function labelOf(lines: [StatementLine, ...StatementLine[]]): string {
    const seconds = sum(lines.map((line) => line.seconds));
    const reasons = new Set(lines.map(({ reason }) => text(`orders.money.${reason}`)));
    const isCorrection = lines.some(({ is_correction }) => is_correction);
    return [
      lines[0].number,
      [...reasons].join(', '),
      seconds && hours(seconds),
      isCorrection && text('statements.correction'),
    ]
      .filter(Boolean)
      .join(' · ');
  }
  const prices = asEarned(await allLinesIn(reading, payslip)).filter(isPrice);
  const days = [...groupBy(prices, ({ day }) => day)].map(([day, ofDay]) => ({
    day,
    amount: amountOf(ofDay),
    lines: [...groupBy(ofDay, ({ order_id }) => order_id)].map(([id, lines]) => ({
      id: id ?? 0,
      label: labelOf(lines),
      amount: amountOf(lines),
    })),
  }));
  return {
    ...payslipReply.parse(payslip),
    days: days.toSorted((a, b) => a.day.localeCompare(b.day)),
    totals: footOf(payslip).map(({ key, amount, rate, isSum = false }) => ({
      label: text(key, { percent: (rate?.tax_percent ?? 0).toLocaleString(language) }),
      amount,
      is_sum: isSum,
    })),
  };
}
