import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

/** The answer goes by the drivers whom the reader sees, so each test reads as staff of its own city. */
async function town() {
  const firm = await server.firm();
  const manager = await firm.staff('manager');
  return { firm, waitOf: (order) => manager.get(`/orders/${order.id}/wait`) };
}

describe('a waiting order says why it waits:', () => {
  test('for a person, for its time, or on the marketplace', async () => {
    const { firm, waitOf } = await town();
    const manual = await firm.order({ assign_policy: 'manual' });
    expect(await waitOf(manual)).toEqual({ reason: 'manual' });
    await server.admin.put(`/orders/${manual.id}/enable_marketplace`);
    expect(await waitOf(manual)).toEqual({ reason: 'marketplace' });
    const later = await firm.order({ job_at: addMinutes(server.now(), 300) });
    expect(await waitOf(later)).toEqual({ reason: 'scheduled', at: later.dispatch_at });
  });

  test('for a driver to clock in, to answer, and after they decline', async () => {
    const { firm, waitOf } = await town();
    const order = await firm.order();
    await server.pass();
    expect(await waitOf(order)).toEqual({ reason: 'nobody_working' });
    const driver = await firm.driver();
    await server.pass(15);
    expect(await waitOf(order)).toEqual({ reason: 'offered', drivers: [`Sam ${driver.last_name}`] });
    await driver.post(`${MOBILE}/invitations/${(await driver.invitations())[0].id}/decline`);
    expect(await waitOf(order)).toEqual({ reason: 'passed_over' });
  });

  test('for a driver to end their break', async () => {
    const { firm, waitOf } = await town();
    const driver = await firm.driver();
    await driver.post(`${MOBILE}/reports`, { reports: [{ break: { client_id: 'one', minutes: 10 } }] });
    const order = await firm.order();
    await server.pass();
    expect(await waitOf(order)).toEqual({
      reason: 'nobody_suited',
      obstacles: expect.arrayContaining(['on_break']),
    });
    await server.pass(600);
    expect(await waitOf(order)).toEqual({ reason: 'offered', drivers: [`Sam ${driver.last_name}`] });
  });

  test('for a driver who has the training that its company asks for', async () => {
    const { firm, waitOf } = await town();
    const { id } = await server.admin.post('/exceptions', { exception: { name: 'Medicines' } });
    await server.admin.put(`/companies/${firm.company.id}`, { company: { exception_ids: [id] } });
    await firm.driver();
    const order = await firm.order();
    await server.pass();
    expect(await waitOf(order)).toMatchObject({
      reason: 'nobody_suited',
      obstacles: expect.arrayContaining(['exceptions']),
    });
    const trained = await firm.driver({ exception_ids: [id] });
    await server.pass(15);
    expect(await waitOf(order)).toEqual({ reason: 'offered', drivers: [`Sam ${trained.last_name}`] });
  });

  test('for a busy driver, and no longer once it has one', async () => {
    const { firm, waitOf } = await town();
    const carried = await firm.orderAt('delivery_started', await firm.driver(), { location: north(9000) });
    await firm.orderAt('delivery_started', await firm.driver(), { location: north(9000) });
    const order = await firm.order();
    await server.pass();
    expect(await waitOf(order)).toEqual({ reason: 'all_busy', at: expect.any(String) });
    expect(await waitOf(carried)).toBeNull();
  });
});

describe('goods on board are handed over', () => {
  const handOver = (order, body) => server.admin.send('PUT', `/orders/${order.id}/hand_over`, body);

  test.each([
    [false, 'where their driver was last seen', north(600)],
    [true, 'anew at the pickup', north(0)],
  ])('with fresh_goods %s, to be collected %s', async (fresh_goods, _where, place) => {
    const firm = await server.firm();
    const [first, second] = [await firm.driver({ at: north(600) }), await firm.driver()];
    const order = await firm.orderAt('delivery_started', first);
    expect((await handOver(order, { user_id: second.id, fresh_goods })).status).toBe(200);
    expect(await first.orders()).toEqual([]);
    const [{ stops }] = await server.admin.get(`/board/routes?driver_ids=${second.id}`);
    const { jobs } = await server.admin.get(`/orders/${order.id}/parts`);
    expect(jobs.find(({ id }) => id === stops[0].job_id).location.lat).toBeCloseTo(place.lat, 5);
    const toKeep = async () => (await first.get(`${MOBILE}/day`)).hand_overs;
    expect(await toKeep()).toEqual(
      fresh_goods ? [] : [{ number: order.number, driver_name: `Sam ${second.last_name}` }],
    );
    await second.carry(order, 'pickup_done');
    expect(await toKeep()).toEqual([]);
    expect((await second.carry(order)).status).toBe('delivery_done');
  });

  test('several at once, where one that was delivered meanwhile does not stop the rest', async () => {
    const firm = await server.firm();
    const [first, second] = [await firm.driver(), await firm.driver()];
    const delivered = await firm.orderAt('delivery_done', first);
    const carried = await firm.orderAt('pickup_done', first);
    const body = { orders: [delivered.id, carried.id], user_id: second.id };
    expect((await server.admin.put('/orders/any/batch_hand_over', body)).results).toMatchObject([
      { id: delivered.id, ok: false, message: expect.any(String) },
      { id: carried.id, ok: true },
    ]);
    expect(await second.orders()).toMatchObject([{ id: carried.id }]);
  });

  test('only once collected, and only to another driver', async () => {
    const firm = await server.firm();
    const [first, second] = [await firm.driver(), await firm.driver()];
    const order = await firm.orderAt('pickup_arrived', first);
    expect((await handOver(order, { user_id: second.id })).body.code).toBe('not_on_board');
    await first.carry(order, 'pickup_done');
    expect((await handOver(order, { user_id: first.id })).body.errors).toHaveProperty('user_id');
  });
});

test('a driver’s messages are unread until the office has opened them, and its own never are', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('pickup_done', driver);
  const path = `/orders/${order.id}`;
  await server.admin.post(`${path}/messages`, { message: { text: 'Use the side door' } });
  for (const text of ['It is locked', 'Nobody answers'])
    await driver.report(order, { event_type: 'message', text });
  expect((await server.admin.get(path)).unread_messages).toBe(2);
  const [, first, second] = await server.admin.get(`${path}/messages`);
  for (const [{ id }, left] of [
    [first, 1],
    [second, 0],
    [first, 0],
  ]) {
    await server.admin.put(`${path}/messages/read`, { last_id: id });
    expect((await server.admin.get(path)).unread_messages).toBe(left);
  }
});
