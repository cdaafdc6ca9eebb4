// The stand-in's roads are twice the straight line, and the estimate is one and a half times.
import { expect, onTestFinished, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { ISLAND, startRouter } from '../../support/routers.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const save = (object_settings) => server.admin.put('/object_settings', { object_settings });
const read = ({ id }) => server.admin.get(`/orders/${id}`);
const edit = ({ id }, order) => server.admin.put(`/orders/${id}`, { order });
const PERIOD = { from: '2027-01-01', to: '2027-01-31' };

/** A firm that charges and pays by the metre, and whose router is down until `mend`. */
async function whileDown() {
  const firm = await server.firm({ company: { delivery_fee: 100, cost_per_mile: 1000 } });
  await firm.settings({ drop_distance_cost: 100 });
  const router = await startRouter('osrm');
  router.reply = [500, 'oops'];
  await save({ travel_source: 'osrm', router_url: router.url, rate_distance_unit: 'km' });
  onTestFinished(() => save({ travel_source: null, router_url: null }));
  const mend = async () => save({ router_url: (await startRouter('osrm')).url });
  const issue = (party = 'company', party_id = firm.company.id) =>
    server.admin.send('POST', '/statements', { statement: { party, party_id, ...PERIOD } });
  return { ...firm, mend, issue };
}

test('an order that was priced on the estimate gets its road price and pay, even once delivered', async () => {
  const firm = await whileDown();
  const byTheMile = await firm.driver({ pay_basis: 'distance', pay_rate: 300 });
  const waiting = await firm.order({ assign_policy: 'manual' });
  const delivered = await firm.orderAt('delivery_done', byTheMile);
  await server.pass();
  expect(await read(waiting)).toMatchObject({
    distance: 1500,
    distance_estimated: true,
    price_for_company: 1600,
    price_for_driver: 150,
  });
  expect(await read(delivered)).toMatchObject({ price_for_driver: 450 });

  await firm.mend();
  await server.pass();
  await server.pass();
  expect(await read(waiting)).toMatchObject({
    distance: 2000,
    distance_estimated: false,
    price_for_company: 2100,
    price_for_driver: 200,
  });
  expect(await read(delivered)).toMatchObject({
    distance_estimated: false,
    price_for_company: 2100,
    price_for_driver: 600,
  });
  const edits = (await server.admin.get(`/orders/${waiting.id}/events`)).filter(
    ({ event_type }) => event_type === 'corrected',
  );
  expect(edits.map(({ details }) => details.changes)).toEqual([{ distance: { before: 1500, after: 2000 } }]);
});

test('a statement waits for the router, and sets its prices right before it is issued', async () => {
  const firm = await whileDown();
  const driver = await firm.driver();
  await firm.orderAt('delivery_done', driver);
  for (const party of [[], ['driver', driver.id]])
    expect((await firm.issue(...party)).body).toMatchObject({
      code: 'statement_awaits_roads',
      message: expect.stringContaining(': 1.'),
    });
  await firm.mend();
  expect((await firm.issue()).body).toMatchObject({ due: 2100 });
});

test('the estimate stands where no road will be known: the router has none, or is turned off', async () => {
  const firm = await whileDown();
  const driver = await firm.driver();
  const onIsland = await firm.orderAt('delivery_done', driver, { location: ISLAND });
  await firm.mend();
  expect((await firm.issue()).body).toMatchObject({ due: onIsland.price_for_company });

  const other = await whileDown();
  const order = await other.orderAt('delivery_done', await other.driver());
  await save({ travel_source: null });
  expect((await other.issue()).body).toMatchObject({ due: 1600 });
  expect(await read(order)).toMatchObject({ distance_estimated: true });
});

test('an order booked with no router keeps its price when one comes, unless a pin moves', async () => {
  const firm = await whileDown();
  await save({ travel_source: null });
  const order = await firm.order({ assign_policy: 'manual' });
  await save({ travel_source: 'osrm' });
  await firm.mend();
  await server.pass();
  expect(await edit(order, { location: order.location, weight: 500 })).toMatchObject({
    distance: 1500,
    price_for_company: 1600,
  });
  expect(await edit(order, { location: north(2000) })).toMatchObject({
    distance: 4000,
    price_for_company: 4100,
  });
});

test('what happened meanwhile stands: a typed price, a cancel, a new pin, and a pin moved after the pickup', async () => {
  const firm = await whileDown();
  const book = () => firm.order({ assign_policy: 'manual' });
  const [typed, cancelled, moved] = [await book(), await book(), await book()];
  const collected = await firm.orderAt('pickup_done', await firm.driver());
  await edit(typed, { price_for_company: 999 });
  await server.admin.put(`/orders/${cancelled.id}/cancel`, {});
  for (const order of [moved, collected]) await edit(order, { location: north(2000) });
  await firm.mend();
  await server.pass();
  await server.pass();
  expect(await Promise.all([typed, cancelled, moved, collected].map(read))).toMatchObject([
    { distance: 2000, price_for_company: 999 },
    { distance: 2000, price_for_company: 0 },
    { distance: 4000, price_for_company: 4100 },
    { distance: 4000, distance_estimated: false, price_for_company: 2100 },
  ]);
});

test('pay by distance is set right for a pin that moved after the pickup, and its statement waits for that', async () => {
  const firm = await whileDown();
  const driver = await firm.driver({ pay_basis: 'distance', pay_rate: 300 });
  await save({ travel_source: null });
  const order = await firm.orderAt('pickup_done', driver);
  await save({ travel_source: 'osrm' });
  await edit(order, { location: north(2000) });
  await driver.carry(order);
  expect((await firm.issue('driver', driver.id)).body.code).toBe('statement_awaits_roads');
  await firm.mend();
  expect((await firm.issue('driver', driver.id)).status).toBe(201);
  expect(await read(order)).toMatchObject({
    distance: 4000,
    price_for_driver: 1200,
    price_for_company: 1600,
  });
});

test('a router that never answers keeps one booking waiting a moment, and no other', async () => {
  const firm = await whileDown();
  const router = await startRouter('osrm');
  router.before = () => new Promise(() => {});
  await save({ router_url: router.url });
  for (const metres of [1000, 2000, 3000])
    expect(await firm.order({ location: north(metres) })).toMatchObject({
      distance: 1.5 * metres,
      distance_estimated: true,
    });
  expect(router.requests).toBe(1);
});
