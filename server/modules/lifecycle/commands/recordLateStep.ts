import type { StatedReason } from '../../../../domain/orders/events.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { hasEnded, hasReached, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { later } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { tellingOthersToStop } from '../drivers/tellToStop.ts';
import { logEvent } from '../events/events.ts';
import {
  CUSTOMER,
  carrierOf,
  driverHolder,
  handCarriedParcels,
  handParcelsTo,
  parcelsOf,
} from '../goods/custody.ts';
import { jobsOf, mainJob, pendingHandovers, pendingJobs } from '../goods/jobs.ts';
import { sendGoodsBack } from '../goods/sendGoodsBack.ts';
import { releaseJobs } from '../goods/writeJobs.ts';
import { noteLateAttempt, noteLatePickup } from '../money/noteMoves.ts';
import { catchUp } from '../moves/catchUp.ts';
import { failAttempt } from '../moves/followMove.ts';
import type { Move } from '../moves/move.ts';
import { moveOrder } from '../moves/moveOrders.ts';
import { changeOrder, lockOrder } from '../orders/orderRows.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import { keepBack } from './keepBack.ts';
import { returnUnasked } from './returnGoods.ts';

// What happened in the street is a fact. These record a driver's step that the order, as it now stands, has no room for.

export interface LateStep {
  driverId: number;
  /** `on_hold` is a failed attempt. */
  did: OrderStatus | 'returned';
  at: Instant;
  jobId?: number | null;
  details: StatedReason;
  undeliveredIds: readonly number[];
  /** Something that is known to have come after it says where the goods are. */
  isOvertaken: boolean;
  /** Their arrival is known, and has been counted as an attempt. */
  wasAtDoor: boolean;
}

const asFact = ({ driverId, at, details }: LateStep): Omit<Move, 'order' | 'to'> => ({
  driverId,
  forced: true,
  isLate: true,
  hasGoods: true,
  report: { occurred_at: at },
  details: { ...details, late: true },
});

async function callOffLegs(change: Change, order: OrderRow): Promise<void> {
  const jobs = await jobsOf(change, order.id);
  await releaseJobs(change, [...pendingHandovers(jobs), ...pendingJobs(jobs, 'return')], 'cancelled');
}

/** An order that has ended stays so, and its goods go back. A hold stays too. Any other order is the driver's again. */
async function takeAboard(
  change: Change,
  order: OrderRow,
  step: LateStep,
  to: OrderStatus,
): Promise<OrderRow> {
  const { driverId, at } = step;
  await handParcelsTo(change, order.id, driverHolder(driverId));
  if (hasEnded(order.status) || order.status === 'on_hold') await noteLatePickup(change, order, driverId, at);
  if (hasEnded(order.status)) {
    await callOffLegs(change, order);
    await sendGoodsBack(change, [order]);
    return changeOrder(change, order.id, { live: true });
  }
  if (order.status !== 'on_hold') return moveOrder(change, order, to, asFact({ ...step, details: {} }));
  const runIds = await catchUp(change, [{ order, to: 'pickup_done', driverId, at, hasGoods: true }]);
  const run_id = runIds.get(order.id);
  return changeOrder(change, order.id, { user_id: driverId, run_id, status_before_hold: 'pickup_done' });
}

/** A reset or a handover that was made knowing that the driver had the goods still stands. */
async function recordProgress(
  change: Change,
  order: OrderRow,
  step: LateStep,
  to: OrderStatus,
): Promise<OrderRow> {
  const hasGoods = hasReached(to, 'pickup_done');
  if (hasGoods && (await carrierOf(change, order.id)) !== step.driverId)
    return takeAboard(change, order, step, to);
  const isAhead =
    order.user_id === step.driverId && needsDriver(order.status) && !hasReached(order.status, to);
  return isAhead ? moveOrder(change, order, to, { ...asFact({ ...step, details: {} }), hasGoods }) : order;
}

const isAtDoorWith = ({ status, user_id }: OrderRow, driverId: number): boolean =>
  status === 'delivery_arrived' && user_id === driverId;

async function recordArrival(change: Change, order: OrderRow, step: LateStep): Promise<OrderRow> {
  const arrived = step.isOvertaken ? order : await recordProgress(change, order, step, 'delivery_arrived');
  if (step.wasAtDoor || isAtDoorWith(arrived, step.driverId)) return arrived;
  await noteLateAttempt(change, arrived, step.driverId, step.at);
  return lockOrder(asSystem(change), order.id);
}

async function recordFailure(change: Change, before: OrderRow, step: LateStep): Promise<OrderRow> {
  const order = await recordArrival(change, before, step);
  if (step.isOvertaken) return order;
  if (isAtDoorWith(order, step.driverId)) return moveOrder(change, order, 'on_hold', asFact(step));
  // A hold at the door has counted as the failure, and a customer whose order is complete is told of none.
  if (order.status_before_hold === 'delivery_arrived' || order.status === 'delivery_done') return order;
  const jobs = await jobsOf(change, order.id);
  const details = { ...step.details, late: true };
  if (order.status === 'on_hold' && order.user_id === step.driverId)
    await failAttempt(change, { order, at: step.at }, details);
  else
    await logEvent(change, order.id, {
      event_type: 'attempt_failed',
      job_id: mainJob(jobs, 'delivery').id,
      occurred_at: step.at,
      details,
    });
  return order;
}

async function deliverAll(change: Change, order: OrderRow, step: LateStep): Promise<OrderRow> {
  if (order.status === 'delivery_done' && order.user_id === step.driverId) {
    await callOffLegs(change, order);
    await handParcelsTo(change, order.id, CUSTOMER);
    return changeOrder(change, order.id, { live: false });
  }
  return moveOrder(change, order, 'delivery_done', {
    ...asFact(step),
    resolution: { order_resolution_id: null, resolution_additional_info: null },
    changes: { ended_at: later(step.at, order.created_at) },
  });
}

/** Nothing overtakes a delivery. Only the parcels that it kept back may have gone on since. */
async function recordDelivery(change: Change, order: OrderRow, step: LateStep): Promise<OrderRow> {
  const kept = (await parcelsOf(change, order.id)).find(({ id }) => step.undeliveredIds.includes(id));
  const delivered = await deliverAll(change, order, step);
  if (!kept) return delivered;
  const { holder, holder_place_id, holder_user_id } = kept;
  const keeper =
    step.isOvertaken && holder !== 'customer'
      ? { holder, holder_place_id, holder_user_id }
      : driverHolder(step.driverId);
  return keepBack(change, delivered, keeper, step.undeliveredIds, {
    occurred_at: step.at,
    details: step.details,
  });
}

async function recordReturn(
  change: Change,
  order: OrderRow,
  { driverId, at, jobId }: LateStep,
): Promise<OrderRow> {
  const isCarried = (await carrierOf(change, order.id)) !== null;
  await (isCarried ? handCarriedParcels : handParcelsTo)(change, order.id, driverHolder(driverId));
  return returnUnasked(change, order, driverId, { occurred_at: at, job_id: jobId });
}

async function record(change: Change, order: OrderRow, step: LateStep, did: OrderStatus): Promise<OrderRow> {
  if (did === 'delivery_done') return recordDelivery(change, order, step);
  if (did === 'on_hold') return recordFailure(change, order, step);
  if (did === 'delivery_arrived') return recordArrival(change, order, step);
  return step.isOvertaken ? order : recordProgress(change, order, step, did);
}

/** Leaves each parcel where the driver put it, and tells any other driver whose work that ends. */
export function recordLateStep(work: Work, order: OrderRow, step: LateStep): Promise<OrderRow> {
  const { did, driverId } = step;
  return changing(work, async (change) => {
    if (did === 'returned') return step.isOvertaken ? order : recordReturn(change, order, step);
    return tellingOthersToStop(change, order, driverId, () => record(change, order, step, did));
  });
}
