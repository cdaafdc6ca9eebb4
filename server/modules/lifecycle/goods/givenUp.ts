import type { Work } from '../../platform/work/work.ts';
import type { PhoneReport } from '../events/events.ts';
import { logEvent } from '../events/events.ts';
import { closeTickets, raiseTicket } from '../events/raiseTicket.ts';
import { barcodeList, parcelsOf } from './custody.ts';

// An order's parcels are the ones that its customer is to get. Those that were replaced are kept track of by a ticket.

/** The driver holds parcels that the order no longer needs. The ticket names them, and stays open until they are dealt with. */
export async function noteGivenUp(work: Work, orderId: number, driverId: number): Promise<void> {
  const text = barcodeList(await parcelsOf(work, orderId));
  await raiseTicket(work, 'goods_given_up', orderId, { text, driverId });
}

/** Gives whether the driver had any. */
export const closeGivenUp = (work: Work, order_id: number, driver_id: number): Promise<boolean> =>
  closeTickets(work, { order_id, driver_id, kind: 'goods_given_up' });

/** The same, for parcels that have been handed back. */
export async function returnGivenUp(
  work: Work,
  orderId: number,
  driverId: number,
  report: PhoneReport = {},
): Promise<boolean> {
  const hadAny = await closeGivenUp(work, orderId, driverId);
  if (hadAny) await logEvent(work, orderId, { ...report, event_type: 'given_up_returned' });
  return hadAny;
}
