import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const risksOf = async (order) => (await server.admin.get(`/orders/${order.id}`)).risks;
const openKinds = async (filter) =>
  (await server.admin.list('tickets', { status: 'open', ...filter })).map(({ kind }) => kind);

describe('an order goes on risk, with one ticket,', () => {
  test('when its ETA passes its deadline, until it is delivered', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const order = await firm.orderAt('pickup_done', driver, {
      location: north(9000),
      deadline_at: addMinutes(server.now(), 10),
    });
    await server.pass();
    await server.pass(5);
    expect([await risksOf(order), await openKinds({ order_id: order.id })]).toEqual([['late'], ['late']]);
    await driver.carry(order);
    await server.pass();
    expect([await risksOf(order), await openKinds({ order_id: order.id })]).toEqual([[], []]);
  });

  test('when dispatch runs out of rounds', async () => {
    const firm = await server.firm();
    await firm.settings({ max_dispatch_iterations: 1 });
    await firm.driver();
    const order = await firm.order();
    await server.pass();
    expect(await risksOf(order)).toEqual([]);
    await server.pass(45);
    expect([await risksOf(order), await openKinds({ order_id: order.id })]).toEqual([
      ['no_driver_found'],
      ['no_driver_found'],
    ]);
  });

  test('when everyone has declined and nobody else turns up', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const order = await firm.order();
    await server.pass();
    await driver.post(`${MOBILE}/invitations/${(await driver.invitations())[0].id}/decline`);
    await server.pass(120);
    expect(await risksOf(order)).toEqual(['no_driver_found']);
  });

  test('when it has no driver, and could no longer be on time with one', async () => {
    const order = await (await server.firm()).order({ assign_policy: 'manual', location: north(10_000) });
    await server.pass(30 * 60);
    expect(await risksOf(order)).toEqual([]);
    await server.pass(15 * 60);
    expect(await risksOf(order)).toEqual(['late']);
  });

  test('when it is unaccepted for 2 minutes; a ticket that was taken stays open', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const order = await firm.orderAt('assigned', driver);
    await server.pass(119);
    expect(await risksOf(order)).toEqual([]);
    await server.pass(1);
    const [ticket] = await server.admin.list('tickets', { order_id: order.id });
    await server.admin.put(`/tickets/${ticket.id}/take`);
    await driver.carry(order, 'order_arrived');
    await server.pass();
    expect([await risksOf(order), await openKinds({ order_id: order.id })]).toEqual([[], ['unaccepted']]);
  });

  test('when its driver is silent 5 minutes past their next stop, and that is one ticket for all their orders', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const far = { location: north(3000) };
    const orders = [
      await firm.orderAt('pickup_done', driver, far),
      await firm.orderAt('pickup_done', driver, far),
    ];
    await server.pass(12 * 60);
    expect(await risksOf(orders[0])).toEqual([]);
    await server.pass(2 * 60);
    expect(await Promise.all(orders.map(risksOf))).toEqual([['driver_silent'], ['driver_silent']]);
    expect(await openKinds({ driver_id: driver.id })).toEqual(['driver_silent']);
    await driver.moveTo(north(2000));
    await server.pass();
    expect([await risksOf(orders[0]), await openKinds({ driver_id: driver.id })]).toEqual([[], []]);
    expect(await driver.get(`${MOBILE}/stops`)).toHaveLength(2);
  });
});

test('a ticket that was closed by hand is not raised again for the same cause', async () => {
  const order = await (await server.firm()).order({ assign_policy: 'manual' });
  await server.pass(61 * 60);
  const [ticket] = await server.admin.list('tickets', { order_id: order.id });
  await server.admin.put(`/tickets/${ticket.id}`, { ticket: { status: 'closed' } });
  await server.pass(60);
  expect(await openKinds({ order_id: order.id })).toEqual([]);
});

test('of two who take a ticket, the second is told who has it; the first to reply owns one', async () => {
  const firm = await server.firm();
  const people = [await firm.staff('controller'), await firm.staff('controller')];
  const raise = () => people[0].post('/tickets', { ticket: { subject: 'Van 2 has a flat tyre' } });
  const contested = await raise();
  const replies = await Promise.all(
    people.map((person) => person.send('PUT', `/tickets/${contested.id}/take`)),
  );
  const [won, lost] = replies.sort((a, b) => a.status - b.status);
  expect([won.status, lost.status, lost.body.message]).toEqual([
    200,
    409,
    `${won.body.owner_name} has taken this ticket`,
  ]);

  const { id } = await raise();
  await people[1].post(`/tickets/${id}/messages`, { message: { text: 'Garage called' } });
  expect((await server.admin.get(`/tickets/${id}`)).owner_id).toBe(people[1].id);
  expect(await server.admin.get(`/tickets/${id}/messages`)).toMatchObject([
    { text: 'Garage called', actor_id: people[1].id },
  ]);
});

test('a merchant’s messages raise one ticket, and the office’s none', async () => {
  const firm = await server.firm();
  const clerk = await firm.staff('dispatcher');
  const order = await firm.order({ assign_policy: 'manual' });
  const write = (person) => person.post(`/orders/${order.id}/messages`, { message: { text: 'Ring twice' } });
  await write(server.admin);
  expect(await openKinds({ order_id: order.id })).toEqual([]);
  await write(clerk);
  await write(clerk);
  expect(await server.admin.list('tickets', { order_id: order.id })).toMatchObject([
    { kind: 'message', subject: 'Ring twice' },
  ]);
});
