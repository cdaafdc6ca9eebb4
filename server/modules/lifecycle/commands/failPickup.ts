import { idsOf } from '../../../../domain/collections/lists.ts';
import type { StatedReason } from '../../../../domain/orders/events.ts';
import { isToCollect } from '../../../../domain/orders/lifecycle.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import type { PhoneReport } from '../events/events.ts';
import { logEvent } from '../events/events.ts';
import { raiseTicket } from '../events/raiseTicket.ts';
import { parcelsOf } from '../goods/custody.ts';
import { moveOrder } from '../moves/moveOrders.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';
import { leaveBehind } from './giveRun.ts';

/** The order waits on hold, with no driver, for the office to decide. One that is no longer theirs to collect only has its log told. */
export function failPickup(
  work: Work,
  order: OrderRow,
  driverId: number,
  report: PhoneReport,
  details: StatedReason,
): Promise<OrderRow> {
  return changing(work, async (change) => {
    await logEvent(change, order.id, { ...report, event_type: 'pickup_failed', details });
    const isToHold = isToCollect(order.status);
    const isTheirs =
      order.user_id === driverId && (isToHold || isToCollect(order.status_before_hold ?? 'open'));
    if (!isTheirs) return order;
    const text = [details.reason, details.resolution_additional_info].filter(Boolean).join(': ');
    await raiseTicket(change, 'pickup_failed', order.id, { text, driverId });
    const { occurred_at } = report;
    await leaveBehind(
      change,
      isToHold ? await moveOrder(change, order, 'on_hold', { report: { occurred_at } }) : order,
    );
    return lockOrder(asSystem(change), order.id);
  });
}

/** Before the pickup of the rest: these parcels stay at the site. */
export async function leaveParcels(
  work: Work,
  order: OrderRow,
  parcelIds: readonly number[],
  { occurred_at }: PhoneReport,
): Promise<void> {
  const waiting = (await parcelsOf(work, order.id)).filter(({ holder }) => holder === 'site');
  const missing = waiting.filter(({ id }) => parcelIds.includes(id));
  if (missing.length === 0) return;
  if (missing.length === waiting.length) throw invalid({ missing_parcel_ids: 'nothing_collected' });
  await work.db
    .updateTable('parcels')
    .set({ left_behind: true })
    .where(isAnyOf('id', idsOf(missing)))
    .execute();
  const text = missing.map(({ barcode }) => barcode).join(', ');
  await logEvent(work, order.id, { event_type: 'parcels_missing', occurred_at, details: { text } });
  await raiseTicket(work, 'parcels_missing', order.id, { text });
}
