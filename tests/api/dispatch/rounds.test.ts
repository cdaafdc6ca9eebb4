import { expect, test } from 'vitest';
import { addMinutes, secondsBetween } from '../../../domain/time/instants.ts';
import { addDays } from '../../../domain/time/localTime.ts';
import { weekdayOf } from '../../../domain/time/weekdays.ts';
import { idsOf } from '../../support/client.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { at, door, idsOn, plannedFirm, planOf } from '../../support/plans.ts';
import { square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const get = (path) => server.admin.get(path);
const post = (path, body) => server.admin.post(path, body);
const routeWith = ({ routes }, { id }) => routes.find((route) => idsOn(route).includes(id));
const timeOf = (plan, order, kind = 'delivery') =>
  routeWith(plan, order).visits.find((visit) => visit.order_id === order.id && visit.kind === kind)
    .scheduled_at;
const kindsOf = (stops) => stops.map(({ kind }) => kind[0]).join('');

test('the rota shares the work evenly, and the plan shows what the fewest vans would cost', async () => {
  const firm = await plannedFirm(server);
  for (let n = 0; n < 3; n++) await firm.rostered({ vehicle: { fixed_cost: 4000, cost_per_km: 20 } });
  await firm.drops(36);
  const { routes, choice } = await firm.open().plan();
  const days = routes.map(({ work_seconds }) => work_seconds);
  expect([routes.length, Math.max(...days) <= 1.25 * Math.min(...days)]).toEqual([3, true]);
  expect(routes[0].cost).toBe(4000 + Math.round(routes[0].distance / 50));
  expect(choice).toMatchObject({ even: { routes: 3, orders: 36 }, fewest: { routes: 1, orders: 36 } });
  expect(choice.fewest.cost).toBeLessThan(choice.even.cost);
});

test('a flush takes only the day that it is given, and with no balance the cheapest van', async () => {
  const firm = await plannedFirm(server);
  await firm.rostered({ vehicle: { fixed_cost: 9000, cost_per_km: 40 } });
  const cheap = await firm.rostered({ vehicle: { fixed_cost: 2000, cost_per_km: 10 } });
  const [orders, todays] = [await firm.drops(4), await firm.order()];
  const { runs, unplanned } = await firm.flush({ day: firm.day, balance: false });
  expect([runs, unplanned]).toMatchObject([[{ user_id: cheap.id, day: firm.day }], []]);
  expect(runs[0].order_ids.toSorted()).toEqual(idsOf(orders).toSorted());
  expect((await firm.flush({ day: firm.day, order_ids: [todays.id] })).runs).toMatchObject([
    { day: firm.day, order_ids: [todays.id] },
  ]);
});

test.each([
  ['weight', { capacity: 2000 }, {}],
  ['volume', { volume_capacity: 50_000 }, { weight: null, parcels: [{ volume: 20_000 }] }],
  ['parcels', { parcel_capacity: 5 }, { parcels: 2 }],
])('a van that is full by %s goes back to load again', async (_, vehicle, fields) => {
  const firm = await plannedFirm(server);
  await firm.settings({ max_reloads: 1 });
  const driver = await firm.rostered({ vehicle });
  await firm.drops(5, fields);
  const { runs, unplanned } = await firm.flush();
  expect(runs).toMatchObject([{ user_id: driver.id }]);
  expect(kindsOf(await get(`/runs/${runs[0].id}/stops`))).toBe('ppddppdd');
  await server.admin.put(`/runs/${runs[0].id}/sequence`, {});
  expect(kindsOf(await get(`/runs/${runs[0].id}/stops`))).toBe('ppddppdd');
  const stops = await get(`/runs/${runs[0].id}/stops`);
  const stop_ids = stops.toSorted((a, b) => b.kind.localeCompare(a.kind)).map(({ id }) => id);
  const allAtOnce = await server.admin.send('PUT', `/runs/${runs[0].id}/sequence`, { stop_ids });
  expect(allAtOnce.body.code).toBe('board_overloaded');
  expect(unplanned).toMatchObject([{ code: 'no_room', would_fit: 'one more van' }]);
});

test('a parcel that is ready late holds back nobody who cannot wait', async () => {
  const firm = await plannedFirm(server);
  await firm.rostered();
  const urgent = await firm.drop(door(1), { window_end_at: firm.hour(10) });
  const unready = await firm.drop(door(2), { ready_at: firm.hour(12), window_start_at: firm.hour(12) });
  const plan = await firm.open().plan();
  expect(plan.routes).toMatchObject([{ faults: [], pauses: [{ kind: 'reload' }] }]);
  expect([timeOf(plan, urgent) <= firm.hour(10), timeOf(plan, unready, 'pickup') >= firm.hour(12)]).toEqual([
    true,
    true,
  ]);
});

test('a long day has its break, which the ETAs allow for whatever is cancelled, and a short one has none', async () => {
  const firm = await plannedFirm(server);
  await firm.settings({ break_minutes: 45, break_after_minutes: 120 });
  const driver = await firm.rostered();
  await firm.drops(3, { service_seconds: 1800 });
  const open = firm.open();
  expect((await open.plan()).routes[0].pauses).toEqual([]);
  await firm.drops(3, { service_seconds: 1800 });
  const [route] = (await open.plan()).routes;
  expect(
    route.pauses.map(({ kind, starts_at, ends_at }) => [kind, secondsBetween(starts_at, ends_at)]),
  ).toEqual([['break', 2700]]);
  expect(secondsBetween(route.starts_at, route.pauses[0].starts_at)).toBeLessThanOrEqual(7200);

  await post(`/runs/${(await open.commit()).runs[0].id}/release`);
  const stops = await driver.get(`${MOBILE}/stops`);
  for (const { eta_at, scheduled_at } of stops)
    expect(Math.abs(secondsBetween(eta_at, scheduled_at))).toBeLessThan(120);
  const rested = stops.find(({ break_seconds }) => break_seconds === 2700);
  await server.admin.put(`/orders/${rested.order_id}/cancel`, {});
  expect((await driver.get(`${MOBILE}/stops`)).filter(({ break_seconds }) => break_seconds)).toHaveLength(1);
});

test('a driver who starts and ends at home has that drive in their day, and nobody learns where it is', async () => {
  const firm = await plannedFirm(server);
  const home_location = at(6100, 0);
  await firm.rostered({ from: 9, home_location, starts_at_home: true, ends_at_home: true });
  const [west, east] = [await firm.drop(at(-1000, 0)), await firm.drop(at(5000, 0))];
  const plan = await firm.open(await firm.staff('controller')).plan();
  const [route] = plan.routes;
  expect([idsOn(route), route.ends_at_depot]).toEqual([[west.id, east.id], false]);
  expect(route.starts_at > addMinutes(firm.hour(9), 15)).toBe(true);
  expect(route.work_seconds).toBeCloseTo(secondsBetween(firm.hour(9), route.ends_at), -1);
  expect(JSON.stringify(plan)).not.toContain(String(home_location.lng));
});

test('territories go by the drop-off, in a plan and by hand', async () => {
  const firm = await plannedFirm(server);
  const area = (name, centre) =>
    post('/service_areas', {
      service_area: { name, city_id: firm.city.id, coordinates: square(centre, 0.01) },
    });
  const [middle, northern] = [await area('Middle', north(0)), await area('North', north(3000))];
  const [local, northerner] = [
    await firm.rostered({ service_area_ids: [middle.id] }),
    await firm.rostered({ service_area_ids: [northern.id] }),
  ];
  const [near, far] = [await firm.drop(north(300)), await firm.drop(north(3000))];
  await firm.drop(north(-4000));
  const { runs, unplanned } = await firm.flush({ balance: false });
  const runOf = ({ id }) => runs.find(({ order_ids }) => order_ids.includes(id));
  expect([runOf(near).user_id, runOf(far).user_id, unplanned]).toEqual([local.id, northerner.id, []]);
  await post(`/runs/${runOf(far).id}/assign`, { user_id: null });
  expect(
    (await server.admin.send('POST', `/runs/${runOf(far).id}/assign`, { user_id: local.id })).body.code,
  ).toBe('not_eligible');
});

test('each driver gets the side of town that they know', async () => {
  const firm = await plannedFirm(server);
  const drivers = [await firm.rostered(), await firm.rostered(), await firm.rostered()];
  const sides = [at(0, -2000), at(2000, 0), at(-2000, 0)];
  const orders = [];
  for (const location of sides.toReversed()) orders.unshift(await firm.drop(location));
  for (const [side, driver] of drivers.entries())
    await firm.orderAt('delivery_done', driver, { location: sides[side] });
  const plan = await firm.open().plan();
  expect(orders.map((order) => routeWith(plan, order).user_id)).toEqual(idsOf(drivers));
});

test('shop and door-to-door orders are planned too, within their pickup windows, and a booking stays together', async () => {
  const firm = await plannedFirm(server, 2, { place: { warehouse: false } });
  const drivers = [await firm.rostered(), await firm.rostered()];
  const pickup = {
    address_line_1: '3 Rose Lane',
    location: at(900, 900),
    window_start_at: firm.hour(11),
    window_end_at: firm.hour(11.5),
  };
  const oneOff = await firm.drop(at(-900, 0), { place_id: null, pickup });
  const { place_id, ...drop } = firm.orderBody({
    window_start_at: firm.hour(9),
    window_end_at: firm.hour(17),
  }).order;
  const drops = [at(2000, 0), at(-2000, 0), at(2100, 0)].map((location) => ({ ...drop, location }));
  const { orders } = await post('/bookings', {
    company_id: firm.company.id,
    booking: { place_id, drops, in_sequence: true, return_trip: true },
  });
  const open = firm.open();
  const plan = await open.plan();
  expect(plan.unplanned).toEqual([]);
  expect(idsOn(routeWith(plan, orders[0])).filter((id) => id !== oneOff.id)).toEqual(idsOf(orders));
  const collected = timeOf(plan, oneOff, 'pickup');
  expect(collected >= firm.hour(11) && collected <= firm.hour(11.5)).toBe(true);

  const { number } = routeWith(plan, oneOff);
  const moved = await open.move({ order_ids: [orders[1].id], route: { number } });
  expect(moved.routes).toMatchObject([{ number, faults: [], stops: { length: 5 } }]);
  await post(`/runs/${(await open.commit()).runs[0].id}/release`);
  const driver = drivers.find(({ id }) => id === moved.routes[0].user_id);
  expect(await get(`/orders/${oneOff.id}`)).toMatchObject({ status: 'assigned', dispatch_at: null });
  const stops = await driver.get(`${MOBILE}/stops`);
  expect(stops.map(({ order_id, kind }) => ({ order_id, kind }))).toMatchObject(
    moved.routes[0].visits.map(({ order_id, kind }) => ({ order_id, kind })),
  );
});

test('an overdue order goes first, however far out of the way', async () => {
  const firm = await plannedFirm(server, 0);
  const window = { window_start_at: null, window_end_at: null };
  const overdue = await firm.drop(north(3000), { ...window, deadline_at: addMinutes(server.now(), 5) });
  server.tick(600);
  for (const location of [
    at(300, 500),
    at(400, 1500),
    at(300, 2500),
    at(-300, 2500),
    at(-400, 1500),
    at(-300, 500),
  ])
    await firm.drop(location, { ...window, service_seconds: 600 });
  const { runs } = await firm.flush({ plan_for_rota: false });
  expect(runs.map(({ order_ids }) => [order_ids.length, order_ids[0]])).toEqual([[7, overdue.id]]);
});

test('each order that is left out says what would fit it', async () => {
  const firm = await plannedFirm(server);
  await firm.rostered({ from: 9, to: 12, vehicle: { capacity: 10_000 } });
  const box = await post('/exceptions', { exception: { name: `Cold box ${firm.city.id}`, type: 'box' } });
  await firm.drop(door(0), { weight: 12_500 });
  await firm.drop(door(1), { window_start_at: firm.hour(8), window_end_at: firm.hour(8.5) });
  await firm.drop(door(2), { window_start_at: firm.hour(13) });
  await firm.drop(door(3), { exception_ids: [box.id] });
  expect((await firm.flush()).unplanned.map(({ would_fit }) => would_fit)).toEqual([
    'a vehicle that carries 2.5 kg more',
    expect.stringMatching(/^a window that ends 3\d mins? later$/),
    expect.stringMatching(/^a shift that is 1 hr \d+ mins? longer$/),
    'a driver on the rota with its territory, vehicle type and kit',
  ]);
});

test('a document that lapses before the day keeps its driver out of the plan, unless forced', async () => {
  const firm = await plannedFirm(server);
  const driver = await firm.rostered({ vehicle: {} });
  await post('/documents', {
    document: { vehicle_id: driver.van.id, kind: 'insurance', expires_on: addDays(firm.day, -1) },
  });
  await firm.drops(2);
  expect(await firm.open().plan()).toMatchObject({ routes: [], spare: [{ unfit: 'documents' }] });
  expect((await get(`/plans?city_id=${firm.city.id}`))[2]).toMatchObject({ drivers: 0, unfit_drivers: 1 });
  expect((await firm.flush({ force: true })).runs).toMatchObject([{ user_id: driver.id }]);
});

test('next week’s plan starts from a pattern: its doors, its driver and its name', async () => {
  const firm = await plannedFirm(server);
  const drivers = [
    await firm.rostered({ shift: { repeat_weeks: 1 } }),
    await firm.rostered({ shift: { repeat_weeks: 1 } }),
  ];
  const doors = [at(300, 300), at(-300, 300), at(320, 320), at(-320, 320)];
  const run = await post('/runs', { place_id: firm.place.id, route_alias: 'Zigzag' });
  for (const location of doors.slice(0, 2))
    await post('/stops', { run_id: run.id, order: (await firm.drop(location)).id });
  await post(`/runs/${run.id}/assign`, { user_id: drivers[1].id });
  await server.admin.put(`/runs/${run.id}`, { run: { is_pattern: true } });

  const nextWeek = { window_start_at: firm.hour(168 + 9), window_end_at: firm.hour(168 + 18) };
  const orders = [];
  for (const location of doors) orders.push(await firm.drop(location, nextWeek));
  const plan = await planOf(server.admin, firm.city, addDays(firm.day, 7)).plan();
  expect(plan.patterns).toMatchObject([{ run_id: run.id }]);
  const kept = routeWith(plan, orders[0]);
  expect(kept).toMatchObject({ user_id: drivers[1].id, route_alias: 'Zigzag' });
  expect(idsOn(kept)).toContain(orders[1].id);
});

test('a flush or an ending that names nothing leaves next week’s standing orders', async () => {
  const firm = await plannedFirm(server);
  const { place_id, first_name, email, address_line_1, location } = firm.orderBody().order;
  const standing = {
    name: 'Bread',
    company_id: firm.company.id,
    weekdays: [weekdayOf(firm.day)],
    job_time: '09:00',
  };
  await post('/standing_orders', {
    standing_order: { ...standing, place_id, first_name, email, address_line_1, location },
  });
  expect((await firm.flush({ plan_for_rota: false })).runs).toEqual([]);
  expect(
    (await post(`/warehouses/${place_id}/manual_complete`, { cutoff_time: server.now() })).results,
  ).toEqual([]);
  expect((await firm.flush({ plan_for_rota: false, day: firm.day })).runs).toHaveLength(1);
});
