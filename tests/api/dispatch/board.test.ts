import { expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const seen = (orders) => orders.map(({ id, user_id }) => ({ id, user_id }));
const assign = (orders, driver, more, by = server.admin) =>
  by.post('/board/assign', { orders: seen(orders), driver_id: driver?.id ?? null, ...more });
const stopsOf = async ({ id }) => (await server.admin.get(`/board/routes?driver_ids=${id}`))[0]?.stops ?? [];
const jobsOf = async (driver) => (await stopsOf(driver)).map(({ job_id }) => job_id);

async function town(count) {
  const firm = await server.firm();
  const orders = [];
  for (let n = 1; n <= count; n++)
    orders.push(await firm.order({ assign_policy: 'manual', location: north(n * 900) }));
  return { firm, orders, one: await firm.driver(), two: await firm.driver() };
}

test('a batch gives the ETAs that its preview promised, and can be driven to the end', async () => {
  const { orders, one } = await town(3);
  const { etas } = await server.admin.post('/board/assign/preview', {
    orders: seen(orders),
    driver_id: one.id,
  });
  const moved = (await assign(orders, one)).orders;
  expect(Object.fromEntries(moved.map((each) => [each.id, each.eta_at]))).toEqual(
    Object.fromEntries(etas.map((each) => [each.order_id, each.after])),
  );
  expect(await stopsOf(one)).toHaveLength(6);
  for (const order of orders) expect((await one.carry(order)).status).toBe('delivery_done');
  expect(await stopsOf(one)).toEqual([]);
});

test('a broken rule shows in the preview and needs force', async () => {
  const { orders, one } = await town(4);
  const body = { orders: seen(orders), driver_id: one.id };
  expect((await server.admin.post('/board/assign/preview', body)).broken).toEqual(['order_limit']);
  expect((await server.admin.send('POST', '/board/assign', body)).body.code).toBe('not_eligible');
  expect((await assign(orders, one, { force: true })).undo.orders).toHaveLength(4);
});

test('of two dispatchers, the loser is told who won', async () => {
  const { firm, orders, one, two } = await town(1);
  const rival = await firm.staff('controller');
  const results = await Promise.all([assign(orders, one), assign(orders, two, {}, rival)]);
  const refused = results.flatMap((result) => result.refused);
  expect(refused.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^(Ada|Sam) \w+ already gave .+ to Sam/),
  ]);
});

test('a pickup stays before its drop-off, and undo brings back a hand-set order until the driver sets off', async () => {
  const { orders, one, two } = await town(2);
  const moved = (await assign(orders, one)).orders;
  const before = await jobsOf(one);
  const reorder = async (job_ids) =>
    (await server.admin.send('POST', '/board/reorder', { driver_id: one.id, job_ids, seen_job_ids: before }))
      .body;
  expect((await reorder(before.toReversed())).code).toBe('board_pickup_first');
  expect((await reorder(before.slice(1))).code).toBe('invalid');
  const byHand = [before[0], before[1], before[3], before[2]];
  await reorder(byHand);
  expect((await reorder(byHand)).code).toBe('board_route_changed');

  for (const to of [two, null]) {
    await server.admin.post('/board/undo', (await assign(moved, to)).undo);
    expect(await jobsOf(one)).toEqual(byHand);
  }
  const { undo } = await assign(moved, two);
  await two.carry(orders[0], 'pickup_started');
  expect((await server.admin.send('POST', '/board/undo', undo)).body.code).toBe('board_set_off');
});

test('someone with an area of their own neither sees nor moves the rest', async () => {
  const { orders, one } = await town(1);
  const moved = (await assign(orders, one)).orders;
  const other = await server.firm();
  const coordinates = [
    { lat: 10, lng: 10 },
    { lat: 11, lng: 10 },
    { lat: 11, lng: 11 },
  ];
  const area = await server.admin.post('/service_areas', {
    service_area: { name: 'Far', city_id: other.city.id, coordinates },
  });
  const stranger = await other.staff('controller', { service_area_ids: [area.id] });
  for (const path of ['orders', 'routes', 'trails', 'completed'])
    expect(await stranger.get(`/board/${path}`)).toEqual([]);
  expect((await assign(moved, null, {}, stranger)).refused).toHaveLength(1);
  expect(await stopsOf(one)).toHaveLength(2);
});
