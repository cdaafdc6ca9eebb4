import type { JobKind } from '../../orders/parts.ts';
import type { Cash, MoneyFacts } from './facts.ts';

const isSamePurse = (a: Cash, b: Cash): boolean =>
  a.job_id === b.job_id && a.driver_id === b.driver_id && !a.is_for_part && !b.is_for_part;

/** An amount is all that its holder took at the visit, so it takes the place of their last. A manager's correction stands. */
export function withCash(facts: MoneyFacts, cash: Cash): MoneyFacts {
  const isBooked = cash.day !== null;
  if (
    isBooked &&
    !cash.is_corrected &&
    facts.cash.some((each) => each.is_corrected && isSamePurse(each, cash))
  )
    return facts;
  const others = facts.cash.filter((each) => !isSamePurse(each, cash) || (!isBooked && each.day !== null));
  return { ...facts, cash: [...others, cash] };
}

/** Books what was typed for a visit that this driver has now made. What another driver typed stays unbooked. */
export function withCashBooked(
  facts: MoneyFacts,
  visit: JobKind,
  driverId: number | null,
  day: string,
): MoneyFacts {
  const isDue = (cash: Cash): boolean =>
    cash.day === null && cash.visit === visit && (cash.driver_id === null || cash.driver_id === driverId);
  const due = facts.cash.filter(isDue);
  if (due.length === 0) return facts;
  // Taken at a new visit, it replaces even a correction of the last.
  const isReplaced = (cash: Cash): boolean => due.some((each) => isSamePurse(each, cash));
  return {
    ...facts,
    cash: [...facts.cash.filter((cash) => !isReplaced(cash)), ...due.map((cash) => ({ ...cash, day }))],
  };
}
