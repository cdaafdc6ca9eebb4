import { sql } from 'kysely';
import { chunksOf, groupBy, idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Choice } from '../../../planning/rounds/decideRound.ts';
import { IS_OPEN_INVITATION, withdrawInvitations } from '../../lifecycle/drivers/invitations.ts';
import { logEvents } from '../../lifecycle/events/events.ts';
import { moveThoseAllowed } from '../../lifecycle/moves/moveOrders.ts';
import { isDue, setDispatchTime } from '../../lifecycle/orders/dispatchClock.ts';
import { withLockedOrders } from '../../lifecycle/orders/withLockedOrders.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact, type Work } from '../../platform/work/work.ts';
import { assignOrders } from './assignOrder.ts';
import { decideInThread } from './decideInThread.ts';
import { loadRound } from './loadRound.ts';
import { sendOffers } from './sendOffers.ts';

/** In one transaction, which every request on the embedded store waits for. */
const OFFERS_AT_ONCE = 250;

/** The same, for orders that change their status. */
const MOVES_AT_ONCE = 25;

/** Waiting for any driver to be free uses up no round. */
async function closeRounds(work: Work, orders: readonly OrderRow[]): Promise<void> {
  if (orders.length === 0) return;
  await withdrawInvitations(work, { order_ids: idsOf(orders) });
  const settingsOf = await settingsForAll(work, orders);
  const exhausted = idsOf(
    orders.filter((order) => order.dispatch_round >= settingsOf(order).max_dispatch_iterations),
  );
  if (exhausted.length === 0) return;
  await setDispatchTime(work, exhausted, null);
  await logEvents(
    work,
    exhausted.map((order_id) => ({ order_id, event_type: 'dispatch_exhausted' })),
  );
}

/** Releases scheduled orders, and closes rounds of offers. */
function moveOn(work: Work, ids: readonly number[]): Promise<unknown> {
  return withLockedOrders(work, ids, async (orders) => {
    const due = orders.filter((order) => isDue(work, order));
    await closeRounds(
      work,
      due.filter(({ status }) => status !== 'open'),
    );
    await moveThoseAllowed(
      work,
      due.filter(({ status }) => status === 'open'),
      (order) => ({ order, to: 'dispatching' }),
    );
    return orders;
  });
}

/** An order may have changed since the round was read, or its driver clocked out or filled up. It then waits for the next. */
function assignChosen(work: Work, choices: readonly Choice[]): Promise<unknown> {
  const byOrder = new Map(choices.map((choice) => [choice.order_id, choice]));
  return withLockedOrders(work, [...byOrder.keys()], async (orders) => {
    const wanted = orders.flatMap((order) => {
      const {
        version,
        drivers: [best],
        why,
      } = valueAt(byOrder, order.id);
      return best && order.version === version && isDue(work, order)
        ? [{ order, driverId: best.id, why }]
        : [];
    });
    await assignOrders(work, wanted);
    return orders;
  });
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
  for (const ids of chunksOf(await idsToMoveOn(app), MOVES_AT_ONCE))
    await transact(app, null, (work) => moveOn(work, ids));

  const round = await loadRound(reading(app, null));
  const choices = groupBy(
    round ? await decideInThread(round) : [],
    ({ rules }) => rules.driver_assignment_strategy,
  );
  for (const offers of chunksOf(choices.get('invite') ?? [], OFFERS_AT_ONCE))
    await transact(app, null, (work) => sendOffers(work, offers));
  for (const direct of chunksOf(choices.get('direct') ?? [], MOVES_AT_ONCE))
    await transact(app, null, (work) => assignChosen(work, direct));
}
