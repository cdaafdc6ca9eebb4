import { nth } from '../../collections/lists.ts';
import type { PriceLine } from '../pricing.ts';
import { dropLines, mergeLines, percentOf, priceBooking, sumOf, waitingCharge } from '../pricing.ts';
import type { MoneyFacts } from './facts.ts';
import { cancellationOf } from './facts.ts';

/** A driver who reached the door did the work, so the drop is billed however it ends. */
const isBilled = (facts: MoneyFacts): boolean => !cancellationOf(facts) || facts.attempts.length > 0;

/** The part of a drop's price that belongs to its booking. */
export const bookingPart = ({ terms }: MoneyFacts, price: number): number =>
  Math.max(0, price - sumOf(dropLines(terms, 'further')));

export const bearsFee = (booking: readonly MoneyFacts[], facts: MoneyFacts): boolean =>
  booking.find(isBilled) === facts;

/** By the card, as if only the drops that are billed had been booked. A fee that was waived on one stays waived on the next. */
export function quotedLines(booking: readonly MoneyFacts[]): Map<MoneyFacts, PriceLine[]> {
  const billed = booking.filter(isBilled);
  const quotes = priceBooking(billed.map(({ terms }) => terms));
  const [[first], [firstLines]] = [billed, quotes];
  if (first && firstLines && first.agreed_price === undefined) {
    const part = bookingPart(first, sumOf(firstLines));
    const agreed = Math.min(part, ...booking.flatMap(({ agreed_fee }) => agreed_fee ?? []));
    firstLines.push({ reason: 'waived', amount: agreed - part });
  }
  return new Map(billed.map((facts, index) => [facts, nth(quotes, index)]));
}

function dropCharges(facts: MoneyFacts, quoted: PriceLine[] | undefined): PriceLine[] {
  const { terms, agreed_price, attempts } = facts;
  const cancellation = cancellationOf(facts);
  if (!quoted)
    return [
      { reason: 'late_cancel', amount: cancellation?.is_late ? (terms.later?.late_cancel_fee ?? 0) : 0 },
      // A typed price is below 0 only where it waived fees that still stand.
      { reason: 'adjustment', amount: Math.min(0, agreed_price ?? 0) },
    ];
  const price = agreed_price ?? sumOf(quoted);
  const isLowered = cancellation && price > 0 && attempts.every(({ outcome }) => outcome !== 'delivered');
  const percent = isLowered ? (terms.later?.failed_attempt_percent ?? 100) : 100;
  return [
    ...quoted,
    { reason: 'adjustment', amount: price - sumOf(quoted) },
    { reason: 'not_delivered', amount: percentOf(price, percent) - price },
  ];
}

/** These are for what has already happened, so they stand however the order ends. */
export function laterFees({ terms: { later }, waits, attempts, is_prepaid }: MoneyFacts): PriceLine[] {
  if (!later || is_prepaid) return [];
  const retries = attempts.filter(
    ({ outcome, next_driver_id }) => next_driver_id && outcome !== 'interrupted',
  );
  return [
    ...waits.map((seconds): PriceLine => ({ reason: 'waiting', amount: waitingCharge(later, seconds) })),
    { reason: 'second_attempt', amount: retries.length * later.second_attempt_fee },
  ];
}

export const extraCharges = ({ extras }: MoneyFacts): PriceLine[] =>
  extras.map(({ reason, note, charge }) => ({ reason, note, amount: charge }));

/** What the company is charged for each order of a booking, which are in the order that they were booked. */
export function chargesOf(booking: readonly MoneyFacts[]): PriceLine[][] {
  const quotes = quotedLines(booking);
  return booking.map((facts) => {
    const lines = [...dropCharges(facts, quotes.get(facts)), ...laterFees(facts)];
    const agreed = cancellationOf(facts)?.agreed_price ?? sumOf(lines);
    return mergeLines([
      ...lines,
      { reason: 'adjustment', amount: agreed - sumOf(lines) },
      ...extraCharges(facts),
    ]);
  });
}
