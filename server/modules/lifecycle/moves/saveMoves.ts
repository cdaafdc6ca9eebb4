import { sql } from 'kysely';
import { idsOf, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import {
  ENDED_STATUSES,
  hasEnded,
  isWaiting,
  WAITING_STATUSES,
} from '../../../../domain/orders/lifecycle.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import type { CheckedMove } from './move.ts';
import { ordersOf } from './move.ts';

function columnsAfter({ now }: Work, move: CheckedMove, runId: number | null): Partial<OrderRow> {
  const { order, to, at } = move;
  const resolution = hasEnded(to) ? order : undefined;
  return {
    id: order.id,
    status: to,
    status_at: move.statusAt,
    status_before_hold: to === 'on_hold' ? (order.status_before_hold ?? order.status) : null,
    user_id: move.driverId,
    run_id: runId,
    dispatch_at: to === 'dispatching' ? now : null,
    assign_policy: order.assign_policy,
    marketplace: order.marketplace && isWaiting(to),
    via_place_id: order.via_place_id,
    ended_at: hasEnded(to) ? (order.ended_at ?? at) : null,
    order_resolution_id: resolution?.order_resolution_id,
    resolution_additional_info: resolution?.resolution_additional_info,
    ...move.resolution,
    ...move.changes,
  };
}

const WRITTEN = [
  'status',
  'status_at',
  'status_before_hold',
  'user_id',
  'run_id',
  'dispatch_at',
  'assign_policy',
  'marketplace',
  'via_place_id',
  'ended_at',
  'order_resolution_id',
  'resolution_additional_info',
];
const FROM_MOVED = sql.raw(WRITTEN.map((name) => `${name} = moved.${name}`).join(', '));
const HAS_ETA = sql.raw(
  `moved.status not in (${[...WAITING_STATUSES, ...ENDED_STATUSES].map((status) => `'${status}'`)})`,
);

/** A move ends every risk but lateness. Their duty looks again within seconds. */
const RISKS_AFTER = sql`array(select risk from unnest(orders.risks) as risk where risk = 'late' and moved.ended_at is null)`;

/** An order that has ended stays live while a driver has any of its goods. */
const IS_LIVE = sql`moved.ended_at is null or exists (select from parcels where order_id = moved.id and holder = 'driver')`;

const AWAITS_RELEASE = sql`(moved.user_id is not null and moved.ended_at is null
  and coalesce((select released_at is null from runs where id = moved.run_id), false))`;

/** Writes the new version of each order, and gives them in the same order. `runOf` is the run that it is on now. */
export async function saveMoves(
  work: Work,
  moves: readonly CheckedMove[],
  runOf: (move: CheckedMove) => number | null,
): Promise<OrderRow[]> {
  const ids = idsOf(ordersOf(moves));
  const columns = moves.map((move) => columnsAfter(work, move, runOf(move)));
  const { rows } = await sql<OrderRow>`
    update orders set ${FROM_MOVED}, dispatch_round = 0, risks = ${RISKS_AFTER}, live = ${IS_LIVE},
      awaits_release = ${AWAITS_RELEASE},
      eta_at = case when ${HAS_ETA} and not ${AWAITS_RELEASE} then orders.eta_at end,
      pickup_eta_at = case when ${HAS_ETA} and not ${AWAITS_RELEASE} and moved.status <> 'pickup_done' then orders.pickup_eta_at end,
      version = orders.version + 1, updated_at = ${work.now}
    from ${rowsLike('orders', columns)} as moved
    where orders.id = moved.id and ${isAnyOf('orders.id', ids)}
    returning orders.*`.execute(work.db);
  const saved = keyedById(rows);
  return ids.map((id) => valueAt(saved, id));
}
