// Routes, once they are made.
import { MOBILE } from '../../support/firm.ts';
import { someDrop } from '../deeds/book.ts';
import { drive, noteGoodsToFetch, otherDriver } from '../deeds/drive.ts';
import { assignRoute, findRoute, namesOf, ordersOn, preOrders } from '../deeds/routes.ts';
import { find, ON_BOARD } from '../states.ts';

const AFTER_CANCEL = {
  leave_open: { user_id: null },
  mark_complete: { status: 'delivery_done' },
  cancel: { status: 'order_cancelled' },
};

const cancelling = (route, actions, bodyOf) => ({
  route,
  async play(day, dice) {
    const [runId, action] = [await findRoute(day), dice.one(actions)];
    const orders = ordersOn(day, runId);
    const atDepot = (order) => action === 'leave_open' && order.status === 'queued' && { status: 'queued' };
    await day.act({
      by: day.manager,
      says: `cancels route ${runId} (${namesOf(orders)}): ${action}`,
      params: runId,
      body: bodyOf(runId, action),
      shows: orders.map((order) => [order, { ...AFTER_CANCEL[action], ...atDepot(order) }]),
    });
  },
});

const adding = (route, bodyOf) => ({
  route,
  async play(day, dice) {
    const runId = await findRoute(day, { kind: 'planned' });
    const order = dice.one(await preOrders(day, 1));
    await day.act({
      by: day.controller,
      says: `puts ${order.name} on route ${runId}`,
      params: runId,
      body: bodyOf(runId, order),
      shows: [[order, { run_id: runId }]],
    });
  },
});

async function invite(day, driver) {
  const runId = await findRoute(day, { hasDriver: false });
  await day.act({
    by: day.controller,
    says: `invites ${driver.name} to route ${runId}`,
    route: 'POST /runs/:id/invite',
    params: runId,
    body: { user_id: driver.id },
  });
  return runId;
}

export const ROUTES = {
  'make a route by hand': {
    route: 'POST /runs',
    async play(day, dice) {
      const { id } = await day.act({
        by: day.manager,
        says: 'makes an empty route',
        body: { run: { place_id: day.depot.id } },
        mustBe: 'accepted',
      });
      const body = { run_id: id, order: someDrop(dice) };
      await day.act({
        by: day.manager,
        says: `books an order onto route ${id}`,
        route: 'POST /stops',
        body,
        books: 1,
      });
    },
  },
  'add a stop': adding('POST /stops', (run_id, { id }) => ({ run_id, order: id })),
  'scan into a route': adding('POST /runs/:id/scan', (_, { parcels }) => ({ barcode: parcels[0].barcode })),
  'take off a route': {
    route: 'DELETE /runs/:id/orders/:order_id',
    async play(day, dice) {
      const runId = await findRoute(day);
      const orders = ordersOn(day, runId);
      const order = day.follows && orders.includes(day.focus) ? day.focus : dice.one(orders);
      await day.act({
        by: day.controller,
        says: `takes ${order.name} off route ${runId}`,
        params: [runId, order.id],
        shows: [[order, { user_id: null, run_id: null }]],
      });
    },
  },
  'give a route a driver': {
    route: 'POST /runs/:id/assign',
    play: async (day, dice) =>
      assignRoute(
        day,
        await findRoute(day, { kind: 'planned' }),
        dice.of(null, ...day.drivers, ...day.drivers),
      ),
  },
  'invite to a route': {
    route: 'POST /runs/:id/invite',
    play: (day, dice) => invite(day, dice.one(day.drivers)),
  },
  'accept a route': {
    route: `POST ${MOBILE}/invitations/:id/accept`,
    async play(day, dice) {
      const driver = dice.one(day.drivers);
      const runId = await invite(day, driver);
      const offer = (await driver.client.invitations()).find(({ run_id }) => run_id === runId);
      const orders = ordersOn(day, runId);
      const shows = orders
        .filter(({ status }) => status === 'queued')
        .map((order) => [order, { user_id: driver.id }]);
      if (offer)
        await day.act({ by: driver, says: 'accepts it', params: offer.id, shows, alsoMoves: orders });
    },
  },
  'load a route': {
    route: `POST ${MOBILE}/orders/:id/events`,
    async play(day) {
      for (const order of ordersOn(day, await findRoute(day, { hasDriver: true })))
        await drive(day, order, 'pickup_done');
    },
  },
  'resequence a route': {
    route: 'PUT /runs/:id/sequence',
    async play(day) {
      const runId = await findRoute(day);
      await day.act({ by: day.controller, says: `has route ${runId} sequenced again`, params: runId });
    },
  },
  'hand a route over': {
    route: 'POST /runs/:id/hand_over',
    async play(day) {
      const { facts, driverId } = day.follows && day.focus?.driverId ? day.focus : await find(day, ON_BOARD);
      if (!facts.run_id) return;
      const [taker, orders] = [otherDriver(day, driverId), ordersOn(day, facts.run_id)];
      const going = orders.filter(({ status, facts }) => status !== 'on_hold' && !facts.via_place_id);
      await day.act({
        by: day.controller,
        says: `hands route ${facts.run_id} (${namesOf(orders)}) over to ${taker.name}`,
        params: facts.run_id,
        body: { user_ids: [taker.id] },
        shows: going.map((order) => [order, { user_id: taker.id }]),
        alsoMoves: day.model.orders.filter((order) => order.driverId === driverId),
      });
      if (day.driverWithId(driverId)) await noteGoodsToFetch(day, day.driverWithId(driverId));
    },
  },
  'cancel a route': cancelling('PUT /runs/:id/cancel', Object.keys(AFTER_CANCEL), (_, cancel_action) => ({
    cancel_action,
  })),
  'cancel routes': cancelling('POST /runs/batch_cancel', Object.keys(AFTER_CANCEL), (id, cancel_action) => ({
    run_ids: [id],
    cancel_action,
  })),
  'delete a route': cancelling('DELETE /runs/:id', ['leave_open'], () => ({})),
};
