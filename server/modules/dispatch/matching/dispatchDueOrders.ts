import { sql } from 'kysely';
import { chunksOf, groupBy, idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Choice } from '../../../planning/rounds/decideRound.ts';
import type { Round } from '../../../planning/rounds/model.ts';
import { IS_OPEN_INVITATION, withdrawInvitations } from '../../lifecycle/drivers/invitations.ts';
import { logEvents } from '../../lifecycle/events/events.ts';
import { moveThoseAllowed } from '../../lifecycle/moves/moveOrders.ts';
import { isDue, setDispatchTime } from '../../lifecycle/orders/dispatchClock.ts';
import { heldOrderIds } from '../../lifecycle/orders/orderRows.ts';
import { withFreeOrders } from '../../lifecycle/orders/withLockedOrders.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { transactPastLocks } from '../../platform/work/pastLocks.ts';
import { reading, type Work } from '../../platform/work/work.ts';
import { assignOrders } from './assignOrder.ts';
import { decideInThread } from './decideInThread.ts';
import { loadRound } from './loadRound.ts';
import { learnPlaces } from './roundTravel.ts';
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
function moveOn(work: Work, ids: readonly number[]): Promise<unknown[]> {
  return withFreeOrders(work, ids, async (orders, turn) => {
    const due = orders.filter((order) => isDue(work, order));
    await closeRounds(
      turn,
      due.filter(({ status }) => status !== 'open'),
    );
    await moveThoseAllowed(
      turn,
      due.filter(({ status }) => status === 'open'),
      (order) => ({ order, to: 'dispatching' }),
    );
    return orders;
  });
}

/** An order may have changed since the round was read, or its driver clocked out or filled up. It then waits for the next. */
async function assignChosen(work: Work, choices: readonly Choice[]): Promise<number[]> {
  const byOrder = new Map(choices.map((choice) => [choice.order_id, choice]));
  const reached = await withFreeOrders(work, [...byOrder.keys()], async (orders, turn) => {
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
    await assignOrders(turn, wanted);
    return idsOf(orders);
  });
  return reached.filter((id) => typeof id === 'number');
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
    // With no lower bound, a prepared plan expects a third of the orders to be due, and scans them all.
    .where(sql<boolean>`dispatch_at between '-infinity' and ${app.clock()}`)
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

/** Gives the orders that it chose a driver for, and could not get at. */
async function playRound(app: App, round: Round): Promise<number[]> {
  const choices = await decideInThread(round);
  const missed = new Set(choices.map(({ order_id }) => order_id));
  const byStrategy = groupBy(choices, ({ rules }) => rules.driver_assignment_strategy);
  for (const [strategy, atOnce, apply] of [
    ['invite', OFFERS_AT_ONCE, sendOffers],
    ['direct', MOVES_AT_ONCE, assignChosen],
  ] as const)
    for (const some of chunksOf(byStrategy.get(strategy) ?? [], atOnce))
      for (const id of await transactPastLocks(app, some, apply)) missed.delete(id);
  await learnPlaces(reading(app, null), round, byStrategy.get('invite') ?? []);
  return [...missed];
}

export async function dispatchDueOrders(app: App): Promise<void> {
  for (const ids of chunksOf(await idsToMoveOn(app), MOVES_AT_ONCE))
    await transactPastLocks(app, ids, moveOn);

  const round = await loadRound(reading(app, null));
  const missed = round ? await playRound(app, round) : [];
  if (!round || missed.length === 0) return;
  // An order that stays locked would be given the same driver in every round, and keep them from the others.
  const held = await heldOrderIds(reading(app, null), idsOf(round.orders));
  const rest = await loadRound(reading(app, null), [...missed, ...held]);
  if (rest) await playRound(app, rest);
}
