import { sql } from 'kysely';
import { idsOf, keyedById, nth } from '../../../../domain/collections/lists.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { type Move, ordersOf } from '../moves/move.ts';
import { moveOrders } from '../moves/moveOrders.ts';

/** Null if it stays as it is. One for later stays open until it is nearly due. */
function startingMove(
  order: OrderRow,
  opensAt: Instant | undefined,
  settings: Settings,
  now: Instant,
): Move | null {
  if (order.marketplace) return null;
  if (order.assign_policy === 'queued') return { order, to: 'queued' };
  if (order.assign_policy === 'manual' || !order.located) return null;

  const dispatch_at = addMinutes(collectAt(order, opensAt), -settings.dispatch_lead_minutes);
  if (dispatch_at > now) return { order, to: 'open', changes: { dispatch_at } };
  return order.status === 'open' ? { order, to: 'dispatching' } : null;
}

/** By order, for those that are dispatched automatically and have a pickup window. */
async function pickupOpenings({ db }: Work, orders: readonly OrderRow[]): Promise<Map<number, Instant>> {
  const ids = idsOf(orders.filter(({ assign_policy }) => assign_policy === 'auto'));
  if (ids.length === 0) return new Map();
  const { rows } = await sql<{ order_id: number; window_start_at: Instant }>`
    select order_id, window_start_at from jobs
    where ${isAnyOf('order_id', ids)} and main and kind = 'pickup' and window_start_at is not null`.execute(
    db,
  );
  return new Map(rows.map(({ order_id, window_start_at }) => [order_id, window_start_at]));
}

async function saveReleaseTimes(work: Work, releases: readonly Move[]): Promise<OrderRow[]> {
  if (releases.length === 0) return [];
  const times = releases.map(({ order, changes }) => ({ id: order.id, ...changes }));
  const { rows } = await sql<OrderRow>`
    update orders set dispatch_at = release.dispatch_at, version = orders.version + 1, updated_at = ${work.now}
    from ${rowsLike('orders', times)} as release
    where orders.id = release.id and ${isAnyOf('orders.id', idsOf(times))}
    returning orders.*`.execute(work.db);
  for (const { id } of rows) work.announce('orders', id);
  return rows;
}

/** Sends each locked order the way of its `assign_policy`, and gives them afresh. */
export async function startAllOnPolicy(
  work: Work,
  starts: readonly { order: OrderRow; settings: Settings }[],
): Promise<OrderRow[]> {
  const openings = await pickupOpenings(work, ordersOf(starts));
  const moves = starts.flatMap(
    ({ order, settings }) => startingMove(order, openings.get(order.id), settings, work.now) ?? [],
  );
  const staysOpen = ({ order, to }: Move): boolean => to === 'open' && order.status === 'open';
  const started = keyedById([
    ...(await moveOrders(
      asSystem(work),
      moves.filter((move) => !staysOpen(move)),
    )),
    ...(await saveReleaseTimes(work, moves.filter(staysOpen))),
  ]);
  return starts.map(({ order }) => started.get(order.id) ?? order);
}

export async function startOnPolicy(work: Work, order: OrderRow): Promise<OrderRow> {
  return nth(await startAllOnPolicy(work, [{ order, settings: await settingsFor(work, order) }]), 0);
}
