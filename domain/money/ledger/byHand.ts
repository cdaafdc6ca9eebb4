import { sumOf } from '../pricing.ts';
import { bearsFee, bookingPart, extraCharges, laterFees, quotedLines } from './charges.ts';
import type { DriverWork, MoneyFacts } from './facts.ts';
import { cancellationOf } from './facts.ts';
import type { PayLine } from './pay.ts';
import { attemptPay, awaitsAttempt, extraPay, handoverPay, payOf } from './pay.ts';

/** The facts with which the order costs `price`. Whatever happens to it afterwards is added to that. */
export function withPrice(booking: readonly MoneyFacts[], facts: MoneyFacts, price: number): MoneyFacts {
  const withoutExtras = price - sumOf(extraCharges(facts));
  const cancellation = cancellationOf(facts);
  if (cancellation) return { ...facts, ending: { ...cancellation, agreed_price: withoutExtras } };
  const agreed_price = withoutExtras - sumOf(laterFees(facts));
  if (!bearsFee(booking, facts)) return { ...facts, agreed_price };
  const byCard = (quotedLines(booking).get(facts) ?? []).filter(({ reason }) => reason !== 'waived');
  const agreed_fee = agreed_price < sumOf(byCard) ? bookingPart(facts, agreed_price) : undefined;
  return { ...facts, agreed_price, agreed_fee };
}

/** One part of an order's pay, and how to set it. */
interface Share {
  amount: number;
  set: (facts: MoneyFacts, amount: number) => MoneyFacts;
}

const replaced = <T>(list: readonly T[], index: number, changes: Partial<T>): T[] =>
  list.map((each, place) => (place === index ? { ...each, ...changes } : each));

type Driver = Pick<DriverWork, 'driver_id' | 'day'>;

function comingShare(facts: MoneyFacts): Share[] {
  const set: Share['set'] = (given, agreed_pay) => ({ ...given, agreed_pay });
  return awaitsAttempt(facts) ? [{ amount: facts.agreed_pay ?? facts.drop_pay, set }] : [];
}

function cancellationShare(facts: MoneyFacts, driver: Driver | null): Share[] {
  const cancellation = cancellationOf(facts);
  const payee = cancellation?.agreed_pay ?? driver;
  if (!cancellation || !payee) return [];
  const set: Share['set'] = (given, amount) => ({
    ...given,
    ending: { ...cancellation, agreed_pay: { ...payee, amount } },
  });
  return [{ amount: cancellation.agreed_pay?.amount ?? 0, set }];
}

/** The work that a typed pay most likely means comes first. */
function sharesOf(facts: MoneyFacts, driver: Driver | null): Share[] {
  const shares = <T>(
    list: readonly T[],
    linesOf: (item: T) => PayLine[],
    setAt: (index: number) => Share['set'],
  ): Share[] =>
    list
      .map((item, index) => ({ lines: linesOf(item), set: setAt(index) }))
      .filter(({ lines }) => lines.length > 0)
      .map(({ lines, set }) => ({ amount: sumOf(lines), set }))
      .reverse();
  return [
    ...comingShare(facts),
    ...shares(
      facts.attempts,
      (attempt) => attemptPay(facts, attempt),
      (index) => (given, agreed_pay) => ({
        ...given,
        attempts: replaced(given.attempts, index, { agreed_pay, is_pay_typed: true }),
      }),
    ),
    ...cancellationShare(facts, driver),
    ...shares(
      facts.handovers,
      (handover) => handoverPay(facts, handover),
      (index) => (given, agreed_pay) => ({
        ...given,
        handovers: replaced(given.handovers, index, { agreed_pay }),
      }),
    ),
    ...shares(
      facts.extras,
      (extra) => extraPay(facts, extra),
      (index) => (given, pay) => ({ ...given, extras: replaced(given.extras, index, { pay }) }),
    ),
  ];
}

/**
 * The facts with which the order pays `pay` in all, or null if there is nobody to pay. A rise goes to the first
 * share, and a cut comes off each in turn, so that no driver ends up owing. `driver` is the order's own.
 */
export function withPay(facts: MoneyFacts, pay: number, driver: Driver | null): MoneyFacts | null {
  let left = pay - sumOf(payOf(facts));
  let changed = facts;
  for (const share of sharesOf(facts, driver)) {
    const amount = Math.max(0, share.amount + left);
    if (amount !== share.amount) changed = share.set(changed, amount);
    left -= amount - share.amount;
  }
  return left === 0 ? changed : null;
}
