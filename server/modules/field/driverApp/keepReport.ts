import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { OrderEvent } from '../../../../domain/orders/events.ts';
import { needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { LateStep } from '../../lifecycle/commands/recordLateStep.ts';
import { recordLateStep } from '../../lifecycle/commands/recordLateStep.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import { carrierOf, parcelsOf } from '../../lifecycle/goods/custody.ts';
import { closeGivenUp, noteGivenUp } from '../../lifecycle/goods/givenUp.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { hasGivenUp, isDeliveredByDriver, isOvertaken, isRepeat, wasAtDoor } from './streetSteps.ts';

/** Whether the order was ever given to this driver. */
export async function hasHeld({ db }: Reading, orderId: number, driverId: number): Promise<boolean> {
  const given = db
    .selectFrom('order_events')
    .select('id')
    .where('order_id', '=', orderId)
    .where(sql<boolean>`details->>'driver_id' = ${String(driverId)}`);
  return Boolean(await given.executeTakeFirst());
}

export interface RefusedStep extends Omit<LateStep, 'isOvertaken' | 'wasAtDoor'> {
  clientId?: string | null;
  /** The code of the refusal that it would have met. */
  refusal: string;
}

/** Parcels may have been split off meanwhile. A delivery that keeps back all the rest is a failed attempt. */
async function asItStands(work: Work, order: OrderRow, step: RefusedStep): Promise<RefusedStep> {
  if (step.did !== 'delivery_done') return step;
  const ids = idsOf((await parcelsOf(work, order.id)).filter(({ left_behind }) => !left_behind));
  const undeliveredIds = ids.filter((id) => step.undeliveredIds.includes(id));
  return { ...step, undeliveredIds, did: undeliveredIds.length === ids.length ? 'on_hold' : step.did };
}

/** The given-up parcels reached the customer after all, so any fresh ones on a van are the spare ones now. */
async function swapGivenUp(work: Work, order: OrderRow, driverId: number): Promise<void> {
  await closeGivenUp(work, order.id, driverId);
  const carrier = await carrierOf(work, order.id);
  if (carrier && carrier !== driverId) await noteGivenUp(work, order.id, carrier);
}

async function applyStep(
  work: Work,
  order: OrderRow,
  log: readonly OrderEvent[],
  step: RefusedStep,
): Promise<OrderRow> {
  const { did, driverId } = step;
  const isDelivered = isDeliveredByDriver(log);
  const isSpare = hasGivenUp(log, driverId);
  if (isDelivered) {
    // It is delivered and paid once. A failure before that was still an attempt, and kept-back parcels still go back.
    const isOfKeptBack = did === 'returned' && !isSpare && (await carrierOf(work, order.id)) !== null;
    if (did !== 'on_hold' && !isOfKeptBack) return order;
  }
  if (isSpare && did === 'delivery_done') await swapGivenUp(work, order, driverId);
  const isOfOtherGoods = (isSpare && did !== 'delivery_done') || (isDelivered && did === 'on_hold');
  return recordLateStep(work, order, {
    ...step,
    isOvertaken: isOfOtherGoods || isOvertaken(log, step),
    wasAtDoor: !isDelivered && wasAtDoor(log, driverId),
  });
}

/** A step that was taken with no signal cannot be taken back. One that no longer fits is recorded, and shown to a person. */
export async function keepReport(
  work: Work,
  order: OrderRow,
  log: readonly OrderEvent[],
  refused: RefusedStep,
): Promise<OrderRow> {
  const step = await asItStands(work, order, refused);
  const { did, driverId, at, details, refusal } = step;
  if (isRepeat(log, step)) return order;
  const isCompletedForThem = order.status === 'delivery_done' && order.user_id === driverId;
  if (isCompletedForThem && did !== 'pickup_done' && did !== 'returned' && needsDriver(did)) return order;
  await logEvent(work, order.id, {
    event_type: 'report_kept',
    job_id: step.jobId,
    client_id: step.clientId,
    occurred_at: at,
    details: { ...details, reported: did === 'returned' ? undefined : did, refusal },
  });
  const isAgreed = isCompletedForThem && did === 'delivery_done' && step.undeliveredIds.length === 0;
  if (!isAgreed) await raiseTicket(work, 'report_kept', order.id, { driverId });
  return applyStep(work, order, log, step);
}
