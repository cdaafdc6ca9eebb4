import * as z from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { flag, id } from '../../../../domain/entities/fields.ts';
import { hasEnded, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { roadObstacles } from '../../../planning/eligibility.ts';
import { callOffWayBack, handOverWayBack } from '../../lifecycle/commands/handOverWayBack.ts';
import { oneByOne } from '../../lifecycle/commands/oneByOne.ts';
import { replaceGoods } from '../../lifecycle/commands/replaceGoods.ts';
import { carrierOf } from '../../lifecycle/goods/custody.ts';
import { jobsOf, pendingHandovers } from '../../lifecycle/goods/jobs.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { findDriver } from '../runs/runDriver.ts';
import { assignOrder, notEligible } from './assignOrder.ts';
import { loadCandidates } from './candidates.ts';

export const handOverInput = z.object({
  user_id: id(),
  /** The goods on board are given up, and the pickup packs the order again. */
  fresh_goods: flag().optional(),
  force: flag().optional(),
});

/** Whether the goods are with that driver to stay, or are to be fetched by them. */
function isTheirsAlready(order: OrderRow, jobs: readonly Job[], carrier: number, driverId: number): boolean {
  const [leg] = pendingHandovers(jobs);
  if (leg) return leg.user_id === driverId;
  return carrier === driverId && (order.user_id === driverId || !needsDriver(order.status));
}

/** Gives an order to another driver when the one who has its goods cannot go on. Goods on their way back go on back. */
export async function handOverOrder(
  work: Work,
  orderId: number,
  { user_id, fresh_goods, force }: z.output<typeof handOverInput>,
): Promise<OrderRow> {
  const order = await lockOrder(work, orderId);
  const carrier = await carrierOf(work, orderId);
  if (!carrier) throw conflict('not_on_board');
  if (fresh_goods && hasEnded(order.status)) throw conflict('order_ended');
  const isNoChange = fresh_goods
    ? carrier === user_id && order.user_id === user_id
    : isTheirsAlready(order, await jobsOf(work, orderId), carrier, user_id);
  if (isNoChange) throw invalid({ user_id: 'own_driver' });
  const taker = await findDriver(work, user_id);
  if (fresh_goods) {
    await replaceGoods(work, order, carrier);
  } else if (!needsDriver(order.status)) {
    if (!taker.is_active) throw notEligible(taker, 'disabled');
    const broken = carrier === user_id ? [] : roadObstacles(taker);
    if (broken[0] && !force) throw notEligible(taker, broken[0]);
    return handOverWayBack(work, order, carrier, user_id, broken);
  } else if (carrier !== user_id) {
    await callOffWayBack(work, order);
  }
  const isGivenBack = carrier === user_id && !fresh_goods;
  return assignOrder(work, order, user_id, { force: force || isGivenBack, isHandover: true });
}

export async function handOverOrders(
  work: Work,
  ids: readonly number[],
  input: z.output<typeof handOverInput>,
): Promise<Outcome<OrderRow>[]> {
  const takers = await loadCandidates(work, [input.user_id]);
  return oneByOne(work, ids, (each, id) => handOverOrder(each, id, input), idsOf(takers));
}
