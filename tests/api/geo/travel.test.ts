import { expect, onTestFinished, test } from 'vitest';
import { refreshEtas } from '../../../server/modules/dispatch/runs/refreshEtas.ts';
import { CENTRE, north } from '../../support/firm.ts';
import { ISLAND, startRouter } from '../../support/routers.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const save = (object_settings, user = server.admin) =>
  user.send('PUT', '/object_settings', { object_settings });

async function withRouter(travel_source = 'osrm') {
  const router = await startRouter(travel_source);
  await save({ travel_source, router_url: router.url });
  onTestFinished(() => save({ travel_source: null, router_url: null }));
  return router;
}

test('an order is measured and priced by road, and no transaction waits for the router', async () => {
  const firm = await server.firm();
  const router = await withRouter();
  // The embedded store has one connection, so this would hang if the order held it.
  router.before = () => server.admin.get('/me');
  const order = await firm.order({ assign_policy: 'manual', external_id: 'once' });
  expect(order).toMatchObject({ distance: 2000, distance_estimated: false, price_for_company: 1349 });
  const correct = (fields) => server.admin.put(`/orders/${order.id}`, { order: fields });
  expect(await correct({ location: north(2000) })).toMatchObject({
    distance: 4000,
    distance_estimated: false,
  });

  router.stop();
  await save({ travel_source: null });
  expect(await correct({ note: 'Ring twice' })).toMatchObject({ distance: 4000, distance_estimated: false });
});

test('with no road, or no router, an order is taken on the estimate and says so', async () => {
  const firm = await server.firm();
  const router = await withRouter('valhalla');
  expect(await firm.order({ location: ISLAND })).toMatchObject({ distance_estimated: true });
  router.stop();
  expect(await firm.order()).toMatchObject({ distance: 1500, distance_estimated: true });
  const points = [CENTRE, north(500)];
  expect(await server.admin.post('/travel/shape', { points })).toEqual({ points, estimated: true });
});

test('a live ETA follows the road from where the driver is, at a car’s cautious pace', async () => {
  const firm = await server.firm();
  await withRouter();
  const driver = await firm.driver({ at: north(-500) });
  const order = await firm.orderAt('delivery_started', driver);
  await refreshEtas(server.app);
  const { eta_at } = await server.admin.get(`/orders/${order.id}`);
  expect(Date.parse(eta_at) - Date.parse(server.now())).toBe(600_000 * 1.35);
});

test('the test button names what is wrong, and only admins choose the router', async () => {
  const firm = await server.firm();
  const tryIt = (user = server.admin) => user.send('POST', '/travel/test');
  expect((await tryIt()).body.code).toBe('no_router');
  const router = await withRouter('valhalla');
  expect((await tryIt()).body.map(({ mode }) => mode)).toEqual(['car', 'bicycle', 'foot']);
  router.reply = [400, { error: 'No suitable edges near location' }];
  expect((await tryIt()).body.code).toBe('router_off_map');
  router.stop();
  expect((await tryIt()).body).toMatchObject({
    code: 'router_down',
    message: expect.stringContaining('ECONNREFUSED'),
  });

  const manager = await firm.staff('manager');
  expect((await save({ router_url: router.url }, manager)).status).toBe(403);
  expect((await tryIt(manager)).status).toBe(403);
});
