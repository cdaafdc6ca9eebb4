import { mayBeLeft } from '../../../domain/field/leave.ts';
import type { Leave } from '../../../domain/orders/parts.ts';
import { rulesOf } from '../proofs/proofForm.ts';
import type { OrderStop, Visit } from './visits.ts';

/** Cash or a proof may have been asked for since the recipient chose. */
export const isLeavable = (orderStop: OrderStop, leave: Leave): boolean =>
  mayBeLeft(leave.with, rulesOf({ orderStops: [orderStop] }), orderStop.order.cash_due);

/** Where the whole visit may be left, if each of its orders asks the same. */
export function leaveAskedAt({ job: { leave }, orderStops }: Visit): Leave | undefined {
  if (!leave) return undefined;
  const asksIt = (each: OrderStop): boolean =>
    each.job.leave?.with === leave.with && each.job.leave.text === leave.text && isLeavable(each, leave);
  return orderStops.every(asksIt) ? leave : undefined;
}
