// Each takes a stage and `timed`, and uses only the API, so that it runs on any release.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '../../../domain/collections/lists.ts';
import { idsOf } from '../../support/client.ts';
import { createFirm, MOBILE, north, STEPS } from '../../support/firm.ts';

const spot = (n) => ({ lat: north(((n * 137) % 3000) - 1500).lat, lng: -2.998 + ((n * 71) % 400) / 20_000 });
const fields = (n, more) => ({
  assign_policy: 'manual',
  location: spot(n),
  address_line_1: `${n} Park Road`,
  ...more,
});

async function inTurn(count, task) {
  for (const n of range(1, count)) await task(n);
}

async function book({ admin }, firm, count, more) {
  const orders = range(1, count).map((n) => firm.orderBody(fields(n, more)).order);
  const { results } = await admin.post('/orders/any/batch_create', { company_id: firm.company.id, orders });
  return idsOf(results);
}

async function batch({ admin }, name, orders, more) {
  const { results } = await admin.put(`/orders/any/batch_${name}`, { orders, ...more });
  if (!results.every(({ ok }) => ok)) throw new Error(`batch_${name} refused an order`);
}

/** A city of its own with some drivers, made once for each stage. */
const fleetOf = (name, count, settings) => async (stage) => {
  if (!stage[name]) {
    const firm = await createFirm(() => stage.server.url, stage.admin);
    await firm.settings({ geofence: 'disabled', ...settings });
    const drivers = [];
    await inTurn(count, async (n) => drivers.push(await firm.driver({ at: spot(n) })));
    stage[name] = { firm, drivers };
  }
  return stage[name];
};
const smallFleet = fleetOf('small', 2, { max_orders_per_driver: 20 });
const largeFleet = fleetOf('large', 60, { driver_assignment_strategy: 'direct', max_orders_per_driver: 1 });

const give = ({ admin }, ids, driver) =>
  admin.post('/board/assign', { orders: ids.map((id) => ({ id, user_id: null })), driver_id: driver.id });

export const WORKLOADS = {
  async intake(stage, timed) {
    const { admin, firm } = stage;
    const ids = [];
    const post = async (n, headers) =>
      ids.push((await admin.post('/orders', firm.orderBody(fields(n)), headers)).id);
    await timed('30 orders, one at a time', () => inTurn(30, post));
    await timed('The same with idempotency keys', () =>
      inTurn(30, (n) => post(n, { 'idempotency-key': randomUUID() })),
    );
    await timed('64 orders from 16 clients', () => Promise.all(range(1, 16).map(() => inTurn(4, post))));
    await admin.put('/orders/any/batch_cancel', { orders: ids });
  },

  async batches(stage, timed) {
    const ids = await timed('Create a batch of 100', () => book(stage, stage.firm, 100));
    await timed('Reset 100', () => batch(stage, 'reset', ids, { assign_policy: 'queued' }));
    await timed('Complete 50', () => batch(stage, 'complete', ids.slice(0, 50)));
    await timed('Cancel 50', () => batch(stage, 'cancel', ids.slice(50)));
  },

  async driving(stage, timed) {
    const { admin } = stage;
    const { firm, drivers } = await smallFleet(stage);
    const ids = await book(stage, firm, 20);
    const [own, rest] = [ids.slice(0, 8), ids.slice(8)];
    const put = (path, body) => (n) => admin.put(`/orders/${own[n - 1]}${path}`, body);
    await timed('Assign 8 orders, one at a time', () =>
      inTurn(8, put('', { order: { user_id: drivers[0].id } })),
    );
    await timed('Correct 8 orders', () => inTurn(8, put('', { order: { note: 'Ring twice' } })));
    await timed('Assign 12 orders on the board', () => give(stage, rest, drivers[1]));
    await timed('A driver’s 56 steps', async () => {
      for (const id of own)
        for (const order_status of STEPS)
          await drivers[0].post(`${MOBILE}/orders/${id}/events`, { event: { order_status } });
    });
    await timed('Cancel 12 assigned orders, one at a time', () =>
      inTurn(12, (n) => admin.put(`/orders/${rest[n - 1]}/cancel`, {})),
    );
  },

  async rounds(stage, timed) {
    const { admin } = stage;
    const { firm, drivers } = await smallFleet(stage);
    const ids = await book(stage, firm, 30);
    const { id } = await admin.post('/runs', { run: { place_id: firm.place.id } });
    await timed('Put 30 orders on a run', () =>
      inTurn(30, (n) => admin.post('/stops', { run_id: id, order: ids[n - 1] })),
    );
    await timed('Re-order its stops', () => admin.put(`/runs/${id}/sequence`, {}));
    await timed('Give it to a driver', () => admin.post(`/runs/${id}/assign`, { user_id: drivers[0].id }));
    await timed('Cancel it', () => admin.put(`/runs/${id}/cancel`, { cancel_action: 'cancel' }));
  },

  /** No driver has a waypoint, so the orders wait until the strategy changes. The time includes the wait for a round. */
  async direct(stage, timed) {
    const { firm } = await largeFleet(stage);
    await firm.settings({ driver_selection_strategy: 'way_point_broadcast' });
    const ids = await book(stage, firm, 60, { assign_policy: 'auto' });
    const waiting = () => stage.admin.list('orders', { company_id: firm.company.id, status: 'dispatching' });
    await timed('Assign 60 orders directly', async () => {
      await firm.settings({ driver_selection_strategy: 'v2_ranking' });
      while ((await waiting()).length > 0) await sleep(100);
    });
    await batch(stage, 'cancel', ids);
  },

  async reading(stage, timed) {
    const { admin, firm } = stage;
    const ids = await book(stage, firm, 100);
    const page = (n) =>
      Promise.all(['', '/parts', '/events'].map((tab) => admin.get(`/orders/${ids[n]}${tab}`)));
    await timed('20 lists of orders', () => inTurn(20, () => admin.get('/orders?range=[0,24]')));
    await timed('20 pages of an order', () => inTurn(20, page));
    await timed('20 reads of the board', () => inTurn(20, () => admin.get('/board/orders')));
    const filter = encodeURIComponent(JSON.stringify({ id: ids }));
    for (const format of ['csv', 'xlsx'])
      await timed(`5 exports of 100 orders as ${format}`, () =>
        inTurn(5, () => admin.get(`/orders/export?format=${format}&filter=${filter}`)),
      );
    await batch(stage, 'cancel', ids);
  },
};
