import { groupBy } from '../collections/lists.ts';
import type { DraftLine } from './statements.ts';
import { amountOf, isPrice } from './statements.ts';
import type { TaxRate } from './tax.ts';
import { rateOf } from './tax.ts';

type Amount = { reason: string; amount: number };

/** A line that an earlier statement holds for an order, with that statement's number. `bills_again` is for one that cancels the order's invoice. */
export type StatedLine = Amount & TaxRate & { number: string; bills_again: boolean };

const isCredit = ({ reason }: Amount): boolean => reason === 'credit';

/** By reason, what is owed less what was stated. */
function differences(owed: readonly Amount[], stated: readonly Amount[]): Amount[] {
  const all = [...owed, ...stated.map(({ reason, amount }) => ({ reason, amount: -amount }))];
  return [...groupBy(all, ({ reason }) => reason)]
    .map(([reason, group]) => ({ reason, amount: amountOf(group) }))
    .filter(({ amount }) => amount !== 0);
}

/** A price that falls after its job was credited takes the credit's place, so nothing is given back twice. */
function lessCredits(changes: Amount[], credited: number): Amount[] {
  const takenBack = Math.min(-amountOf(changes.filter(isPrice)), credited);
  return takenBack > 0 ? [...changes, { reason: 'credit', amount: takenBack }] : changes;
}

/**
 * What the next statement holds for an order: what is owed now, less what earlier ones hold, oldest first. So nothing
 * is billed twice. A correction is taxed as what it corrects was, unless that invoice was cancelled.
 */
export function linesStillDue(
  owed: readonly Amount[],
  stated: readonly StatedLine[],
  rate: TaxRate,
): Omit<DraftLine, 'order_id' | 'day'>[] {
  const [first] = stated.slice(stated.findLastIndex(({ bills_again }) => bills_again) + 1);
  const changes = differences(
    owed,
    stated.filter((line) => !isCredit(line)),
  );
  const how = {
    ...rateOf(first ?? rate),
    seconds: 0,
    is_correction: Boolean(first),
    corrects: first?.number ?? null,
  };
  return lessCredits(changes, -amountOf(stated.filter(isCredit))).map((line) => ({ ...line, ...how }));
}
