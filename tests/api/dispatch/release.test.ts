import { expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { idsOf } from '../../support/client.ts';
import { MOBILE, north, signInDriver } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { plannedFirm } from '../../support/plans.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const get = (path) => server.admin.get(path);
const post = (path, body) => server.admin.post(path, body);
const read = ({ id }) => get(`/orders/${id}`);
const again = (driver) => signInDriver(() => server.url, driver);
const liveOrder = (firm, more) => firm.order({ assign_policy: 'auto', ...more });

async function routeAhead(count = 4, days = 2, driverFields = {}) {
  const firm = await plannedFirm(server, days);
  const driver = await firm.rostered(driverFields);
  const orders = await firm.drops(count);
  const { runs } = await firm.flush({ day: firm.day });
  return { firm, driver, orders, run: runs[0] };
}

test('a later day’s route leaves its driver free, and stays off the phone, the board and the tracking page', async () => {
  const { firm, driver, orders, run } = await routeAhead();
  expect(await get(`/runs/${run.id}`)).toMatchObject({
    day: firm.day,
    user_id: driver.id,
    released_at: null,
  });
  expect(await read(orders[0])).toMatchObject({ status: 'assigned', user_id: driver.id, eta_at: null });
  expect(await driver.orders()).toEqual([]);
  expect(await driver.get(`${MOBILE}/day`)).toMatchObject({
    stops: [],
    coming_up: [{ day: firm.day, order_count: 4 }],
  });
  expect((await get('/board/orders')).filter(({ city_id }) => city_id === firm.city.id)).toEqual([]);
  expect((await driver.report(orders[0], { order_status: 'order_arrived' })).body.code).toBe(
    'run_not_released',
  );

  const live = await liveOrder(firm);
  await server.pass();
  const [offer] = await driver.invitations();
  await driver.post(`${MOBILE}/invitations/${offer.id}/accept`);
  expect(idsOf(await driver.orders())).toEqual([live.id]);
  expect((await read(live)).eta_at < addMinutes(server.now(), 30)).toBe(true);
  await driver.carry(live);
});

test('a route is released when its day begins, and its customers are told in the morning', async () => {
  const { received } = await useMailbox({ put: (...call) => server.admin.put(...call) });
  const { firm, driver, orders, run } = await routeAhead(2);
  const message_template = {
    occasion: 'scheduled',
    channel: 'email',
    enabled: true,
    body: 'On {day} at {eta}',
  };
  await server.admin.put(`/companies/${firm.company.id}/message_templates`, { message_template });
  await firm.until(-0.1);
  expect((await get(`/runs/${run.id}`)).released_at).toBeNull();
  await firm.until(0);
  const phone = await again(driver);
  expect(idsOf(await phone.orders())).toEqual(run.order_ids.toReversed());
  expect((await read(orders[0])).eta_at >= firm.hour(9)).toBe(true);
  expect((await read(orders[0])).risks).toEqual([]);
  expect(received).toEqual([]);
  await firm.until(7);
  await server.pass(600);
  expect(received.map(({ text }) => /On \w+ \d+ \w+ at 09:\d\d/.test(text))).toEqual([true, true]);

  await firm.until(9);
  for (const id of run.order_ids) await phone.carry({ id }, 'pickup_done');
  for (const id of run.order_ids.toReversed()) {
    server.tick(600);
    await phone.carry({ id });
  }
  await server.pass();
  expect(await get(`/runs/${run.id}/review`)).toMatchObject({
    planned: { drops: 2, distance: expect.any(Number) },
    driven: { drops: 2, starts_at: firm.hour(9), ends_at: addMinutes(firm.hour(9), 20) },
    drops_in_order: 0,
    late_drops: 0,
  });
});

test('releasing by hand tells customers at once and only once, and the driver still gets today’s offers', async () => {
  const { received } = await useMailbox({ put: (...call) => server.admin.put(...call) });
  const { firm, driver, run } = await routeAhead();
  const message_template = { occasion: 'scheduled', channel: 'email', enabled: true, body: '{eta}' };
  await server.admin.put(`/companies/${firm.company.id}/message_templates`, { message_template });
  const { released_at } = await post(`/runs/${run.id}/release`);
  await server.pass(60);
  expect((await post(`/runs/${run.id}/release`)).released_at).toBe(released_at);
  const live = await liveOrder(firm);
  await server.pass();
  expect(received).toHaveLength(4);
  await driver.post(`${MOBILE}/invitations/${(await driver.invitations())[0].id}/accept`);
  expect(idsOf(await driver.orders())).toEqual([live.id, ...run.order_ids.toReversed()]);
  await server.admin.put(`/runs/${run.id}/cancel`, {});
  expect((await server.admin.send('POST', `/runs/${run.id}/release`)).body.code).toBe('run_ended');
});

test.each(['v2_ranking', 'v1_ranking'])(
  '%s offers nothing that would run into a route’s start',
  async (strategy) => {
    const firm = await plannedFirm(server, 1);
    await firm.settings({ driver_selection_strategy: strategy });
    await firm.until(-0.5);
    const driver = await firm.rostered({ from: 0.1 });
    await firm.drop(north(500), { window_start_at: firm.hour(0.2) });
    await firm.flush({ day: firm.day });
    const [far, near] = [await liveOrder(firm, { location: north(9000) }), await liveOrder(firm)];
    await server.pass();
    expect((await driver.invitations()).map(({ order_id }) => order_id)).toEqual([near.id]);
    const { body } = await server.admin.send('PUT', `/orders/${far.id}`, { order: { user_id: driver.id } });
    expect(body.errors.user_id).toMatch(/planned route/);
  },
);

test('whatever takes an order off a waiting route, it is today’s business again', async () => {
  const { firm, driver, orders, run } = await routeAhead(5);
  const other = await firm.driver();
  await server.admin.put(`/orders/${orders[0].id}`, { order: { user_id: other.id }, force: true });
  await server.admin.delete(`/runs/${run.id}/orders/${orders[1].id}`);
  await server.admin.put(`/orders/${orders[2].id}/cancel`, {});
  await server.admin.put(`/orders/${orders[3].id}`, {
    order: { window_start_at: firm.hour(33), window_end_at: firm.hour(34) },
  });
  expect((await Promise.all(orders.map(read))).map(({ awaits_release }) => awaits_release)).toEqual([
    false,
    false,
    false,
    false,
    true,
  ]);
  expect(idsOf(await other.orders())).toEqual([orders[0].id]);
  expect(await get(`/runs/${run.id}`)).toMatchObject({ status: 'assigned', released_at: null });

  const handOver = await server.admin.send('POST', `/runs/${run.id}/hand_over`, { user_ids: [other.id] });
  expect(handOver.body.code).toBe('run_for_later');
  await post(`/users/${driver.id}/hand_over`, { user_ids: [other.id] });
  expect(await read(orders[4])).toMatchObject({ status: 'queued', run_id: run.id, awaits_release: false });
});

test('a step that the office forces on a waiting route releases it', async () => {
  const { driver, orders, run } = await routeAhead(2);
  await post(`${MOBILE}/orders/${orders[0].id}/events`, {
    event: { event_type: 'status_change', order_status: 'pickup_done' },
  });
  expect((await get(`/runs/${run.id}`)).released_at).toBe(server.now());
  expect(await driver.orders()).toHaveLength(2);
});

test('a route built by hand takes its first order’s day, and warns before that or its load is broken', async () => {
  const firm = await plannedFirm(server, 1, { place: { vehicle_capacity: 2500 } });
  const [first, second, third] = await firm.drops(3);
  const todays = await firm.order();
  const run = await post('/runs', { place_id: firm.place.id });
  const scan = async ({ number }, force) =>
    (await server.admin.send('POST', `/runs/${run.id}/scan`, { barcode: number, force })).body;
  await scan(first);
  expect(await get(`/runs/${run.id}`)).toMatchObject({ day: firm.day, released_at: null });
  expect([(await scan(todays)).code, (await scan(second)).run_id, (await scan(third)).code]).toEqual([
    'run_other_day',
    run.id,
    'run_overloaded',
  ]);
  expect((await read(third)).run_id).toBeNull();
  expect(await get(`/orders/${todays.id}/runs?with_queued=true`)).toEqual([]);
  expect([(await scan(third, true)).run_id, (await scan(third)).run_id]).toEqual([run.id, run.id]);
});

test('a route whose van has gone off the road is not released to its driver, unless that was forced', async () => {
  const { firm, driver, run } = await routeAhead(1, 1, { vehicle: {} });
  const forced = await firm.rostered({ vehicle: { off_road: true, off_road_reason: 'Dent' } });
  await firm.drops(1);
  await firm.flush({ force: true });
  await server.admin.put(`/vehicles/${driver.van.id}`, {
    vehicle: { off_road: true, off_road_reason: 'Brakes' },
  });
  expect((await server.admin.send('POST', `/runs/${run.id}/release`)).body.code).toBe('not_eligible');
  await firm.until(0);
  expect(await get(`/runs/${run.id}`)).toMatchObject({ user_id: null, released_at: server.now() });
  expect(await server.admin.list('notifications', { kind: 'route_needs_driver' })).toHaveLength(1);
  expect(await (await again(forced)).orders()).toHaveLength(1);
});

test('a route that is planned between two seconds starts in its shift, and has that shift’s van', async () => {
  server.tick(0.6);
  const { driver, run } = await routeAhead(1, 2, { from: 9, vehicle: {} });
  expect((await get(`/runs/${run.id}`)).starts_at).toBe(driver.shift.starts_at);
  expect(idsOf((await get(`/vehicles/${driver.van.id}/work`)).runs)).toEqual([run.id]);
  server.tick(0.4);
});

test.each([
  ['deleted', (shift) => server.admin.delete(`/shifts/${shift.id}`)],
  ['given away', (shift, other) => server.admin.put(`/shifts/${shift.id}`, { shift: { user_id: other.id } })],
])('a route whose shift was %s is not released to its driver', async (_, lose) => {
  const { firm, driver, run } = await routeAhead(1, 1);
  await lose(driver.shift, await firm.driver());
  expect((await firm.open().read()).routes).toMatchObject([{ faults: ['no_shift'] }]);
  expect((await server.admin.send('POST', `/runs/${run.id}/release`)).body.code).toBe('driver_off_rota');
  await firm.until(0);
  expect(await get(`/runs/${run.id}`)).toMatchObject({ user_id: null });
});

test('a route is released with the times that then hold, and staff hear of what an edit has broken', async () => {
  const { firm, driver, orders, run } = await routeAhead(2, 1, { vehicle: { capacity: 5000 } });
  await server.admin.put(`/shifts/${driver.shift.id}`, { shift: { starts_at: firm.hour(14) } });
  await server.admin.put(`/orders/${orders[0].id}`, { order: { weight: 900_000 }, force: true });
  await firm.until(0);
  expect(await get(`/runs/${run.id}`)).toMatchObject({ user_id: driver.id, starts_at: firm.hour(14) });
  expect((await read(orders[1])).eta_at > firm.hour(14)).toBe(true);
  expect(await server.admin.list('notifications', { kind: 'route_needs_planning' })).toContainEqual(
    expect.objectContaining({ message: expect.stringMatching(`Route ${run.id} .*over capacity`) }),
  );
});

test('customers are told again when their time has moved, and not when it has hardly', async () => {
  const { received } = await useMailbox({ put: (...call) => server.admin.put(...call) });
  const { firm, driver, run } = await routeAhead(1);
  const message_template = { occasion: 'scheduled', channel: 'email', enabled: true, body: 'At {eta}' };
  await server.admin.put(`/companies/${firm.company.id}/message_templates`, { message_template });
  await post(`/runs/${run.id}/release`);
  const open = firm.open();
  for (const hour of [9.25, 14, 8]) {
    await server.pass(60);
    await server.admin.put(`/shifts/${driver.shift.id}`, { shift: { starts_at: firm.hour(hour) } });
    expect((await open.read()).outdated_run_ids).toEqual([run.id]);
    await open.commit();
    expect((await open.read()).outdated_run_ids).toEqual([]);
  }
  await server.pass(60);
  expect(received.map(({ text }) => text.match(/At (\d\d):/)[1])).toEqual(['09', '14', '09']);
});

test('a route that has lost its orders leaves its shift free, and ends on its day', async () => {
  const { firm, driver, orders, run } = await routeAhead(1, 1);
  await server.admin.put(`/orders/${orders[0].id}/cancel`, {});
  await firm.drops(1);
  expect((await firm.flush()).runs).toMatchObject([{ user_id: driver.id }]);
  await firm.until(0);
  expect((await get(`/runs/${run.id}`)).status).toBe('cancelled');
});

test('after a breakdown a van of the same size takes the load on board, and the later loads as a route', async () => {
  const { firm, driver, orders, run } = await routeAhead(4, 1, { vehicle: { capacity: 2000 } });
  await firm.until(9);
  const phone = await again(driver);
  const firstLoad = (await get(`/runs/${run.id}/stops`)).slice(0, 2).map(({ order_id }) => order_id);
  for (const id of firstLoad) await phone.carry({ id }, 'pickup_done');
  const relief = await firm.rostered({ vehicle: { capacity: 2000 } });
  await post(`/runs/${run.id}/hand_over`, { user_ids: [relief.id] });
  expect((await Promise.all(orders.map(read))).map(({ user_id }) => user_id)).toEqual(
    orders.map(() => relief.id),
  );
  const stops = await relief.get(`${MOBILE}/stops`);
  expect(stops.map(({ kind }) => kind[0]).join('')).toMatch(/^[pd]{4}ppdd$/);
  expect(stops.slice(0, 4).every(({ order_id }) => firstLoad.includes(order_id))).toBe(true);
});
