import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canMove, DRIVER_STEPS, hasEnded, needsDriver } from '../../../domain/orders/lifecycle.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const nth = (list, index) => list[index % list.length];
const onOrder =
  (path) =>
  ({ order }) =>
    server.admin.send('PUT', `/orders/${order.id}/${path}`, {});
const answering =
  (word) =>
  async ({ driver, index }) => {
    const offer = nth(await driver.invitations(), index);
    return offer && driver.send('POST', `${MOBILE}/invitations/${offer.id}/${word}`);
  };

async function takeStep({ driver, index }) {
  const order = nth(await driver.orders(), index);
  if (!order) return undefined;
  const next = DRIVER_STEPS[DRIVER_STEPS.indexOf(order.status) + 1];
  return driver.report(order, hasEnded(order.status) ? { event_type: 'returned' } : { order_status: next });
}

const ACTS = {
  assign: ({ order, driver }) =>
    server.admin.send('PUT', `/orders/${order.id}`, { order: { user_id: driver.id } }),
  reassign: ({ order, driver }) =>
    server.admin.send('PUT', `/orders/${order.id}`, { order: { user_id: driver.id }, force: true }),
  reset: onOrder('force_auto'),
  market: onOrder('enable_marketplace'),
  cancel: onOrder('cancel'),
  claim: ({ order, driver }) => driver.send('POST', `${MOBILE}/marketplace/${order.id}/claim`),
  accept: answering('accept'),
  decline: answering('decline'),
  step: takeStep,
  steps: async (who) => (await takeStep(who)) && (await takeStep(who)) && takeStep(who),
  clockOut: async ({ driver }) =>
    (await driver.post(`${MOBILE}/clock_out`)) && driver.send('POST', `${MOBILE}/clock_in`),
  tick: () => server.pass(1),
  timeout: () => server.pass(46),
};

const act = fc.tuple(
  fc.constantFrom(...Object.keys(ACTS), 'accept', 'steps', 'steps', 'tick'),
  fc.nat(11),
  fc.nat(11),
);
const bursts = fc.array(fc.array(act, { minLength: 1, maxLength: 4 }), { minLength: 14, maxLength: 14 });
const strategy = fc.record({
  driver_selection_strategy: fc.constantFrom('v2_ranking', 'v1_ranking', 'radius_broadcast'),
  driver_assignment_strategy: fc.constantFrom('invite', 'direct'),
});

async function expectSound(id, routes) {
  const order = await server.admin.get(`/orders/${id}`);
  const events = await server.admin.get(`/orders/${id}/events`);
  const holders = routes.filter(({ stops }) =>
    stops.some((stop) => stop.order_id === id && stop.kind !== 'return'),
  );
  expect(
    holders.map((route) => route.id),
    'one driver at most',
  ).toEqual(needsDriver(order.status) ? [order.user_id] : []);

  const gaveUp = events.some(({ event_type }) => event_type === 'dispatch_exhausted');
  const isLookedAfter =
    hasEnded(order.status) || order.user_id || order.dispatch_at || order.marketplace || gaveUp;
  expect(isLookedAfter, 'not forgotten').toBeTruthy();

  const statuses = events.flatMap(({ order_status }) => order_status ?? []);
  expect(statuses.at(-1)).toBe(order.status);
  for (const [index, to] of statuses.slice(1).entries()) {
    expect(canMove({ status: statuses[index] }, to), `${statuses[index]} to ${to}`).toBe(true);
  }
}

test('in any interleaving no order has two drivers, none is forgotten, and each move is in the table', {
  timeout: 180_000,
}, async () => {
  const property = fc.asyncProperty(strategy, bursts, fc.nat(27), async (settings, script, restartAt) => {
    const firm = await server.firm();
    await firm.settings(settings);
    const drivers = [
      await firm.driver(),
      await firm.driver({ at: north(300) }),
      await firm.driver({ at: north(-300) }),
    ];
    const orders = await Promise.all(
      [500, 1000, -800, 1500].map((metres) => firm.order({ location: north(metres) })),
    );
    for (const [turn, burst] of script.entries()) {
      if (turn === restartAt) await server.restart();
      const replies = await Promise.all(
        burst.map(([name, a, b]) => ACTS[name]({ order: nth(orders, a), driver: nth(drivers, b), index: a })),
      );
      expect(replies.filter((reply) => reply?.status >= 500)).toEqual([]);
    }
    const routes = await Promise.all(
      drivers.map(async (driver) => ({ id: driver.id, stops: await driver.get(`${MOBILE}/stops`) })),
    );
    for (const { id } of orders) await expectSound(id, routes);
    await server.admin.put('/orders/any/batch_cancel', { orders: orders.map(({ id }) => id) });
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 7),
    numRuns: Number(process.env.RUNS ?? 8),
    endOnFailure: true,
  });
});
