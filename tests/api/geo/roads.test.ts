// In Riverby, a house across the river is 400 m away as the crow flies, and up to 4.4 km by van.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { metresBetween } from '../../../domain/geo/points.ts';
import { loadedMapOf } from '../../../server/modules/geo/maps/loadedMaps.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { firmWithMap } from '../../support/maps.ts';
import { at, houseAt } from '../../support/osm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const ACROSS = houseAt('Ferry Road', 100);
const SAME_BANK = houseAt('Quarry Road', 100);
const read = ({ id }) => server.admin.get(`/orders/${id}`);
const lengthOf = ({ points }) =>
  points.reduce((sum, point, index) => sum + metresBetween(points[index - 1] ?? point, point), 0);
const near = (metres) => expect.toSatisfy((value) => Math.abs(value - metres) < 0.05 * metres);
const dropsOf = async (driver) =>
  (await driver.get(`${MOBILE}/stops`))
    .filter(({ kind }) => kind === 'delivery')
    .map(({ order_id }) => order_id);

test('quotes and prices go by road, unless the rate card names the straight line', async () => {
  const firm = await firmWithMap(server, { company: { delivery_fee: 0, cost_per_mile: 1609 } });
  const order = await firm.order({ location: ACROSS, assign_policy: 'manual' });
  expect(order).toMatchObject({
    distance: near(2400),
    distance_estimated: false,
    price_for_company: near(2400),
  });
  const quote = await server.admin.post('/orders/quote', firm.orderBody({ location: ACROSS }));
  expect(quote).toMatchObject({ distance: order.distance, price_for_company: order.price_for_company });

  await server.admin.post('/rate_cards', {
    rate_card: { name: 'As before', city_id: firm.city.id, distance_basis: 'straight_line' },
  });
  expect(await firm.order({ location: ACROSS, assign_policy: 'manual' })).toMatchObject({
    distance: order.distance,
    price_for_company: near(400),
  });
  expect(await read(order)).toMatchObject({ price_for_company: order.price_for_company });
});

test('a trip that ends past the map’s edge is never shorter than the straight line', async () => {
  const firm = await firmWithMap(server);
  for (const beyond of [0, 200, 500, 900, 1500]) {
    const location = north(beyond, houseAt('Mill Lane', 200));
    const { distance } = await firm.order({ location });
    expect(distance, `${beyond} m`).toBeGreaterThan(metresBetween(firm.place.location, location) - 20);
  }
});

test('vans, bicycles and walkers each get their own way', async () => {
  const firm = await firmWithMap(server);
  const points = [at(-200, -1000), at(200, -1000)];
  const metresBy = async (by) => lengthOf(await server.admin.post('/travel/shape', { points, ...by }));
  expect(await metresBy({ transport_type: 'van' })).toEqual(near(4400));
  expect(await metresBy({ transport_type: 'cargo_bike' })).toEqual(near(2400));
  expect(await metresBy({ transport_type: 'foot' })).toEqual(near(400));
  const rider = await firm.driver({ transport_type: 'bicycle', at: firm.place.location });
  expect(await metresBy({ user_id: rider.id })).toEqual(near(2400));
  await firm.orderAt('pickup_done', rider, { location: ACROSS });
  const line = await rider.get(`${MOBILE}/route_line`);
  expect([line.estimated, lengthOf(line)]).toEqual([false, near(400)]);
});

test.each(['v2_ranking', 'v1_ranking'])(
  '%s gives an order to the driver who is nearest by road',
  async (driver_selection_strategy) => {
    const firm = await firmWithMap(server);
    await firm.settings({ driver_selection_strategy, driver_assignment_strategy: 'direct' });
    await firm.driver({ at: ACROSS });
    const sameBank = await firm.driver({ at: SAME_BANK });
    const order = await firm.order({ location: houseAt('Chapel Street', 20) });
    const options = await server.admin.get(`/orders/${order.id}/drivers`);
    expect(
      options.filter(({ obstacles }) => obstacles.length === 0).map(({ metres_away }) => metres_away),
    ).toEqual([near(800), near(2400)]);
    await server.pass();
    expect((await read(order)).user_id).toBe(sameBank.id);
  },
);

test('an ETA goes by road, at a cautious pace', async () => {
  const firm = await firmWithMap(server);
  const secondsFor = async (transport_type) => {
    const order = await firm.orderAt(
      'delivery_started',
      await firm.driver({ at: firm.place.location, transport_type }),
      { location: ACROSS },
    );
    await server.pass();
    return (Date.parse((await read(order)).eta_at) - Date.parse(server.now())) / 1000;
  };
  const [van, bicycle] = [await secondsFor('van'), await secondsFor('bicycle')];
  expect((2400 / van) * 3.6).toSatisfy((speed) => speed > 15 && speed < 32);
  expect(bicycle).toBeLessThan(van / 2);
});

describe('stops are put in order by road', () => {
  // By the straight line, the house across the river lies between the other two.
  const DROPS = [houseAt('Mill Lane', 60), houseAt('Ferry Road', 30), houseAt('Quarry Road', 2)];

  test('as the office gives them to a driver', async () => {
    const firm = await firmWithMap(server);
    const driver = await firm.driver({ at: firm.place.location });
    const orders = [];
    for (const location of DROPS) orders.push(await firm.orderAt('assigned', driver, { location }));
    expect((await dropsOf(driver)).at(-1)).toBe(orders[1].id);
  });

  test('in a booking of several drops', async () => {
    const firm = await firmWithMap(server);
    const driver = await firm.driver({ at: firm.place.location });
    const drops = DROPS.map((location) => ({
      address_line_1: '1 Any Street',
      email: 'cara@example.com',
      location,
    }));
    const booking = { place_id: firm.place.id, assign_policy: 'manual', drops };
    const { orders } = await server.admin.post('/bookings', { company_id: firm.company.id, booking });
    await server.admin.put(`/orders/${orders[0].id}`, { order: { user_id: driver.id } });
    expect(await dropsOf(driver)).toEqual([0, 2, 1].map((index) => orders[index].id));
  });
});

describe('planned routes', () => {
  async function warehouse() {
    const firm = await firmWithMap(server, { place: { warehouse: true } });
    const flush = (terms) => server.admin.post(`/warehouses/${firm.place.id}/manual_flush`, terms);
    return { ...firm, flush };
  }

  test('cross the river once, and take an order from beyond the map on the estimate', async () => {
    const firm = await warehouse();
    const banks = new Map();
    for (const number of [2, 30, 60, 90])
      for (const street of ['Mill Lane', 'Ferry Road'])
        banks.set((await firm.order({ location: houseAt(street, number) })).id, street);
    const timed = () => server.admin.post(`/warehouses/${firm.place.id}/plan/time`, { routes: [] });
    expect((await timed()).estimated).toBe(false);
    const beyond = await firm.order({ location: north(6000) });
    expect([beyond.distance_estimated, (await timed()).estimated]).toEqual([true, true]);

    const { runs, unplanned } = await firm.flush({ num_of_runs: 1 });
    const sides = runs[0].order_ids.flatMap((id) => banks.get(id) ?? []);
    expect([unplanned, runs[0].order_ids.length]).toEqual([[], 9]);
    expect(sides.filter((side, index) => side === 'Ferry Road' && sides[index - 1] !== side)).toHaveLength(1);
  });

  test('a late order, and one that is handed over, go to the van on their own bank', async () => {
    const firm = await warehouse();
    async function routeTo(location) {
      const order = await firm.order({ location });
      const [run] = (await firm.flush({ order_ids: [order.id] })).runs;
      const driver = await firm.driver({ at: firm.place.location, transport_type: 'van' });
      await server.admin.post(`/runs/${run.id}/assign`, { user_id: driver.id });
      return { ...run, driver, order };
    }
    const [west, east] = [await routeTo(houseAt('Mill Lane', 2)), await routeTo(houseAt('Beacon Way', 30))];
    const late = await firm.order({ location: houseAt('Ferry Road', 2) });
    const offers = await server.admin.get(`/orders/${late.id}/runs`);
    expect(offers.map(({ run_id }) => run_id)).toEqual([east.id, west.id]);

    const broken = await routeTo(houseAt('Ferry Road', 4));
    await server.admin.post(`/runs/${broken.id}/hand_over`, { user_ids: [west.driver.id, east.driver.id] });
    expect((await read(broken.order)).user_id).toBe(east.driver.id);
  });
});

describe('the router’s process', () => {
  const pidOf = (firm) => loadedMapOf(server.app, firm.city.id).router.pid;

  test('is started again when it dies, and what was priced meanwhile is set right', async () => {
    const firm = await firmWithMap(server);
    const before = pidOf(firm);
    process.kill(before, 'SIGKILL');
    const order = await firm.order({ location: ACROSS, assign_policy: 'manual' });
    await vi.waitFor(async () => {
      await server.pass();
      expect(await read(order)).toMatchObject({ distance: near(2400), distance_estimated: false });
    }, 20_000);
    expect(pidOf(firm)).not.toBe(before);
  });

  test('holds up no booking and no step while it hangs', async () => {
    const firm = await firmWithMap(server);
    const driver = await firm.driver({ at: firm.place.location });
    const pid = pidOf(firm);
    process.kill(pid, 'SIGSTOP');
    onTestFinished(() => vi.waitFor(() => pidOf(firm) !== pid || process.kill(pid, 'SIGCONT')));
    const first = await firm.orderAt('assigned', driver, { location: ACROSS });
    const second = await firm.orderAt('delivery_done', driver, { location: SAME_BANK });
    expect([first, second]).toMatchObject([
      { distance: near(600), distance_estimated: true },
      { distance_estimated: true },
    ]);
  });
});
