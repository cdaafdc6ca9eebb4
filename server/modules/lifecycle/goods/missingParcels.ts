import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import type { PhoneReport } from '../events/events.ts';
import { logEvent } from '../events/events.ts';
import { closeTickets, raiseTicket } from '../events/raiseTicket.ts';
import { editOrder } from '../orders/orderRows.ts';
import { barcodeList, carrierOf, driverHolder, parcelsOf, parcelsToDeliver, siteHolder } from './custody.ts';
import { mainJob, pendingJobs } from './jobs.ts';

/** Before the pickup of the rest. One that is missing from another driver's van is taken never to have left its site. */
export async function leaveParcels(
  work: Work,
  order: OrderRow,
  jobs: readonly Job[],
  driverId: number,
  parcelIds: readonly number[],
  { occurred_at }: PhoneReport,
): Promise<void> {
  const isTheirs =
    order.user_id === driverId || pendingJobs(jobs, 'pickup').some(({ user_id }) => user_id === driverId);
  const waiting = (await parcelsToDeliver(work, order.id)).filter(
    ({ holder }) => isTheirs || holder === 'site',
  );
  const missing = waiting.filter(({ id }) => parcelIds.includes(id));
  if (missing.length === 0) return;
  if (missing.length === waiting.length) throw invalid({ missing_parcel_ids: 'nothing_collected' });
  await work.db
    .updateTable('parcels')
    .set({ ...siteHolder(mainJob(jobs, 'pickup').place_id), left_behind: true })
    .where(isAnyOf('id', idsOf(missing)))
    .execute();
  const text = barcodeList(missing);
  await logEvent(work, order.id, { event_type: 'parcels_missing', occurred_at, details: { text } });
  await raiseTicket(work, 'parcels_missing', order.id, { text, driverId });
}

/** They join the rest in the van. If the driver no longer has the rest, or these have gone another way, the office must look. */
export async function findParcels(
  work: Work,
  order: OrderRow,
  driverId: number,
  parcelIds: readonly number[],
  report: PhoneReport,
): Promise<OrderRow> {
  const left = (await parcelsOf(work, order.id)).filter(({ left_behind }) => left_behind);
  const found = left.filter(({ id }) => parcelIds.includes(id));
  if (found.length === 0 || (await carrierOf(work, order.id)) !== driverId) throw conflict('parcel_gone_on');
  await work.db
    .updateTable('parcels')
    .set({ ...driverHolder(driverId), left_behind: false })
    .where(isAnyOf('id', idsOf(found)))
    .execute();
  await logEvent(work, order.id, {
    ...report,
    event_type: 'parcels_found',
    details: { text: barcodeList(found) },
  });
  if (found.length === left.length) await closeTickets(work, { order_id: order.id, kind: 'parcels_missing' });
  return editOrder(work, order.id, {});
}
