import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { CUSTOMER, carrierOf, driverHolder, handParcelsTo } from '../goods/custody.ts';
import { jobsOf, pendingJobs } from '../goods/jobs.ts';
import { sendGoodsBack } from '../goods/sendGoodsBack.ts';
import { releaseJobs } from '../goods/writeJobs.ts';
import { changeOrder } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';

/** A cancelled order stays cancelled, but its parcels are where the driver says that they are. */
export async function followCancelledGoods(
  work: Work,
  order: OrderRow,
  driverId: number,
  reported: OrderStatus | undefined,
): Promise<OrderRow> {
  const carrier = await carrierOf(work, order.id);
  const isCollected = reported === 'pickup_done' && carrier === null && order.user_id === driverId;
  const isDelivered = reported === 'delivery_done' && carrier === driverId;
  if (!isCollected && !isDelivered) return order;

  return changing(work, async (change) => {
    await handParcelsTo(change, order.id, isCollected ? driverHolder(driverId) : CUSTOMER);
    if (isCollected) await sendGoodsBack(change, [order]);
    else await releaseJobs(change, pendingJobs(await jobsOf(change, order.id), 'return'), 'cancelled');
    return changeOrder(change, order.id, { live: isCollected });
  });
}
