import { percentOf } from '../pricing.ts';
import type { Attempt, DriverWork, MoneyFacts } from './facts.ts';

type Outcome = Attempt['outcome'];

/** Extras that waited for a driver go to this one. */
export const withExtrasTo = (
  facts: MoneyFacts,
  { driver_id, day }: Pick<DriverWork, 'driver_id' | 'day'>,
): MoneyFacts => ({
  ...facts,
  extras: facts.extras.map((extra) => (extra.driver_id ? extra : { ...extra, driver_id, day })),
});

function attemptOf(
  { agreed_pay }: MoneyFacts,
  work: DriverWork,
  outcome: Outcome,
  has_arrived: boolean,
): Attempt {
  const percent = outcome === 'delivered' ? 100 : work.failed_attempt_percent;
  return {
    ...work,
    outcome,
    has_arrived,
    ...(agreed_pay !== undefined && { agreed_pay: percentOf(agreed_pay, percent) }),
  };
}

export function withAttempt(
  facts: MoneyFacts,
  work: DriverWork,
  outcome: Outcome,
  hasArrived = true,
): MoneyFacts {
  const attempts = [...facts.attempts, attemptOf(facts, work, outcome, hasArrived)];
  return withExtrasTo({ ...facts, attempts }, work);
}

/** The last attempt, if it is this driver's and they have not set off again. News of their visit is then news of that one. */
export function latestVisitOf({ attempts }: MoneyFacts, driverId: number | null): Attempt | undefined {
  const last = attempts.at(-1);
  return last?.driver_id === driverId && last.next_driver_id !== driverId ? last : undefined;
}

export const withoutLastAttempt = (facts: MoneyFacts): MoneyFacts => ({
  ...facts,
  attempts: facts.attempts.slice(0, -1),
});

/** The visit was not over after all. Pay that was typed for it holds however it ends. */
export const withVisitResumed = (facts: MoneyFacts, visit: Attempt): MoneyFacts => ({
  ...withoutLastAttempt(facts),
  ...(visit.is_pay_typed && { agreed_pay: visit.agreed_pay }),
});

/** A delivery that no arrival came just before. */
export function withDelivery(facts: MoneyFacts, work: DriverWork): MoneyFacts {
  const visit = latestVisitOf(facts, work.driver_id);
  if (!visit) return withAttempt(facts, work, 'delivered', false);
  return visit.outcome === 'delivered'
    ? facts
    : withAttempt(withVisitResumed(facts, visit), work, 'delivered');
}

export function withRetry(facts: MoneyFacts, next_driver_id: number): MoneyFacts {
  const last = facts.attempts.at(-1);
  if (!last || last.next_driver_id) return facts;
  return { ...facts, attempts: [...facts.attempts.slice(0, -1), { ...last, next_driver_id }] };
}

/** Cash that was typed for a visit that then failed went back to the customer. */
export const withoutUnbookedCash = (facts: MoneyFacts, driverId: number): MoneyFacts => ({
  ...facts,
  cash: facts.cash.filter(({ day, driver_id }) => day !== null || driver_id !== driverId),
});

/** The driver was at the door, and by the time that we heard the order had gone another way. */
export function withLateAttempt(facts: MoneyFacts, work: DriverWork): MoneyFacts {
  if (latestVisitOf(facts, work.driver_id)) return facts;
  if (facts.ending?.kind !== 'delivered') return withAttempt(facts, work, 'failed');
  // The delivery stays the last attempt, and a driver who is paid for the order already is not paid again.
  if (facts.attempts.some(({ driver_id }) => driver_id === work.driver_id)) return facts;
  return { ...facts, attempts: [attemptOf(facts, work, 'failed', true), ...facts.attempts] };
}
