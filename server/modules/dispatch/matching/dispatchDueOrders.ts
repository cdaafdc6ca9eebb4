import { sql } from 'kysely';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Choice } from '../../../planning/rounds/decideRound.ts';
import { IS_OPEN_INVITATION, withdrawInvitations } from '../../lifecycle/drivers/invitations.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrder.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { settingsFor, settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact, type Work } from '../../platform/work/work.ts';
import { assignOrder } from './assignOrder.ts';
import { decideInThread } from './decideInThread.ts';
import { loadRound } from './loadRound.ts';
import { sendOffers } from './sendOffers.ts';

/** In one transaction, which every request on the embedded store waits for. */
const OFFERS_AT_ONCE = 250;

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

async function assign(work: Work, { order_id, version, drivers: [best], why }: Choice): Promise<void> {
  const order = await lockOrder(work, order_id);
  if (best && order.version === version && isDue(work, order))
    await assignOrder(work, order, best.id, { why });
}

/** A driver may have clocked out or filled up since the round was read. The order then waits for the next one. */
function ignoreRefusal(error: unknown): void {
  if (!(error instanceof Refusal)) throw error;
}

/** In a rush, hundreds wait between rounds for a driver to be free. They need nothing, and must cost no transaction. */
async function idsToMoveOn(app: App): Promise<number[]> {
  const due = await app.db
    .selectFrom('orders')
    .select(['id', 'status', 'dispatch_round', 'city_id', 'company_id', 'place_id'])
    .select(
      sql<boolean>`exists (select from invitations where order_id = orders.id and ${IS_OPEN_INVITATION})`.as(
        'has_offers',
      ),
    )
    .where('dispatch_at', '<=', app.clock())
    .where(sql<boolean>`(status = 'open' or dispatch_round > 0)`)
    .execute();
  if (due.length === 0) return [];
  const settingsOf = await settingsForAll(app, due);
  return due
    .filter(
      (order) =>
        order.status === 'open' ||
        order.has_offers ||
        order.dispatch_round >= settingsOf(order).max_dispatch_iterations,
    )
    .map(({ id }) => id);
}

export async function dispatchDueOrders(app: App): Promise<void> {
  for (const id of await idsToMoveOn(app))
    await transact(app, null, (work) => moveOn(work, id)).catch(ignoreRefusal);

  const round = await loadRound(reading(app, null));
  const choices = round ? await decideInThread(round) : [];
  const offers = choices.filter(({ rules }) => rules.driver_assignment_strategy === 'invite');
  while (offers.length > 0) {
    const batch = offers.splice(0, OFFERS_AT_ONCE);
    await transact(app, null, (work) => sendOffers(work, batch));
  }
  for (const choice of choices.filter(({ rules }) => rules.driver_assignment_strategy === 'direct')) {
    await transact(app, null, (work) => assign(work, choice)).catch(ignoreRefusal);
  }
}
