import { sql } from 'kysely';
import type { Resolution } from '../../../../domain/orders/input.ts';
import { canMove, hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { carrierOf } from '../goods/custody.ts';
import { type Move, moveOrder } from '../moves/moveOrder.ts';
import { lockOrder } from '../orders/orderRows.ts';

type Ending = 'complete' | 'cancel' | 'reject';

/** With no reason given, the company's default for this ending applies, or else everyone's. */
async function moveFor(work: Work, order: OrderRow, ending: Ending, given: Resolution): Promise<Move> {
  const usable = work.db
    .selectFrom('order_resolutions')
    .select(['id', 'reason', 'type'])
    .where('archived_at', 'is', null)
    .where(sql<boolean>`(company_ids = '{}' or ${order.company_id} = any(company_ids))`);
  const wanted = given.order_resolution_id;
  const reason = await (wanted
    ? usable.where('id', '=', wanted)
    : usable
        .where('type', '=', ending)
        .where('default', '=', true)
        .orderBy(sql`company_ids = '{}'`)
        .orderBy('id')
  ).executeTakeFirst();
  if (wanted && !reason) throw invalid({ order_resolution_id: 'no_such_record' });
  if (reason && (reason.type === 'complete') !== (ending === 'complete'))
    throw invalid({ order_resolution_id: 'other_ending' });
  return {
    forCompany: ending === 'cancel',
    resolution: { ...given, order_resolution_id: reason?.id },
    details: { reason: reason?.reason, ...(ending === 'reject' && { rejected: true }) },
  };
}

export async function cancelOrder(work: Work, id: number, resolution: Resolution = {}): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  return moveOrder(work, order, 'order_cancelled', await moveFor(work, order, 'cancel', resolution));
}

/** The firm turns the order down. Once it has collected the goods it can only cancel. */
export async function rejectOrder(work: Work, id: number, resolution: Resolution = {}): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (await carrierOf(work, id)) throw conflict('too_late_to_reject');
  return moveOrder(work, order, 'order_cancelled', await moveFor(work, order, 'reject', resolution));
}

/** "Mark as completed" works on any order that has not ended, with or without a driver. */
export async function completeOrder(work: Work, id: number, resolution: Resolution = {}): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  if (hasEnded(order.status)) throw conflict('order_ended');
  const move = await moveFor(work, order, 'complete', resolution);
  return moveOrder(work, order, 'delivery_done', { ...move, forced: !canMove(order, 'delivery_done') });
}
