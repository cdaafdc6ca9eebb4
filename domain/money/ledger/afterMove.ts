import type { OrderStatus } from '../../orders/lifecycle.ts';
import { hasEnded, hasReached, isWaiting } from '../../orders/lifecycle.ts';
import {
  latestVisitOf,
  withAttempt,
  withDelivery,
  withExtrasTo,
  withoutLastAttempt,
  withoutUnbookedCash,
  withRetry,
  withVisitResumed,
} from './attempts.ts';
import { withCashBooked } from './cash.ts';
import type { DriverWork, Handover, MoneyFacts } from './facts.ts';

/** A change of status, as far as money is concerned. */
export interface MoneyMove {
  from: OrderStatus;
  to: OrderStatus;
  /** The order's driver before the move, and after it. */
  fromDriverId: number | null;
  driverId: number | null;
  /** The driver reported it. */
  isReported: boolean;
  isLateCancel: boolean;
  /** It takes back an arrival, so the driver was never at the door. */
  isUndo?: boolean;
  /** The local day that it happened on. */
  day: string;
  workOf: (driverId: number) => DriverWork;
}

type Rule = (facts: MoneyFacts, move: MoneyMove) => MoneyFacts;

const isCalledOff = (status: OrderStatus): boolean => hasEnded(status) && status !== 'delivery_done';

/** A delivery that was only the office's word is taken back with it. */
const reopen: Rule = ({ ending, is_stalled: _, ...facts }) =>
  ending?.kind === 'delivered' && facts.attempts.at(-1)?.has_arrived === false
    ? withoutLastAttempt(facts)
    : facts;

const leaveDoor: Rule = (
  { arrived_id, ...facts },
  { from, to, fromDriverId, driverId, isReported, isUndo, workOf },
) => {
  const atDoor = from === 'delivery_arrived' && !isUndo ? fromDriverId : arrived_id;
  if (to === 'delivery_done') {
    if (!driverId) return facts;
    return atDoor === driverId
      ? withAttempt(facts, workOf(driverId), 'delivered')
      : withDelivery(facts, workOf(driverId));
  }
  if (!atDoor) return facts;
  if (to === 'on_hold' && from === 'delivery_arrived') {
    const failed = { ...withAttempt(facts, workOf(atDoor), 'failed'), is_stalled: true };
    return isReported ? withoutUnbookedCash(failed, atDoor) : failed;
  }
  if (isCalledOff(to)) return withAttempt(facts, workOf(atDoor), 'failed');
  return driverId === atDoor
    ? { ...facts, arrived_id: atDoor }
    : withAttempt(facts, workOf(atDoor), 'interrupted');
};

/** To lift a hold with the driver still at the door is no second attempt. */
const setOff: Rule = (facts, { from, to, driverId }) => {
  if (!driverId || (to !== 'delivery_started' && to !== 'delivery_arrived')) return facts;
  const visit = from === 'on_hold' && to === 'delivery_arrived' && latestVisitOf(facts, driverId);
  return visit && visit.outcome === 'failed' && !visit.next_driver_id
    ? withVisitResumed(facts, visit)
    : withRetry(facts, driverId);
};

function handoverAfter(handover: Handover, { from, to, driverId }: MoneyMove): Handover[] {
  if (handover.state === 'final') return [handover];
  if (driverId === handover.driver_id && hasReached(to, 'assigned')) return [];
  const isAbandoned = isWaiting(to) || isCalledOff(to);
  if (isAbandoned && handover.state === 'arranged' && !handover.is_fresh) return [];
  if (isAbandoned || to === 'delivery_done' || (to === 'on_hold' && from === 'delivery_arrived'))
    return [{ ...handover, state: 'final' }];
  return [hasReached(to, 'pickup_done') ? { ...handover, state: 'made' } : handover];
}

const followHandovers: Rule = (facts, move) => ({
  ...facts,
  handovers: facts.handovers.flatMap((handover) => handoverAfter(handover, move)),
});

const bookCash: Rule = (facts, { to, driverId, day }) => {
  const collected = hasReached(to, 'pickup_done') ? withCashBooked(facts, 'pickup', driverId, day) : facts;
  return to === 'delivery_done' ? withCashBooked(collected, 'delivery', driverId, day) : collected;
};

const end: Rule = (facts, { to, driverId, day, isLateCancel }) => {
  if (!hasEnded(to)) return facts;
  const claimed = driverId ? withExtrasTo(facts, { driver_id: driverId, day }) : facts;
  return {
    ...claimed,
    ending: isCalledOff(to) ? { kind: 'cancelled', is_late: isLateCancel } : { kind: 'delivered' },
  };
};

const RULES = [reopen, leaveDoor, setOff, followHandovers, bookCash, end];

/** To archive an order that has ended, or to bring it back as it ended, changes nothing. A delivery by another driver does. */
function keepsEnding({ ending }: MoneyFacts, { to, fromDriverId, driverId }: MoneyMove): boolean {
  if (!ending) return false;
  const isAsEnded =
    ending.kind === 'delivered'
      ? to === 'delivery_done' && driverId === fromDriverId
      : to === 'order_cancelled';
  return to === 'archived' || isAsEnded;
}

export const factsAfter: Rule = (facts, move) =>
  keepsEnding(facts, move) ? facts : RULES.reduce((soFar, rule) => rule(soFar, move), facts);
