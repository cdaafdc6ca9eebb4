// What is done at the depot.
import { expect } from 'vitest';
import { namesOf, planRoute, preOrders } from '../deeds/routes.ts';
import { moveSite, scanIn } from '../model/goods.ts';
import { addPlace } from '../openFirm.ts';
import { between, find, LIVE } from '../states.ts';

const ending = (name, status) => ({
  route: `POST /warehouses/:id/manual_${name}`,
  async play(day, dice) {
    const order = dice.one(await preOrders(day, 1));
    await day.act({
      by: day.manager,
      says: `has the pre-order ${order.name} end as ${status}`,
      params: day.depot.id,
      body: { order_ids: [order.id] },
      shows: [[order, { status }]],
    });
  },
});

export async function sendThroughDepot(day) {
  const order = await find(day, between('assigned', 'pickup_done'), ({ siteId }) => siteId !== day.depot.id);
  await day.act({
    by: day.manager,
    says: `sends ${order.name} through the depot`,
    params: day.depot.id,
    body: { order_ids: [order.id] },
    shows: [[order, { via_place_id: day.depot.id }]],
  });
}

export const DEPOT = {
  'create routes': { route: 'POST /warehouses/:id/plan/commit', play: planRoute },
  flush: {
    route: 'POST /warehouses/:id/manual_flush',
    async play(day) {
      const orders = await preOrders(day, 2);
      const flushed = await day.act({
        by: day.manager,
        says: `has ${namesOf(orders)} planned`,
        params: day.depot.id,
        shows: orders.map((order) => [order, { status: 'queued' }]),
      });
      const runOf = ({ id }) => flushed?.runs.find(({ order_ids }) => order_ids.includes(id))?.id ?? null;
      expect(orders.map(runOf), '[routes] what a flush says that it made').toEqual(
        orders.map(({ facts }) => facts.run_id),
      );
    },
  },
  'complete pre-orders': ending('complete', 'delivery_done'),
  'cancel pre-orders': ending('cancel', 'order_cancelled'),
  'send through the depot': {
    route: 'POST /warehouses/:id/send_through',
    play: sendThroughDepot,
  },
  'scan in': {
    route: 'POST /warehouses/:id/scan',
    async play(day) {
      const [order, { depot }] = [await find(day, LIVE), day];
      await day.act({
        by: day.manager,
        says: `scans ${order.name} in at the depot`,
        params: depot.id,
        body: { barcode: order.parcels[0].barcode },
        shows: [[order, {}]],
        accepted: () => scanIn(order, depot.id, day.now),
      });
    },
  },
  'move to a new depot': {
    route: 'POST /warehouses/merge',
    async play(day, dice) {
      const old = day.depot;
      const depot = await addPlace(day.server.admin, day.companies[0], `Depot${day.calls}`, -900, {
        warehouse: true,
        shared: true,
      });
      await day.act({
        by: day.manager,
        says: 'merges the depot into a new one',
        body: {
          original_warehouse_id: old.id,
          target_warehouse_id: depot.id,
          delete_original: !day.standingOrder && dice.chance(50),
        },
        alsoMoves: day.model.orders.filter(({ siteId }) => siteId === old.id),
        accepted() {
          moveSite(day.model, old.id, depot.id);
          day.depot = depot;
        },
      });
    },
  },
};
