import { beforeEach, describe, expect, test } from 'vitest';
import { listenTo } from '../../support/events.ts';
import { CENTRE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const BARE_FIELDS = ['access', 'company', 'eta_at', 'status', 'time_zone', 'timeline', 'wording'];
const pathOf = (order) => `/api/v2${new URL(order.tracking_url).pathname}`;
const queryOf = (order) => new URL(order.tracking_url).search;
const keyed = (order) => server.anonymous.get(pathOf(order) + queryOf(order));
const follow = (order, query = queryOf(order)) => listenTo(`${server.url}${pathOf(order)}/live${query}`);
const latest = (heard) => expect.poll(() => heard.messages.at(-1));

// Each test starts with a stranger's whole allowance.
beforeEach(() => server.pass(3600));

async function carried(status, more) {
  const firm = await server.firm();
  const driver = await firm.driver();
  return { firm, driver, order: await firm.orderAt(status, driver, more) };
}

describe('privacy', () => {
  test('without the right key there is only the company, the status, the timeline and the ETA', async () => {
    const { firm, order } = await carried('delivery_started');
    const other = await firm.order({ assign_policy: 'manual' });
    for (const query of ['', '?key=', '?key=guess', queryOf(other)]) {
      const view = await server.anonymous.get(pathOf(order) + query);
      expect(Object.keys(view).sort()).toEqual(BARE_FIELDS);
      expect(view).toMatchObject({ access: 'locked', status: 'delivery_started', eta_at: order.eta_at });
      expect(view.company).toEqual({ name: firm.company.name, logo_url: null });
      expect(view.timeline.at(-1)).toEqual({ step: 'delivery_started', occurred_at: server.now() });
    }
  });

  test('the key adds the address and the first name of the driver, and nothing else of anyone', async () => {
    const { driver, order } = await carried('delivery_started', { note: 'Key under the mat' });
    const view = await keyed(order);
    expect(view).toMatchObject({
      address_line_1: '12 Park Road',
      driver_first_name: 'Sam',
      driver_location: CENTRE,
    });
    for (const secret of [driver.last_name, driver.mobile, 'cara@', 'Customer', 'the mat', 'price'])
      expect(JSON.stringify(view)).not.toContain(secret);
  });

  test('the position is sent from pickup to delivery only', async () => {
    const { driver, order } = await carried('order_arrived');
    const shown = {};
    for (const step of [
      'pickup_started',
      'pickup_arrived',
      'pickup_done',
      'delivery_arrived',
      'delivery_done',
    ]) {
      await driver.carry(order, step);
      shown[step] = 'driver_location' in (await keyed(order));
    }
    expect(Object.keys(shown).filter((step) => shown[step])).toEqual(['pickup_done', 'delivery_arrived']);
  });

  test('there is no position while the driver serves someone else, in turn or out of it', async () => {
    const { firm, driver, order: first } = await carried('pickup_done');
    const second = await firm.orderAt('pickup_done', driver);
    const turns = async () =>
      (await Promise.all([keyed(first), keyed(second)])).map((view) => [
        view.stops_before,
        'driver_location' in view,
      ]);

    expect(await turns()).toEqual([
      [0, true],
      [1, false],
    ]);
    await driver.carry(second, 'delivery_started');
    expect(await turns()).toEqual([
      [1, false],
      [0, true],
    ]);
    await driver.carry(second);
    expect(await turns()).toEqual([
      [0, true],
      [null, false],
    ]);
  });

  test.each(['delivery_started', 'delivery_arrived'])(
    'a customer left at %s stops seeing a driver who has gone on to another',
    async (status) => {
      const { firm, driver, order: left } = await carried(status);
      await server.pass(5);
      const next = await firm.orderAt('delivery_started', driver);
      expect(await keyed(left)).not.toHaveProperty('driver_location');
      expect(await keyed(next)).toHaveProperty('driver_location');
    },
  );

  test('a failed attempt and the return are shown, with no position and no ETA', async () => {
    const { driver, order } = await carried('delivery_arrived');
    await driver.report(order, { order_status: 'on_hold' });
    expect(await keyed(order)).not.toHaveProperty('driver_location');
    expect((await keyed(order)).eta_at).toBeNull();
    await driver.report(order, { event_type: 'returned' });
    const steps = (await server.anonymous.get(pathOf(order))).timeline.map(({ step }) => step);
    expect(steps.slice(-4)).toEqual(['attempt_failed', 'return_started', 'on_hold', 'returned']);
  });

  test('key and email stop working 24 hours after the end', async () => {
    const { order } = await carried('delivery_done');
    await server.pass(24 * 3600 - 1);
    expect((await keyed(order)).access).toBe('open');
    await server.pass(1);
    expect(Object.keys(await keyed(order)).sort()).toEqual(BARE_FIELDS);
    expect(
      (await server.anonymous.send('POST', `${pathOf(order)}/unlock`, { email: order.email })).status,
    ).toBe(403);
    await latest(await follow(order)).toMatchObject({ access: 'closed' });
  });

  test('the route matches exactly, whatever the id holds', async () => {
    const firm = await server.firm();
    const order = await firm.order({ external_id: 'Nº 7/a?b#c%', assign_policy: 'manual' });
    await firm.order({ external_id: 'ABC-1', assign_policy: 'manual' });
    expect((await keyed(order)).access).toBe('open');
    const { id } = firm.company;
    for (const path of [
      `${id}/abc-1`,
      `${id}/ABC`,
      `${id}/ABC-1%00`,
      `${id + 1}/ABC-1`,
      'x/ABC-1',
      `${id}/x/live`,
    ])
      expect((await server.anonymous.send('GET', `/track/${path}`)).status).toBe(404);
  });
});

describe('live updates', () => {
  test('follow the status and the driver, and tell a guesser only the status', async () => {
    const { driver, order } = await carried('pickup_arrived');
    const [customer, guesser] = [await follow(order), await follow(order, '')];
    await latest(customer).toMatchObject({ status: 'pickup_arrived' });
    await driver.carry(order, 'delivery_started');
    await latest(customer).toMatchObject({ status: 'delivery_started', driver_location: CENTRE });
    await driver.moveTo(north(300));
    await latest(customer).toMatchObject({ driver_location: north(300) });
    await driver.carry(order);
    for (const heard of [customer, guesser]) await latest(heard).toMatchObject({ status: 'delivery_done' });
    for (const view of guesser.messages) expect(Object.keys(view).sort()).toEqual(BARE_FIELDS);
  });

  test('count down as the stops before mine are made', async () => {
    const { firm, driver, order: first } = await carried('delivery_started');
    const heard = await follow(await firm.orderAt('pickup_done', driver));
    await latest(heard).toMatchObject({ stops_before: 1 });
    await driver.carry(first);
    await latest(heard).toMatchObject({ stops_before: 0 });
  });

  test('do not keep a server from stopping', async () => {
    const heard = await follow((await carried('pickup_done')).order);
    await latest(heard).toMatchObject({ status: 'pickup_done' });
    await server.restart();
    await expect.poll(() => heard.hasEnded).toBe(true);
  });
});

test('the settings choose the promised time and the number to call', async () => {
  const firm = await server.firm();
  const [from, until, deadline] = [10, 12, 14].map((hour) => `2027-02-01T${hour}:00:00.000Z`);
  const order = await firm.order({ window_start_at: from, window_end_at: until, deadline_at: deadline });
  expect(await keyed(order)).toMatchObject({ promise: { from: null, until: deadline }, support_phone: null });
  await firm.settings({ delivery_time_window: 'time_window', support_phone: '+441632960100' });
  expect(await keyed(order)).toMatchObject({ promise: { from, until }, support_phone: '+441632960100' });
  await firm.settings({ delivery_time_window: 'eta' });
  expect((await keyed(order)).promise).toBeNull();
});

test('a short link leads to the keyed page, and only those who have the order can make one', async () => {
  const order = await (await server.firm()).order();
  const path = `/orders/${order.id}/generate_short_url`;
  const { short_url } = await server.admin.post(path);
  expect(await server.admin.post(path)).toEqual({ short_url });
  expect((await fetch(short_url, { redirect: 'manual' })).headers.get('location')).toBe(order.tracking_url);
  expect((await fetch(`${short_url}x`)).status).toBe(404);

  const stranger = await (await server.firm()).staff('dispatcher');
  expect((await stranger.send('POST', path)).status).toBe(404);
  expect((await server.anonymous.send('POST', path)).status).toBe(401);
});
