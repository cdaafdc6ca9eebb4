import type { LaterRates } from '../../../../domain/money/pricing.ts';
import { sumOf, waitingCharge } from '../../../../domain/money/pricing.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { hasReached } from '../../../../domain/orders/lifecycle.ts';
import type { MoneyReason } from '../../../../domain/orders/moneyLines.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addMinutes, later, secondsBetween } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { eventsOf } from '../events/events.ts';
import { jobsOf, mainJob } from '../goods/jobs.ts';
import type { NewMoneyLine } from './money.ts';

interface Step {
  order: OrderRow;
  to: OrderStatus;
  at: Instant;
  forCompany?: boolean;
}

type Rule = (work: Work, rates: LaterRates, step: Step) => Promise<number>;

async function charged({ db }: Work, orderId: number, reason: MoneyReason): Promise<number> {
  const lines = db.selectFrom('money_lines').select(['reason', 'amount']);
  return sumOf(await lines.where((row) => row.and({ order_id: orderId, reason })).execute());
}

/** From the driver's arrival or the time agreed, whichever is later. One wait is charged once, whatever it collects. */
const waiting: Rule = async (work, rates, { order, to, at }) => {
  if (to !== 'pickup_done' || order.status !== 'pickup_arrived') return 0;
  const pickup = mainJob(await jobsOf(work, order.id), 'pickup');
  const isHandover = pickup.done_at !== at;
  const amount = waitingCharge(
    rates,
    secondsBetween(later(order.status_at, collectAt(order, pickup.window_start_at)), at),
  );
  if (isHandover || amount === 0) return 0;
  const sameWait = await work.db
    .selectFrom('jobs')
    .innerJoin('money_lines', (join) =>
      join.onRef('money_lines.order_id', '=', 'jobs.order_id').onRef('job_id', '=', 'jobs.id'),
    )
    .innerJoin('orders', 'orders.id', 'jobs.order_id')
    .select('jobs.id')
    .where('jobs.user_id', '=', order.user_id)
    .where('jobs.done_at', '>', order.status_at)
    .where('orders.company_id', '=', order.company_id)
    .where('reason', '=', 'waiting')
    .executeTakeFirst();
  return sameWait ? 0 : amount;
};

/** Late is once the driver has set off, or close to the pickup with a driver assigned. A reset takes the charge back. */
const lateCancel: Rule = async (work, rates, { order, to, at, forCompany }) => {
  if (order.status === 'order_cancelled' && to !== 'archived')
    return -(await charged(work, order.id, 'late_cancel'));
  if (to !== 'order_cancelled' || !forCompany || !order.user_id) return 0;
  const hasSetOff = hasReached(order.status_before_hold ?? order.status, 'pickup_started');
  const isClose =
    rates.late_cancel_minutes > 0 && addMinutes(at, rates.late_cancel_minutes) >= collectAt(order);
  return hasSetOff || isClose ? rates.late_cancel_fee : 0;
};

/** Each failed attempt is charged for when a driver sets off for that door again. */
const secondAttempt: Rule = async (work, rates, { order, to }) => {
  if (to !== 'delivery_started' || rates.second_attempt_fee === 0) return 0;
  const failures = (await eventsOf(work, order.id)).filter(
    ({ event_type }) => event_type === 'attempt_failed',
  );
  return failures.length * rates.second_attempt_fee - (await charged(work, order.id, 'second_attempt'));
};

const RULES = [
  ['waiting', 'pickup', waiting],
  ['late_cancel', 'pickup', lateCancel],
  ['second_attempt', 'delivery', secondAttempt],
] as const;

/** What a move adds to the company's price. `step.order` is as it was before, and its jobs as they are after. */
export async function laterCharges(work: Work, step: Step): Promise<NewMoneyLine[]> {
  const { id, later_rates } = step.order;
  if (!later_rates) return [];
  const lines: NewMoneyLine[] = [];
  for (const [reason, visit, rule] of RULES) {
    const amount = await rule(work, later_rates, step);
    if (amount !== 0)
      lines.push({ kind: 'charge', reason, amount, job_id: mainJob(await jobsOf(work, id), visit).id });
  }
  return lines;
}
