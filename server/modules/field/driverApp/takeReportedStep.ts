import type { OrderEvent } from '../../../../domain/orders/events.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { hasReached, isToCollect, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { collectWayBack, wayBackLegOf } from '../../lifecycle/commands/handOverWayBack.ts';
import { returnGoods } from '../../lifecycle/commands/returnGoods.ts';
import { eventsOf } from '../../lifecycle/events/events.ts';
import { carrierOf } from '../../lifecycle/goods/custody.ts';
import { returnGivenUp } from '../../lifecycle/goods/givenUp.ts';
import { pendingJobs } from '../../lifecycle/goods/jobs.ts';
import { conflict, Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { keepReport } from './keepReport.ts';
import { isBeforeGiven, isOutOfTurn, isOvertaken, isStreetStep, wasChangedBehind } from './streetSteps.ts';
import type { DriverStep } from './takeStep.ts';
import { takeStep } from './takeStep.ts';

/** A step as it is reported. With no `to`, the goods were handed back. */
type ReportedStep = Omit<DriverStep, 'to'> & { to: OrderStatus | undefined };

const OUT_OF_PLACE = ['not_your_order', 'illegal_move', 'nothing_to_return'];

/** Automatic arrival or the office may have taken a step for the driver. Putting a drop-off back in the queue is a step of its own. */
function isBehind({ status }: OrderRow, to: OrderStatus): boolean {
  return (
    needsDriver(status) &&
    needsDriver(to) &&
    hasReached(status, to) &&
    !(status === 'delivery_started' && to === 'pickup_done')
  );
}

/** Goods that are on their way back are fetched with no change of status, so only the collection itself counts. */
async function takeWayBackStep(
  work: Work,
  driverId: number,
  leg: Job,
  { order, to, report }: ReportedStep,
): Promise<OrderRow> {
  if (to && isToCollect(to)) return order;
  if (to === 'pickup_done') return collectWayBack(work, order, leg, driverId, report);
  if (to) throw conflict('illegal_move', { from: order.status, to, allowed: 'pickup_done' });
  return returnGoods(
    work,
    await collectWayBack(work, order, leg, driverId, { occurred_at: report.occurred_at }),
    report,
  );
}

async function handBack(
  work: Work,
  driverId: number,
  { order, jobs, report }: ReportedStep,
): Promise<OrderRow> {
  const isCarrier = (await carrierOf(work, order.id)) === driverId;
  const isCalledOff = jobs.some(
    ({ id, kind, status }) => id === report.job_id && kind === 'return' && status === 'cancelled',
  );
  const isAskedFor = pendingJobs(jobs, 'return').some(
    ({ user_id }) => user_id === driverId || !needsDriver(order.status),
  );
  if (isCarrier && isAskedFor && !isCalledOff) return returnGoods(work, order, report);
  if (await returnGivenUp(work, order.id, driverId, report)) return order;
  throw conflict('nothing_to_return');
}

/** Takes the step if the order has room for it, and otherwise refuses it with nothing changed. */
async function takeInTurn(work: Work, driverId: number, step: ReportedStep): Promise<OrderRow> {
  const { order, jobs, to } = step;
  const leg = wayBackLegOf(order, jobs, driverId);
  if (leg) return takeWayBackStep(work, driverId, leg, step);
  if (!to) return handBack(work, driverId, step);
  if (order.user_id !== driverId) throw conflict('not_your_order');
  return takeStep(work, driverId, { ...step, to });
}

/** Whether the office held or completed the order, so that a step which looks in turn was taken without knowing that. */
function isOfficesWord({ status }: OrderRow, log: readonly OrderEvent[]): boolean {
  const last = log.findLast(({ order_status }) => order_status);
  return (status === 'on_hold' || status === 'delivery_done') && last?.origin !== 'mobile';
}

/** A step that the driver has left behind, so that a refusal is of no use to them. */
async function takePastStep(
  work: Work,
  driverId: number,
  step: ReportedStep,
  log: readonly OrderEvent[],
  isOffline: boolean,
): Promise<OrderRow> {
  const { order, jobs, to, at, report, details, undeliveredIds } = step;
  const past = { driverId, did: to ?? ('returned' as const), at, details, undeliveredIds };
  const keep = (refusal: string): Promise<OrderRow> =>
    keepReport(work, order, log, { ...past, jobId: report.job_id, clientId: report.client_id, refusal });
  if (to !== 'delivery_done' && isOutOfTurn(log, past))
    return to && needsDriver(to) ? order : keep('out_of_turn');
  // It is from an earlier turn with the order, though it may fit the one that they have been given since.
  if (to !== 'delivery_done' && isBeforeGiven(log, past) && isOvertaken(log, past))
    return keep('out_of_turn');
  if (to && order.user_id === driverId && !wayBackLegOf(order, jobs, driverId)) {
    if (isBehind(order, to)) return order;
    const isAnotherTry = to === 'delivery_started' && pendingJobs(jobs, 'return').length > 0;
    if (isOfficesWord(order, log) && !isAnotherTry) return keep('illegal_move');
  }
  return takeInTurn(work, driverId, step).catch((refusal: unknown) => {
    const isOfPlace = refusal instanceof Refusal && OUT_OF_PLACE.includes(refusal.code);
    if (refusal instanceof Refusal && (isOffline || isOfPlace)) return keep(refusal.code);
    throw refusal;
  });
}

/** A step is past if the phone says so, or if it gives its time and the order was changed behind the driver's back. */
export async function takeReportedStep(
  work: Work,
  driverId: number,
  step: ReportedStep,
  { offline, isDated }: { offline?: boolean | null; isDated: boolean },
): Promise<OrderRow> {
  const mayBePast = isStreetStep(step.to ?? 'returned') && (offline ?? isDated);
  if (!mayBePast) return takeInTurn(work, driverId, step);
  const log = await eventsOf(work, step.order.id);
  // A tracker may have had a signal while the app had none.
  const isSeenSince = log.some(({ details, occurred_at }) => details.by_position && occurred_at > step.at);
  const isLate = wasChangedBehind(log, driverId) || (offline === true && isSeenSince);
  return offline || isLate
    ? takePastStep(work, driverId, { ...step, isLate }, log, offline === true)
    : takeInTurn(work, driverId, step);
}
