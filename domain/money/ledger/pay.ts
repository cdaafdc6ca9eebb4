import type { PriceLine } from '../pricing.ts';
import { percentOf, sumOf } from '../pricing.ts';
import type { Attempt, Extra, Handover, MoneyFacts } from './facts.ts';
import { cancellationOf } from './facts.ts';

export interface PayLine extends PriceLine {
  user_id: number | null;
  day: string | null;
}

type Payee = { driver_id: number | null; day: string | null };

const NOBODY_YET: Payee = { driver_id: null, day: null };

function paidTo({ driver_id, day }: Payee, lines: PriceLine[], agreed?: number): PayLine[] {
  const byHand: PriceLine = { reason: 'adjustment', amount: (agreed ?? sumOf(lines)) - sumOf(lines) };
  return [...lines, byHand].map((line) => ({ ...line, user_id: driver_id, day }));
}

export function attemptPay({ drop_pay }: MoneyFacts, attempt: Attempt): PayLine[] {
  const pay = attempt.plan_pay ?? drop_pay;
  const lines: PriceLine[] =
    attempt.outcome === 'delivered'
      ? [
          { reason: 'delivery', amount: drop_pay },
          { reason: 'pay_plan', amount: pay - drop_pay },
        ]
      : [{ reason: 'failed_attempt', amount: percentOf(pay, attempt.failed_attempt_percent) }];
  return paidTo(attempt, lines, attempt.agreed_pay);
}

export function handoverPay({ drop_pay }: MoneyFacts, handover: Handover): PayLine[] {
  if (!handover.is_paid_here) return [];
  const amount = handover.rate ?? handover.plan_pay ?? drop_pay;
  return paidTo(handover, [{ reason: 'handover', amount }], handover.agreed_pay);
}

/** One that no driver came to earn is not paid. */
export const extraPay = ({ ending }: MoneyFacts, extra: Extra): PayLine[] =>
  ending && !extra.driver_id
    ? []
    : paidTo(extra, [{ reason: extra.reason, note: extra.note, amount: extra.pay }]);

export const awaitsAttempt = ({ ending, is_stalled }: MoneyFacts): boolean => !ending && !is_stalled;

/** An order is priced before it has a driver, so a plan takes effect when the attempt is made. */
const comingPay = (facts: MoneyFacts): PayLine[] =>
  awaitsAttempt(facts)
    ? paidTo(NOBODY_YET, [{ reason: 'delivery', amount: facts.drop_pay }], facts.agreed_pay)
    : [];

/** What an order pays, and to whom. Once it has ended, all of it is in a driver's name. */
export function payOf(facts: MoneyFacts): PayLine[] {
  const forCancelling = cancellationOf(facts)?.agreed_pay;
  return [
    ...facts.handovers.flatMap((handover) => handoverPay(facts, handover)),
    ...facts.attempts.flatMap((attempt) => attemptPay(facts, attempt)),
    ...comingPay(facts),
    ...(forCancelling ? paidTo(forCancelling, [], forCancelling.amount) : []),
    ...facts.extras.flatMap((extra) => extraPay(facts, extra)),
  ];
}

/** What a driver who takes the order on now, and delivers it, will get for that. */
export function payToCome(facts: MoneyFacts, planPay: number | null): number {
  const unclaimed = facts.extras
    .filter(({ driver_id }) => !driver_id)
    .flatMap((extra) => extraPay(facts, extra));
  return (facts.agreed_pay ?? planPay ?? facts.drop_pay) + sumOf(unclaimed);
}

/** What the order has paid this driver, and will if they are to deliver it. */
export function payFor(
  facts: MoneyFacts,
  driverId: number,
  planPay: number | null,
  isToDeliver: boolean,
): number {
  const earned = sumOf(payOf(facts).filter(({ user_id }) => user_id === driverId));
  return earned + (isToDeliver && awaitsAttempt(facts) ? payToCome(facts, planPay) : 0);
}
