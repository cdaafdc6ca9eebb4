import * as z from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { flag, id } from '../../../../domain/entities/fields.ts';
import { isOnBoard } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { oneByOne } from '../../lifecycle/commands/oneByOne.ts';
import { replaceGoods } from '../../lifecycle/commands/replaceGoods.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { findDriver } from '../runs/runDriver.ts';
import { assignOrder } from './assignOrder.ts';
import { loadCandidates } from './candidates.ts';

export const handOverInput = z.object({
  user_id: id(),
  /** The goods on board are given up, and the pickup packs the order again. */
  fresh_goods: flag().optional(),
  force: flag().optional(),
});

/** Gives an order to another driver when the one who has collected it cannot go on. */
export async function handOverOrder(
  work: Work,
  orderId: number,
  { user_id, fresh_goods, force }: z.output<typeof handOverInput>,
): Promise<OrderRow> {
  const order = await lockOrder(work, orderId);
  if (!isOnBoard(order.status)) throw conflict('not_on_board');
  if (order.user_id === user_id) throw invalid({ user_id: 'own_driver' });
  await findDriver(work, user_id);
  if (fresh_goods) await replaceGoods(work, order);
  return assignOrder(work, order, user_id, { force, isHandover: true });
}

export async function handOverOrders(
  work: Work,
  ids: readonly number[],
  input: z.output<typeof handOverInput>,
): Promise<Outcome<OrderRow>[]> {
  const takers = await loadCandidates(work, [input.user_id]);
  return oneByOne(work, ids, (each, id) => handOverOrder(each, id, input), idsOf(takers));
}
