import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const read = (order) => server.admin.get(`/orders/${order.id}`);
const eventTypes = async (order) =>
  (await server.admin.get(`/orders/${order.id}/events`)).map(({ event_type }) => event_type);
const answer = (driver, { id }, word) => driver.send('POST', `${MOBILE}/invitations/${id}/${word}`);
const offerCounts = (drivers) =>
  Promise.all(drivers.map(async (driver) => (await driver.invitations()).length));
const assign = (order, driver, more) =>
  server.admin.send('PUT', `/orders/${order.id}`, { order: { user_id: driver.id }, ...more });

/** A firm with a driver at each distance from its site. */
async function fleet(settings, ...distances) {
  const firm = await server.firm();
  await firm.settings(settings);
  const drivers = [];
  for (const metres of distances) drivers.push(await firm.driver({ at: north(metres) }));
  return { firm, drivers };
}

describe('invitations', () => {
  test('go to the nearest first, then to those not yet asked, until the rounds run out', async () => {
    const { firm, drivers } = await fleet({ max_invites: 1, max_dispatch_iterations: 2 }, 2000, 100);
    const order = await firm.order();
    await server.pass();
    expect(await offerCounts(drivers)).toEqual([0, 1]);
    await server.pass(45);
    expect(await offerCounts(drivers)).toEqual([1, 0]);
    await server.pass(45);
    expect(await offerCounts(drivers)).toEqual([0, 0]);
    expect(await eventTypes(order)).toContain('dispatch_exhausted');
  });

  test('expire across a restart, and cannot be accepted late', async () => {
    const { firm, drivers } = await fleet({ max_invites: 1 }, 100, 2000);
    await firm.order();
    await server.pass();
    const [offer] = await drivers[0].invitations();
    await server.restart();
    const accept = async () => (await answer(drivers[0], offer, 'accept')).body.code;
    server.tick(45);
    expect(await accept()).toBe('invitation_closed');
    await server.pass();
    expect(await accept()).toBe('invitation_closed');
    expect(await offerCounts(drivers)).toEqual([0, 1]);
  });

  test('move on at once when declined', async () => {
    const { firm, drivers } = await fleet({ max_invites: 1 }, 100, 2000);
    await firm.order();
    await server.pass();
    await answer(drivers[0], (await drivers[0].invitations())[0], 'decline');
    await server.pass();
    expect(await offerCounts(drivers)).toEqual([0, 1]);
  });

  test('of three accepted at once, one wins and the others are told who', async () => {
    const { firm, drivers } = await fleet({}, 100, 200, 300);
    const order = await firm.order();
    await server.pass();
    const offers = await Promise.all(drivers.map((driver) => driver.invitations()));
    const replies = await Promise.all(
      drivers.map((driver, index) => answer(driver, offers[index][0], 'accept')),
    );
    const { user_id, driver_name, status } = await read(order);
    expect(status).toBe('order_arrived');
    expect(replies.map((reply) => reply.status)).toEqual(
      drivers.map(({ id }) => (id === user_id ? 200 : 409)),
    );
    for (const { body } of replies.filter((reply) => reply.status === 409))
      expect(body.message).toContain(driver_name);
  });

  test('are withdrawn when the order is cancelled', async () => {
    const { firm, drivers } = await fleet({}, 100);
    const order = await firm.order();
    await server.pass();
    await server.admin.put(`/orders/${order.id}/cancel`, {});
    expect(await offerCounts(drivers)).toEqual([0]);
  });
});

describe('direct assignment', () => {
  const DIRECT = { driver_assignment_strategy: 'direct' };

  test('gives the order to the nearest driver who is under the limit', async () => {
    const { firm, drivers } = await fleet({ ...DIRECT, max_orders_per_driver: 1 }, 2000, 100);
    const orders = [await firm.order(), await firm.order(), await firm.order()];
    await server.pass();
    const given = await Promise.all(orders.map(read));
    expect(given.map(({ user_id }) => user_id)).toEqual([drivers[1].id, drivers[0].id, null]);
  });

  test('waits for a driver to clock in', async () => {
    const { firm } = await fleet(DIRECT);
    const driver = await firm.driver({ clockedIn: false });
    const order = await firm.order();
    await server.pass(600);
    expect((await read(order)).status).toBe('dispatching');
    await driver.post(`${MOBILE}/clock_in`);
    await server.pass(5);
    expect((await read(order)).user_id).toBe(driver.id);
  });

  test('holds an order for later until it is nearly due', async () => {
    const { firm, drivers } = await fleet(DIRECT, 100);
    const order = await firm.order({ job_at: addMinutes(server.now(), 120) });
    await server.pass(90 * 60);
    expect((await read(order)).status).toBe('open');
    await server.pass(29 * 60);
    await server.pass();
    expect((await read(order)).user_id).toBe(drivers[0].id);
  });
});

describe('assigning by hand', () => {
  test('of two dispatchers at once, the second is told who has it', async () => {
    const { firm, drivers } = await fleet({}, 100, 200);
    const order = await firm.order({ assign_policy: 'manual' });
    const replies = await Promise.all(drivers.map((driver) => assign(order, driver)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(replies.find(({ status }) => status === 409).body.message).toContain(
      (await read(order)).driver_name,
    );
  });

  test('names the rule in the way, and force passes it and logs so', async () => {
    const firm = await server.firm();
    const driver = await firm.driver({ capacity: 1000 });
    const order = await firm.order({ assign_policy: 'manual', weight: 5000 });
    expect((await assign(order, driver)).body.code).toBe('not_eligible');
    expect((await assign(order, driver, { force: true })).body.user_id).toBe(driver.id);
    const events = await server.admin.get(`/orders/${order.id}/events`);
    expect(events.at(-1).details.rules_passed).toEqual(['capacity']);
  });

  test('reassigning moves the stops to the new driver', async () => {
    const { firm, drivers } = await fleet({}, 100, 200);
    const order = await firm.orderAt('pickup_started', drivers[0]);
    await assign(order, drivers[1], { force: true });
    expect(await drivers[0].orders()).toEqual([]);
    expect(await drivers[1].get(`${MOBILE}/stops`)).toMatchObject([{ kind: 'pickup' }, { kind: 'delivery' }]);
  });
});
