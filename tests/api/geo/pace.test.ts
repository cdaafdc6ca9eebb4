import { expect, test } from 'vitest';
import { range } from '../../../domain/collections/lists.ts';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
/** By the estimate, a car takes this long to the usual drop-off. */
const ESTIMATE_SECONDS = 169;
const secondsTo = (instant) => (Date.parse(instant) - Date.parse(server.now())) / 1000;

test('a city learns its pace and its time at the door, uses them, and says how right its ETAs were', async () => {
  const [firm, other] = [await server.firm({ place: { warehouse: true } }), await server.firm()];
  const driver = await firm.driver({ at: null });
  const paceOf = ({ city }) => server.admin.get(`/cities/${city.id}/pace`);
  const plannedSeconds = async (order) =>
    (
      await server.admin.post(`/warehouses/${firm.place.id}/plan/time`, {
        routes: [{ order_ids: [order.id] }],
      })
    ).routes[0].driving_seconds;
  const waiting = await firm.order();
  const beforehand = await plannedSeconds(waiting);
  expect(await paceOf(firm)).toEqual({ is_by_road: false, vehicles: [], doors: [], etas: null });

  await server.admin.put(`/users/${driver.id}`, { user: { transport_type: 'van' } });
  const promised = [];
  for (const trip of range(1, 24)) {
    const order = await firm.orderAt('delivery_started', driver);
    promised.push(secondsTo(order.eta_at));
    // One has a lunch in it.
    server.tick(trip === 5 ? 3000 : 2 * ESTIMATE_SECONDS);
    await driver.carry(order, 'delivery_arrived');
    server.tick(30);
    await driver.carry(order);
    // The way back. Of two stops made at one instant, either could count as the last.
    server.tick(20);
    if (trip % 4 === 0) await server.pass();
  }
  expect([promised[0], promised.at(-1)]).toEqual([
    180,
    expect.toSatisfy((seconds) => Math.abs(seconds / 338 - 1) < 0.1),
  ]);
  expect(await paceOf(firm)).toMatchObject({
    vehicles: [{ transport_type: 'van', legs: 23 }],
    doors: [{ kind: 'delivery', stated: 120, seconds: 46, visits: 24 }],
    etas: {
      count: 24,
      within_ten_minutes: 23 / 24,
      median_late_seconds: expect.toSatisfy((seconds) => seconds > 0 && seconds < 60),
    },
  });
  expect(await plannedSeconds(waiting)).toBeGreaterThan(1.6 * beforehand);
  expect((await paceOf(other)).vehicles).toEqual([]);

  const [first, second] = [
    await firm.orderAt('pickup_done', driver),
    await firm.orderAt('pickup_done', driver),
  ];
  const [a, b] = await Promise.all([first, second].map(({ id }) => server.admin.get(`/orders/${id}`)));
  expect(Math.abs(secondsTo(a.eta_at) - secondsTo(b.eta_at))).toBe(46);
});

test('nothing is learnt from a stop that the office closed, or from a wait for a window', async () => {
  const firm = await server.firm();
  const driver = await firm.driver({ at: null });
  const closed = await firm.orderAt('delivery_started', driver);
  server.tick(400);
  await server.admin.put(`/orders/${closed.id}/complete`, {});
  const window_start_at = new Date(Date.parse(server.now()) + 400_000).toISOString();
  const early = await firm.orderAt('delivery_started', driver, { window_start_at, location: north(1200) });
  server.tick(400);
  await driver.carry(early);
  await server.pass();
  expect(await server.admin.get(`/cities/${firm.city.id}/pace`)).toMatchObject({
    vehicles: [],
    etas: { count: 1 },
  });
});
