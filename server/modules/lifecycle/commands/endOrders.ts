import { sql } from 'kysely';
import { idsOf, nth } from '../../../../domain/collections/lists.ts';
import type { OrderResolution } from '../../../../domain/entities/orderResolution.ts';
import type { Resolution } from '../../../../domain/orders/input.ts';
import { canMove, hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { onlyOutcome } from '../../platform/refusals/outcomes.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { carriersOf } from '../goods/custody.ts';
import { cancelledAlong } from '../moves/followWayOut.ts';
import type { Move } from '../moves/move.ts';
import { moveThoseAllowed } from '../moves/moveOrders.ts';
import { withLockedOrders } from '../orders/withLockedOrders.ts';

export type Ending = 'complete' | 'cancel' | 'reject';

type UsableReason = Pick<OrderResolution, 'id' | 'reason' | 'type' | 'company_ids'>;

/** The reason that was given, or else the defaults for this ending, a company's own before everyone's. */
function reasonsFor(
  { db }: Work,
  ending: Ending,
  wantedId: number | null | undefined,
): Promise<UsableReason[]> {
  const inUse = db
    .selectFrom('order_resolutions')
    .select(['id', 'reason', 'type', 'company_ids'])
    .where('archived_at', 'is', null);
  if (wantedId) return inUse.where('id', '=', wantedId).execute();
  return inUse
    .where('type', '=', ending)
    .where('default', '=', true)
    .orderBy(sql`company_ids = '{}'`)
    .orderBy('id')
    .execute();
}

function endingMove(
  order: OrderRow,
  ending: Ending,
  given: Resolution,
  reasons: readonly UsableReason[],
): Move {
  const reason = reasons.find(
    ({ company_ids }) => company_ids.length === 0 || company_ids.includes(order.company_id),
  );
  if (given.order_resolution_id && !reason) throw invalid({ order_resolution_id: 'no_such_record' });
  if (reason && (reason.type === 'complete') !== (ending === 'complete'))
    throw invalid({ order_resolution_id: 'other_ending' });

  const to = ending === 'complete' ? 'delivery_done' : 'order_cancelled';
  return {
    order,
    to,
    forced: ending === 'complete' && !canMove(order, to),
    forCompany: ending === 'cancel',
    resolution: { ...given, order_resolution_id: reason?.id },
    details: { reason: reason?.reason, ...(ending === 'reject' && { rejected: true }) },
  };
}

/**
 * To complete works on any order that has not ended, with or without a driver. To reject is the firm turning an order
 * down; once it has collected the goods it can only cancel.
 */
export async function endLockedOrders(
  work: Work,
  orders: readonly OrderRow[],
  ending: Ending,
  given: Resolution,
): Promise<Outcome<OrderRow>[]> {
  const reasons = await reasonsFor(work, ending, given.order_resolution_id);
  const carriers = ending === 'reject' ? await carriersOf(work, idsOf(orders)) : undefined;
  // A way back that has followed its way out is as its caller wants it.
  const along = await cancelledAlong(work, ending === 'complete' ? [] : orders);
  const outcomes = await moveThoseAllowed(work, orders, (order) => {
    if (ending !== 'cancel' && hasEnded(order.status)) throw conflict('order_ended');
    if (carriers?.has(order.id)) throw conflict('too_late_to_reject');
    return endingMove(order, ending, given, reasons);
  });
  return orders.map((order, place) => (along.has(order.id) ? order : nth(outcomes, place)));
}

export const endOrders = (
  work: Work,
  ids: readonly number[],
  ending: Ending,
  given: Resolution = {},
): Promise<Outcome<OrderRow>[]> =>
  withLockedOrders(work, ids, (orders, turn) => endLockedOrders(turn, orders, ending, given));

export const endOrder = async (
  work: Work,
  id: number,
  ending: Ending,
  given?: Resolution,
): Promise<OrderRow> => onlyOutcome(await endOrders(work, [id], ending, given));
