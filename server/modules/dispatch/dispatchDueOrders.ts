import { sql } from 'kysely';
import { addSeconds } from '../../../domain/instants.ts';
import type { Settings } from '../../../domain/settings/index.ts';
import type { App } from '../../app.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import type { Choice } from '../../planning/rounds/decideRound.ts';
import { Problem } from '../../problems.ts';
import { reading, transact, type Work } from '../../work.ts';
import { logEvent } from '../orders/events.ts';
import { moveOrder } from '../orders/moveOrder.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { settingsFor } from '../settings/settingsFor.ts';
import { assignOrder } from './assignOrder.ts';
import { decideInThread } from './decideInThread.ts';
import { withdrawInvitations } from './invitations.ts';
import { loadRound } from './loadRound.ts';

// `dispatch_at` is when an order next needs dispatch: its release, the end of its offers, or any time past while
// it waits for a driver. Dispatch's own bookkeeping is no edit, so it leaves the order's version alone.

const isDue = (work: Work, { dispatch_at }: OrderRow): boolean =>
  dispatch_at !== null && dispatch_at <= work.now;

/** Releases a scheduled order, or closes a round of offers. Waiting for any driver to be free uses up no round. */
async function moveOn(work: Work, id: number): Promise<unknown> {
  const order = await lockOrder(work, id);
  if (!isDue(work, order)) return;
  if (order.status === 'open') return moveOrder(work, order, 'dispatching');
  await withdrawInvitations(work, { order_id: id });
  if (order.dispatch_round < (await settingsFor(work, order)).max_dispatch_iterations) return;
  await work.db.updateTable('orders').set({ dispatch_at: null }).where('id', '=', id).execute();
  return logEvent(work, id, { event_type: 'dispatch_exhausted' });
}

async function invite(
  work: Work,
  order: OrderRow,
  { drivers, why }: Choice,
  settings: Settings,
): Promise<void> {
  const expires_at = addSeconds(work.now, settings.invite_timeout);
  const rows = drivers.map(({ id }) => ({
    user_id: id,
    order_id: order.id,
    created_at: work.now,
    expires_at,
  }));
  const sent = await work.db.insertInto('invitations').values(rows).returning('id').execute();
  for (const { id } of sent) work.announce('invitations', id);
  const round = order.dispatch_round + 1;
  await work.db
    .updateTable('orders')
    .set({ dispatch_at: expires_at, dispatch_round: round })
    .where('id', '=', order.id)
    .execute();
  await logEvent(work, order.id, {
    event_type: 'invited',
    details: { round, driver_names: drivers.map(({ name }) => name), why },
  });
}

async function apply(work: Work, choice: Choice): Promise<unknown> {
  const order = await lockOrder(work, choice.order_id);
  const [best] = choice.drivers;
  if (!best || order.version !== choice.version || !isDue(work, order)) return;
  const settings = await settingsFor(work, order);
  if (order.dispatch_round >= settings.max_dispatch_iterations) return;
  if (settings.driver_assignment_strategy === 'direct')
    return assignOrder(work, order, best.id, { why: choice.why });
  await withdrawInvitations(work, { order_id: order.id });
  return invite(work, order, choice, settings);
}

/** A driver may have clocked out or filled up since the round was read. The order then waits for the next one. */
function ignoreRefusal(error: unknown): void {
  if (!(error instanceof Problem)) throw error;
}

export async function dispatchDueOrders(app: App): Promise<void> {
  const due = await app.db
    .selectFrom('orders')
    .select('id')
    .where('dispatch_at', '<=', app.clock())
    .where(sql<boolean>`(status = 'open' or dispatch_round > 0)`)
    .execute();
  for (const { id } of due) await transact(app, null, (work) => moveOn(work, id)).catch(ignoreRefusal);

  const round = await loadRound(reading(app, null));
  for (const choice of round ? await decideInThread(round) : []) {
    await transact(app, null, (work) => apply(work, choice)).catch(ignoreRefusal);
  }
}
