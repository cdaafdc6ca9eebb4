import { groupBy } from '../collections/lists.ts';
import { daysBetween } from '../time/localTime.ts';
import type { BankLine, SeenBankLine } from './bankLines.ts';
import { quotedNumbers } from './bankWords.ts';

/** A payment that no line of the file was recorded as. */
export interface LoosePayment extends NonNullable<SeenBankLine['payment']> {
  amount: number;
  currency: string;
  /** It came from a bank's file, perhaps one that words the line otherwise. */
  is_from_file: boolean;
}

/** A payment that is typed in is often dated the day that it was typed. */
export const DAYS_APART = { sameInvoice: 45, sameCompany: 10, unknownPayer: 3 };

function mostDaysApart(payment: LoosePayment, line: BankLine, companyId: number | undefined): number {
  if (companyId !== undefined && companyId !== payment.company_id) return -1;
  if (payment.is_from_file) return 0;
  if (companyId === undefined) return DAYS_APART.unknownPayer;
  const quotes = quotedNumbers(line.text);
  const isNamed = [...quotedNumbers(payment.statement_numbers ?? '').keys()].some((number) =>
    quotes.has(number),
  );
  return isNamed ? DAYS_APART.sameInvoice : DAYS_APART.sameCompany;
}

/** By line, the payment that may be the same money. Each payment stands for one line at most, the nearest in time. */
export function twinsOf(
  lines: readonly BankLine[],
  payments: readonly LoosePayment[],
  companyOf: (line: BankLine) => number | undefined,
): Map<BankLine, LoosePayment> {
  const moneyOf = ({ amount, currency }: BankLine | LoosePayment): string => `${amount} ${currency}`;
  const alike = groupBy(payments, moneyOf);
  const pairs = lines.flatMap((line) => {
    const some = alike.get(moneyOf(line)) ?? [];
    const companyId = some.length > 0 ? companyOf(line) : undefined;
    return some.flatMap((payment) => {
      const days = Math.abs(daysBetween(payment.paid_on, line.day));
      const distance = companyId === undefined ? days + DAYS_APART.sameInvoice + 1 : days;
      return days <= mostDaysApart(payment, line, companyId) ? [{ line, payment, distance }] : [];
    });
  });
  const [twins, taken] = [new Map<BankLine, LoosePayment>(), new Set<LoosePayment>()];
  for (const { line, payment } of pairs.toSorted((a, b) => a.distance - b.distance)) {
    if (twins.has(line) || taken.has(payment)) continue;
    twins.set(line, payment);
    taken.add(payment);
  }
  return twins;
}
