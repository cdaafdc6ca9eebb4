import { nth } from '../../collections/lists.ts';
import type { MoneyLine } from '../../orders/moneyLines.ts';
import type { PriceLine } from '../pricing.ts';
import { mergeLines, sumOf } from '../pricing.ts';
import { chargesOf } from './charges.ts';
import type { MoneyFacts } from './facts.ts';
import { payOf } from './pay.ts';

/** A money line, without what is known only once it is posted. */
export type DueLine = PriceLine &
  Pick<MoneyLine, 'kind'> &
  Partial<Pick<MoneyLine, 'user_id' | 'day' | 'job_id'>>;

const cashOf = ({ cash }: MoneyFacts): DueLine[] =>
  cash
    .filter(({ day }) => day !== null)
    .map(({ driver_id, day, job_id, amount }) => ({
      kind: 'cash',
      reason: 'collected',
      user_id: driver_id,
      day,
      job_id,
      amount,
    }));

/** Only cash is told apart by its visit. */
const identityOf = ({ kind, reason, note, user_id, day, job_id }: DueLine): unknown[] => [
  kind,
  reason,
  note,
  user_id,
  day,
  kind === 'cash' ? job_id : null,
];

/** The ledger: what each order of a booking should cost, pay and have taken in cash. An order by itself is a booking of one. */
export function dueLines(booking: readonly MoneyFacts[]): DueLine[][] {
  const charges = chargesOf(booking);
  return booking.map((facts, index) =>
    mergeLines<DueLine>(
      [
        ...nth(charges, index).map((line) => ({ ...line, kind: 'charge' as const })),
        ...payOf(facts).map((line) => ({ ...line, kind: 'pay' as const })),
        ...cashOf(facts),
      ],
      identityOf,
    ),
  );
}

/** What must be added to the lines `posted` to make them `due`. */
export const linesBetween = (posted: readonly DueLine[], due: readonly DueLine[]): DueLine[] =>
  mergeLines([...posted.map((line) => ({ ...line, amount: -line.amount })), ...due], identityOf);

export const totalOf = (lines: readonly DueLine[], kind: MoneyLine['kind']): number =>
  sumOf(lines.filter((line) => line.kind === kind));
