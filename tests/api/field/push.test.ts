import { describe, expect, test } from 'vitest';
import { allowPrivateAddresses } from '../../support/endpoint.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';
import { plannedFirm } from '../../support/plans.ts';
import { subscribePhone } from '../../support/push.ts';
import { useServer } from '../../support/server.ts';
import { broadcast, writeToDriver, writeToOffice } from '../../support/talk.ts';

const server = useServer();

async function subscribed(driver) {
  allowPrivateAddresses();
  const service = await subscribePhone(driver);
  let known = 0;
  /** What has been pushed since the last look, once so many seconds have passed. */
  async function pushed(seconds = 10) {
    await server.pass(seconds);
    const fresh = service.read().slice(known);
    known += fresh.length;
    return fresh;
  }
  return { service, pushed };
}

async function withPhone() {
  const firm = await server.firm();
  const driver = await firm.driver();
  return { firm, driver, ...(await subscribed(driver)) };
}

describe('a message', () => {
  test('from the office is pushed once, under a topic, and several as the newest with their count', async () => {
    const { driver, service, pushed } = await withPhone();
    await writeToOffice(driver, { text: 'Not for my own phone' });
    await broadcast(server.admin, 'Snow');
    expect(await pushed()).toEqual([
      { title: 'The office, to everyone on shift', body: 'Snow', topic: 'messages' },
    ]);
    expect(service.heard[0].headers).toMatchObject({ topic: 'messages', ttl: '43200', urgency: 'high' });
    await writeToDriver(server.admin, driver, { text: 'Look' });
    await writeToDriver(server.admin, driver, { file: PNG });
    expect(await pushed()).toMatchObject([{ title: 'Messages from the office: 3', body: 'Picture' }]);
    expect(await pushed()).toEqual([]);
  });

  test('is cut to fit a push, and not pushed once it has been read', async () => {
    const { driver, service, pushed } = await withPhone();
    await writeToDriver(server.admin, driver, { text: 'Seen at once' });
    const message_ids = (await driver.get(`${MOBILE}/day`)).talk.unread_ids;
    await driver.post(`${MOBILE}/reports`, { reports: [{ read: { message_ids } }] });
    expect(await pushed()).toEqual([]);
    await writeToDriver(server.admin, driver, { text: '🚚'.repeat(1000) });
    expect(await pushed()).toMatchObject([
      { title: 'Message from the office', body: `${'🚚'.repeat(400)}…` },
    ]);
    expect(service.heard[0].bytes.length).toBeLessThan(4096);
  });
});

describe('a change to a route', () => {
  const edit = ({ id }, order) => server.admin.put(`/orders/${id}`, { order, force: true });
  const cancel = ({ id }) => server.admin.put(`/orders/${id}/cancel`, {});
  const force = ({ id }, order_status) =>
    server.admin.post(`${MOBILE}/orders/${id}/events`, { event: { order_status } });
  const at = (n) => ({ address_line_1: `${n} Park Road`, location: north(n * 300), assign_policy: 'manual' });
  const leaveNote = (order) =>
    server.anonymous.put(
      `/track/${order.company_id}/${order.external_id}/note${new URL(order.tracking_url).search}`,
      { text: 'Second bell' },
    );
  async function reorder({ id: driver_id }) {
    const [{ stops }] = await server.admin.get(`/board/routes?driver_ids=${driver_id}`);
    const seen_job_ids = stops.map(({ job_id }) => job_id);
    await server.admin.post('/board/reorder', {
      driver_id,
      job_ids: seen_job_ids.toReversed(),
      seen_job_ids,
    });
  }

  async function onTheRoad(status = 'pickup_done') {
    const firm = await server.firm();
    const driver = await firm.driver();
    const order = await firm.orderAt(status, driver, at(1));
    return { firm, driver, order, ...(await subscribed(driver)) };
  }

  test.each([
    [
      'New stop: 2 Park Road',
      async ({ firm, driver }) => edit(await firm.order(at(2)), { user_id: driver.id }),
    ],
    [
      'Off your route: 1 Park Road',
      async ({ firm, order }) => edit(order, { user_id: (await firm.driver()).id }),
      'order_arrived',
    ],
    ['Off your route: 1 Park Road', ({ order }) => cancel(order), 'order_arrived'],
    ['Cancelled, to take back: 1 Park Road', ({ order }) => cancel(order)],
    ['On hold, do not go: 1 Park Road', ({ order }) => force(order, 'on_hold')],
    ['Details have changed: 1 Park Road', ({ order }) => edit(order, { note: 'Side door' })],
    ['The customer at 1 Park Road says: Second bell', ({ order }) => leaveNote(order)],
  ])('is pushed once as "%s"', async (body, change, status) => {
    const road = await onTheRoad(status);
    await change(road);
    expect(await road.pushed()).toEqual([{ title: 'Your route has changed', body, topic: 'route-change' }]);
    expect(road.service.heard[0].headers).toMatchObject({ topic: 'route-change', ttl: '3600' });
    expect(await road.pushed()).toEqual([]);
  });

  test.each([
    [
      'the driver’s own steps',
      ({ driver, order }) =>
        driver.carry(order, 'delivery_arrived').then(() => driver.report(order, { order_status: 'on_hold' })),
    ],
    ['a field that no driver goes by', ({ order }) => edit(order, { metadata: { gift: true } })],
    [
      'a hold that is lifted at once',
      ({ order }) => force(order, 'on_hold').then(() => force(order, 'pickup_done')),
    ],
    ['an order that they have accepted', ({ firm, driver }) => firm.orderAt('order_arrived', driver, at(2))],
    [
      'an order that is given and taken back',
      async ({ firm, driver }) => force(await edit(await firm.order(at(2)), { user_id: driver.id }), 'open'),
    ],
  ])('is not pushed for %s', async (_, change) => {
    const road = await onTheRoad();
    await change(road);
    expect(await road.pushed()).toEqual([]);
  });

  test('is gathered with the rest of its burst, which is told within a minute even if it goes on', async () => {
    const { firm, driver, order, pushed } = await onTheRoad();
    const second = await firm.orderAt('pickup_done', driver, at(2));
    await pushed();
    await reorder(driver);
    expect(await pushed(8)).toEqual([]);
    await leaveNote(second);
    const bursts = [];
    for (let edits = 0; edits < 7; edits++) {
      await edit(order, { note: `Try ${edits}` });
      bursts.push(...(await pushed(8)));
    }
    const [next] = (await driver.get(`${MOBILE}/day`)).stops;
    expect(bursts.map(({ title, body }) => [title, ...body.split('\n')])).toEqual([
      [
        'Changes to your route: 3',
        'Details have changed: 1 Park Road',
        'The customer at 2 Park Road says: Second bell',
        `Your stops have a new order. Next: ${next.address_line_1}`,
      ],
    ]);
  });

  test('is not pushed until the route has been released', async () => {
    const firm = await plannedFirm(server, 2);
    const { pushed } = await subscribed(await firm.rostered());
    const [first, second] = await firm.drops(3);
    const { runs } = await firm.flush({ day: firm.day });
    await edit(second, { note: 'Side door' });
    await cancel(first);
    expect(await pushed()).toEqual([]);
    await server.admin.post(`/runs/${runs[0].id}/release`);
    await edit(second, { note: 'Back door' });
    expect(await pushed()).toMatchObject([{ body: expect.stringMatching(/^Details have changed[^\n]+$/) }]);
  });
});

describe('a refusal', () => {
  async function refusalAfterPush(driver) {
    await writeToDriver(server.admin, driver, { text: 'Hello' });
    await server.pass(1);
    return (await server.admin.get('/health')).push_refusals.find(({ driver_id }) => driver_id === driver.id);
  }

  test('is shown to an admin with its cause, until a push gets through', async () => {
    const { driver, service } = await withPhone();
    Object.assign(service, { status: 403, body: '{"reason":\0\n"BadJwtToken"}' });
    expect(await refusalAfterPush(driver)).toEqual({
      driver_id: driver.id,
      driver_name: `Sam ${driver.last_name}`,
      status: 403,
      cause: '{"reason": "BadJwtToken"}',
      refused_at: server.now(),
      is_subscribed: true,
    });
    Object.assign(service, { status: 429, body: 'x'.repeat(100_000) });
    expect((await refusalAfterPush(driver)).cause).toHaveLength(300);
    service.status = 201;
    expect(await refusalAfterPush(driver)).toBeUndefined();
  });

  test('outlasts the subscription that it ends', async () => {
    const { driver, service } = await withPhone();
    service.status = 410;
    expect(await refusalAfterPush(driver)).toMatchObject({
      status: 410,
      cause: 'Gone',
      is_subscribed: false,
    });
  });

  test('has no status if the service was not reached', async () => {
    const driver = await (await server.firm()).driver();
    await subscribePhone(driver);
    expect(await refusalAfterPush(driver)).toMatchObject({
      status: null,
      cause: expect.stringContaining('127.0.0.1'),
    });
  });
});
