import { isDeepStrictEqual } from 'node:util';
import { idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { MoneyMove } from '../../../../domain/money/ledger/afterMove.ts';
import { factsAfter } from '../../../../domain/money/ledger/afterMove.ts';
import { withLateAttempt } from '../../../../domain/money/ledger/attempts.ts';
import { withCashBooked } from '../../../../domain/money/ledger/cash.ts';
import type { DriverWork } from '../../../../domain/money/ledger/facts.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import { hasEnded, hasReached, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { MoneyCause } from '../../../../domain/orders/moneyLines.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import type { CheckedMove } from '../moves/move.ts';
import { ordersOf } from '../moves/move.ts';
import type { Change } from '../runs/change.ts';
import { passOnHandoverPay } from './handovers.ts';
import type { Note } from './noteFacts.ts';
import { lockFacts, noteFacts, saveNotes } from './noteFacts.ts';
import { workRater } from './payPlans.ts';
import { mayHaveWaited, withWait } from './waiting.ts';

/** Late is once the driver has set off, or close to the pickup with a driver assigned. */
function isLateCancel({ order, to, at, forCompany }: CheckedMove): boolean {
  if (to !== 'order_cancelled' || !forCompany || !order.user_id) return false;
  const minutes = order.money_facts.terms.later?.late_cancel_minutes ?? 0;
  const hasSetOff = hasReached(order.status_before_hold ?? order.status, 'pickup_started');
  return hasSetOff || (minutes > 0 && addMinutes(at, minutes) >= collectAt(order));
}

const moneyMoveOf = (move: CheckedMove, day: string, workOf: MoneyMove['workOf']): MoneyMove => ({
  from: move.order.status,
  to: move.to,
  fromDriverId: move.order.user_id,
  driverId: move.driverId,
  isReported: move.report !== undefined,
  isLateCancel: isLateCancel(move),
  isUndo: move.details?.undone,
  day,
  workOf,
});

/** Most steps change no fact, and a trial with any day and plan tells which without a query. */
function isNews(move: CheckedMove): boolean {
  const { money_facts, day } = move.order;
  const anyWork = (driver_id: number): DriverWork => ({
    driver_id,
    day,
    plan_pay: null,
    failed_attempt_percent: 100,
  });
  return (
    mayHaveWaited(move) ||
    !isDeepStrictEqual(factsAfter(money_facts, moneyMoveOf(move, day, anyWork)), money_facts)
  );
}

function causeOf({ order, to }: CheckedMove): MoneyCause {
  if (to === 'delivery_done') return 'delivered';
  if (hasEnded(to)) return 'cancelled';
  if (isWaiting(to) || hasEnded(order.status)) return 'reset';
  if (to === 'pickup_done') return 'collected';
  return to === 'assigned' ? 'handover' : 'attempted';
}

const driversIn = ({ order, driverId }: CheckedMove): number[] =>
  [order.user_id, driverId, order.money_facts.arrived_id].flatMap((id) => id ?? []);

/** Notes what the moves mean for money. Each move's order is as it was before, and its jobs as they are after. */
export async function noteMoves(change: Change, all: readonly CheckedMove[]): Promise<void> {
  const moves = all.filter(isNews);
  if (moves.length === 0) return;
  const orders = await lockFacts(change, idsOf(ordersOf(moves)));
  const driverIds = [...new Set(moves.flatMap(driversIn))];
  const workOf = await workRater(change, driverIds);
  const notes: Note[] = [];
  for (const move of moves) {
    const order = valueAt(orders, move.order.id);
    const day = localDay(move.at, order.time_zone);
    const facts = factsAfter(
      order.money_facts,
      moneyMoveOf(move, day, (driverId) => workOf(order, driverId, day)),
    );
    notes.push({ order, cause: causeOf(move), facts: await withWait(change, facts, move) });
  }
  await saveNotes(change, notes);
  await passOnHandoverPay(change, notes);
}

/** A driver's arrival or failed attempt, made with no signal, that can no longer be a change of status. They are paid for it. */
export function noteLateAttempt(work: Work, { id }: OrderRow, driverId: number, at: Instant): Promise<void> {
  return noteFacts(work, id, 'attempted', async (facts, order) => {
    const workOf = await workRater(work, [driverId]);
    return withLateAttempt(facts, workOf(order, driverId, localDay(at, order.time_zone)));
  });
}

/** A pickup, made with no signal, that can no longer be a change of status. Its driver holds the cash that they took there. */
export function noteLatePickup(work: Work, { id }: OrderRow, driverId: number, at: Instant): Promise<void> {
  return noteFacts(work, id, 'collected', (facts, { time_zone }) =>
    withCashBooked(facts, 'pickup', driverId, localDay(at, time_zone)),
  );
}
