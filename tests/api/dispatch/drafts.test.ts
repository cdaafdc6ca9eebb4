import { expect, test } from 'vitest';
import { addDays } from '../../../domain/time/localTime.ts';
import { idsOf } from '../../support/client.ts';
import { north } from '../../support/firm.ts';
import { door, idsOn, plannedFirm, planOf } from '../../support/plans.ts';
import { square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const get = (path) => server.admin.get(path);
const post = (path, body) => server.admin.post(path, body);
const rounds = ({ routes }) => Object.fromEntries(routes.map((route) => [route.user_id, idsOn(route)]));

async function storedRounds(firm) {
  const runs = await server.admin.list('runs', { city_id: firm.city.id, status: ['created', 'assigned'] });
  const dropsOf = async ({ id }) =>
    (await get(`/runs/${id}/stops`)).flatMap(({ kind, order_id }) => (kind === 'delivery' ? order_id : []));
  return Object.fromEntries(await Promise.all(runs.map(async (run) => [run.user_id, await dropsOf(run)])));
}

async function drafted(count = 6) {
  const firm = await plannedFirm(server);
  const drivers = [await firm.rostered(), await firm.rostered()];
  const orders = await firm.drops(count);
  const open = firm.open();
  return { firm, drivers, orders, open, plan: await open.plan() };
}

test('a draft outlives a restart, is picked up by a colleague, and tells whoever is behind who changed it', async () => {
  const { firm, orders, open, plan } = await drafted();
  expect((await get(`/orders/${orders[0].id}`)).run_id).toBeNull();
  await server.restart();
  const controller = await firm.staff('controller', { first_name: 'Cy', last_name: 'Diaz' });
  const theirs = firm.open(controller);
  expect(await theirs.read()).toMatchObject({ routes: plan.routes, draft: { saved_by: 'Ada Admin' } });
  const { pulse } = await open.presence();
  expect((await theirs.presence()).others).toEqual(['Ada Admin']);

  const [order_id] = idsOn(plan.routes[0]);
  const moved = await theirs.move({ order_ids: [order_id], route: { number: plan.routes[1].number } });
  expect(moved.moved).toMatchObject([{ order_id, to: { driver_name: plan.routes[1].driver_name } }]);
  expect((await open.presence()).pulse).not.toBe(pulse);
  for (const refused of [await open.commit(), await open.discard(), await open.plan()])
    expect(refused.message).toContain('Cy Diaz');

  await theirs.commit();
  expect(await storedRounds(firm)).toEqual(rounds(moved));
  expect(await open.read()).toMatchObject({ draft: null, unreleased_run_ids: { length: 2 } });
  server.tick(20);
  expect((await open.presence()).others).toEqual([]);
});

test('planning again takes in what arrived and moves nothing else, and can be undone', async () => {
  const { firm, orders, open, plan } = await drafted(8);
  const late = await firm.drop(door(20));
  await server.admin.put(`/orders/${orders[0].id}/cancel`, {});
  const held = await open.read().then(() => open.move({ order_ids: [orders[1].id], route: null }));
  expect(held.unplanned).toMatchObject([{ reason: 'by_hand' }, { order_id: late.id, reason: 'unplanned' }]);

  const again = await open.plan();
  expect(again.moved).toMatchObject([{ order_id: late.id, from: null }]);
  expect(again.routes.map((route) => idsOn(route).filter((id) => id !== late.id))).toEqual(
    held.routes.map(idsOn),
  );
  expect(rounds(await open.undo())).toEqual(rounds(held));
  expect((await open.undo()).code).toBe('nothing_to_undo');
  expect((await open.plan({ afresh: true })).unplanned).toEqual([]);
  expect(await open.discard()).toMatchObject({
    draft: null,
    routes: [],
    unplanned: { length: plan.orders.length },
  });
});

test('an order that is edited is named, shows what it breaks, and is not stored unseen', async () => {
  const { firm, orders, open } = await drafted();
  await server.admin.put(`/orders/${orders[0].id}`, { order: { note: 'Ring twice' } });
  await server.admin.put(`/orders/${orders[1].id}`, {
    order: { window_start_at: firm.hour(5), window_end_at: firm.hour(6) },
  });
  expect((await open.commit()).code).toBe('plan_changed');
  const seen = await open.read();
  expect([seen.edited_ids, seen.routes.flatMap(({ faults }) => faults)]).toEqual([
    [orders[1].id],
    ['time_window'],
  ]);
  expect(await open.plan()).toMatchObject({
    edited_ids: [],
    unplanned: [{ order_id: orders[1].id, remedy: { kind: 'window' } }],
  });
});

test('storing twice, at once or after a lost reply, makes each route once', async () => {
  const { firm, open, plan } = await drafted();
  const store = (key) => open.send('commit', {}, { 'idempotency-key': key });
  const replies = await Promise.all([store('one'), store('two')]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  const first = replies.findIndex(({ status }) => status === 200);
  expect((await store(['one', 'two'][first])).body).toEqual(replies[first].body);
  expect(await storedRounds(firm)).toEqual(rounds(plan));
});

test('stored routes are planned again in place, and nothing changes until that is stored', async () => {
  const { firm, drivers, open, plan } = await drafted();
  const { runs } = await open.commit();
  await open.read();
  const [first, second] = plan.routes;
  await open.move({ order_ids: idsOn(first).slice(0, 1), route: { number: second.number } });
  const swapped = await open.route({ number: first.number, shift_id: second.shift_id });
  expect(await storedRounds(firm)).toEqual(rounds(plan));
  expect(idsOf((await open.commit()).runs)).toEqual(idsOf(runs));
  expect(await storedRounds(firm)).toEqual(rounds(swapped));

  await server.admin.delete(`/shifts/${drivers[0].shift.id}`);
  await open.read();
  const alone = await open.plan();
  await open.commit();
  expect(alone.routes).toMatchObject([{ user_id: drivers[1].id, stops: { length: 6 } }]);
  expect(await storedRounds(firm)).toEqual(rounds(alone));
  for (const id of idsOn(alone.routes[0]))
    expect(await get(`/orders/${id}`)).toMatchObject({ status: 'assigned', user_id: drivers[1].id });
});

test('what is done to a stored route outranks the draft, and a released or begun one is left alone', async () => {
  const { firm, drivers, open, plan } = await drafted();
  const { runs } = await open.commit();
  await post(`/runs/${runs[0].id}/release`);
  const released = await open.read();
  expect(released.routes.map(({ locked }) => locked)).toEqual([true, false]);
  expect((await open.move({ order_ids: idsOn(plan.routes[0]), route: null })).code).toBe('route_locked');

  await open.move({ order_ids: idsOn(plan.routes[1]), route: null });
  const added = await firm.drop(door(9));
  await post('/stops', { run_id: runs[1].id, order: added.id });
  await drivers.find(({ id }) => id === runs[0].user_id).carry({ id: runs[0].order_ids[0] }, 'pickup_done');
  const now = await open.read();
  expect(now.routes.map((route) => idsOn(route).toSorted())).toEqual([
    [...runs[1].order_ids, added.id].toSorted(),
  ]);
  expect([now.spare, now.unplanned]).toEqual([[], []]);
});

test('a flush takes the orders and shifts of a draft, which then shows its routes', async () => {
  const { firm, open } = await drafted();
  const { runs } = await firm.flush();
  expect((await open.commit()).code).toBe('plan_changed');
  expect((await open.read()).routes.map(({ run_id }) => run_id)).toEqual(idsOf(runs));
  await open.commit();
  expect(Object.values(await storedRounds(firm))).toHaveLength(2);
});

test('many stops are moved at once, with the cost shown first', async () => {
  const { orders, open, plan } = await drafted(8);
  const moves = await open.moves({ order_ids: idsOn(plan.routes[0]).slice(0, 2) });
  const moved = await open.move({
    order_ids: idsOn(plan.routes[0]).slice(0, 2),
    route: { number: plan.routes[1].number },
  });
  const metres = ({ routes }) => routes.reduce((sum, { distance }) => sum + distance, 0);
  expect(metres(moved) - metres(plan)).toBe(moves[1].added_metres);
  const all = await open.move({ order_ids: idsOf(orders), route: { number: plan.routes[0].number } });
  expect(all).toMatchObject({
    routes: [{ stops: { length: 8 }, faults: [] }],
    spare: [{ user_id: plan.routes[1].user_id }],
  });
});

test('the week shows where the rota falls short, and a later day takes earlier orders only when asked', async () => {
  const firm = await plannedFirm(server);
  await firm.rostered({ from: 9, to: 11 });
  await firm.drops(3, { service_seconds: 3000 });
  const todays = await firm.order();
  const week = await get(`/plans?city_id=${firm.city.id}`);
  expect(week).toMatchObject([
    { waiting: 1, drivers: 0 },
    { orders: 0 },
    { day: firm.day, orders: 3, drivers: 1, rostered_seconds: 7200 },
    {},
    {},
    {},
    {},
  ]);
  expect(week[2].needed_seconds).toBeGreaterThan(9000);

  const open = firm.open();
  expect(await open.read()).toMatchObject({ earlier_count: 1, orders: { length: 3 } });
  const plan = await open.plan({ with_earlier: true });
  expect(idsOn(plan.routes[0])).toContain(todays.id);
  expect((await get(`/plans?city_id=${firm.city.id}`))[2].has_draft).toBe(true);
  expect(
    (await server.admin.send('GET', `/plans/${addDays(firm.day, -3)}?city_id=${firm.city.id}`)).status,
  ).toBe(422);
});

test('someone who has part of a city neither sees nor spoils the whole city’s draft', async () => {
  const firm = await plannedFirm(server);
  const area = (name, centre) =>
    post('/service_areas', {
      service_area: { name, city_id: firm.city.id, coordinates: square(centre, 0.01) },
    });
  const [, northern] = [await area('Middle', north(0)), await area('North', north(3000))];
  await firm.drops(2);
  const own = await firm.drop(north(3200), {
    place_id: null,
    pickup: { address_line_1: '1 North Road', location: north(3000) },
  });
  const whole = await firm.open().plan();
  const theirs = planOf(
    await firm.staff('manager', { service_area_ids: [northern.id] }),
    firm.city,
    firm.day,
  );
  expect(await theirs.read()).toMatchObject({ draft: null, orders: [{ id: own.id }] });
  await theirs.plan();
  expect((await firm.open().read()).routes).toEqual(whole.routes);
});

const depotAt = (firm, location) =>
  post('/places', {
    place: {
      company_id: firm.company.id,
      name: 'North',
      address_line_1: '9 Dock Way',
      postal_code: 'NP20 1FX',
      location,
      warehouse: true,
    },
  });

test('a manager of one territory leaves another’s routes alone, though they load at the same depot', async () => {
  const firm = await plannedFirm(server);
  const area = (name, centre) =>
    post('/service_areas', {
      service_area: { name, city_id: firm.city.id, coordinates: square(centre, 0.02) },
    });
  const [near, far] = [await area('Near', north(0)), await area('Far', north(8000))];
  await firm.rostered({ service_area_ids: [near.id] });
  await firm.rostered({ first_name: 'Faraway', service_area_ids: [far.id] });
  await firm.drop(door(1));
  await firm.drop(north(8000));
  const whole = firm.open(server.admin, firm.place);
  await whole.plan();
  await whole.commit();
  const before = await storedRounds(firm);
  const theirs = firm.open(await firm.staff('manager', { service_area_ids: [near.id] }), firm.place);
  expect(JSON.stringify(await theirs.plan())).not.toContain('Faraway');
  await theirs.commit();
  expect(await storedRounds(firm)).toEqual(before);
});

test('a plan for all sites names the routes of another depot, and leaves them as they are', async () => {
  const firm = await plannedFirm(server);
  const [first, second] = [await firm.rostered(), await firm.rostered()];
  const depot = await depotAt(firm, north(15_000));
  const orders = await firm.drops(3);
  const northern = await firm.drop(north(15_500), { place_id: depot.id });
  const own = firm.open(server.admin, depot);
  await own.plan({ num_of_runs: 1 });
  const { runs } = await own.commit();
  const all = firm.open();
  const plan = await all.plan();
  expect(plan).toMatchObject({ other_runs: [{ id: runs[0].id }], routes: [{ user_id: second.id }] });
  await all.commit();
  expect(await storedRounds(firm)).toEqual({ [first.id]: [northern.id], [second.id]: idsOn(plan.routes[0]) });
  expect(idsOn(plan.routes[0]).toSorted()).toEqual(idsOf(orders).toSorted());
});

test('of two sites’ drafts that are stored at once, only one gets a shift', async () => {
  const firm = await plannedFirm(server);
  const driver = await firm.rostered();
  const depot = await depotAt(firm, north(3000));
  await firm.drop(door(1));
  await firm.drop(door(2), { place_id: depot.id });
  const drafts = [firm.place, depot].map((place) => firm.open(server.admin, place));
  for (const draft of drafts) await draft.plan();
  await Promise.all(drafts.map((draft) => draft.commit()));
  expect(await server.admin.list('runs', { user_id: driver.id })).toHaveLength(1);
});

test('an order on hold does not keep its route from being planned again', async () => {
  const firm = await plannedFirm(server);
  const driver = await firm.rostered();
  const [held, kept] = await firm.drops(2);
  await firm.flush();
  await post(`/orders/${held.id}/force_inject_status`, { status: 'on_hold' });
  const arrived = await firm.drop(door(9));
  const open = firm.open();
  await open.plan();
  await open.commit();
  expect((await storedRounds(firm))[driver.id].toSorted()).toEqual([kept.id, arrived.id].toSorted());
  expect(await get(`/orders/${held.id}`)).toMatchObject({ status: 'on_hold', run_id: null });
});

test.each([
  ['its route is cancelled', (run) => server.admin.put(`/runs/${run.id}/cancel`, {})],
  ['it is taken off', (run, order) => server.admin.delete(`/runs/${run.id}/orders/${order.id}`)],
  [
    'a plan leaves it out',
    (_, order, open) =>
      open
        .read()
        .then(() => open.move({ order_ids: [order.id], route: null }))
        .then(() => open.commit()),
  ],
])('a shop’s order is dispatched as it was booked to be, once %s', async (_, leave) => {
  const firm = await plannedFirm(server, 1, { place: { warehouse: false } });
  await firm.rostered();
  const order = await firm.drop(door(1), { assign_policy: 'auto' });
  const before = await get(`/orders/${order.id}`);
  const open = firm.open();
  await open.plan();
  await leave((await open.commit()).runs[0], order, open);
  const { status, assign_policy, dispatch_at } = before;
  expect(await get(`/orders/${order.id}`)).toMatchObject({
    status,
    assign_policy,
    dispatch_at,
    run_id: null,
  });
});

test('a route that was not driven is planned again, on the day for an ill driver and on the next', async () => {
  const firm = await plannedFirm(server, 1);
  const ill = await firm.rostered();
  const [order] = await firm.drops(1);
  await firm.flush();
  await firm.until(6);
  await server.admin.delete(`/shifts/${ill.shift.id}`);
  const spare = await firm.rostered();
  const open = firm.open();
  await open.plan();
  await open.commit();
  expect(await storedRounds(firm)).toEqual({ [spare.id]: [order.id] });

  await firm.until(30);
  const next = await firm.rostered({ from: 32, to: 40 });
  const nextDay = planOf(server.admin, firm.city, addDays(firm.day, 1));
  await nextDay.plan();
  expect((await nextDay.commit()).runs).toMatchObject([{ user_id: next.id, day: addDays(firm.day, 1) }]);
});

test('a route that collects on the way leaves in time for its first drop-off, and no sooner', async () => {
  const firm = await plannedFirm(server);
  await firm.rostered();
  await firm.drop(door(1), {
    place_id: null,
    pickup: { address_line_1: '1 North Road', location: north(500) },
  });
  const [route] = (await firm.open().plan()).routes;
  expect(route.stops[0].arrives_at).toBe(firm.hour(9));
  expect(route.work_seconds).toBeLessThan(1200);
});
