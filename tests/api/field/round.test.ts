import { get as httpGet } from 'node:http';
import { expect, test } from 'vitest';
import { secondsBetween } from '../../../domain/time/instants.ts';
import { clientOf } from '../../support/client.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const get = (path) => server.admin.get(path);
const read = ({ id }) => get(`/orders/${id}`);
const partsOf = ({ id }) => get(`/orders/${id}/parts`);
const ticketsOn = async ({ id }) =>
  (await server.admin.list('tickets', { order_id: id })).map(({ kind }) => kind);
const reports = async (driver, ...all) => (await driver.post(`${MOBILE}/reports`, { reports: all })).refusals;
const offline = (order, event) => ({
  order_id: order.id,
  event: { offline: true, occurred_at: server.now(), ...event },
});

function tracked({ company_id, external_id, tracking_url }) {
  const key = new URL(tracking_url).searchParams.get('key');
  return clientOf(() => server.url).get(`/track/${company_id}/${external_id}?key=${key}`);
}

async function scene(settings = {}) {
  const firm = await server.firm();
  await firm.settings({ drop_fixed_cost: 300, ...settings });
  return { firm, driver: await firm.driver() };
}

/** Three drop-offs in a row, all aboard. */
async function threeAboard() {
  const { firm, driver } = await scene();
  const orders = [];
  for (const n of [1, 2, 3])
    orders.push(
      await firm.orderAt('pickup_done', driver, {
        location: north(2000 * n),
        address_line_1: `${n} Park Road`,
      }),
    );
  const etas = async () => (await Promise.all(orders.map(read))).map(({ eta_at }) => eta_at);
  return { firm, driver, orders, etas };
}

test.each(['delivery_started', 'delivery_arrived'])(
  'a stop out of turn becomes the next at %s, and every ETA follows',
  async (step) => {
    const { driver, orders, etas } = await threeAboard();
    await driver.carry(orders[2], step);
    const [first, second, third] = await etas();
    expect([third < first, first < second]).toEqual([true, true]);
    expect((await driver.get(`${MOBILE}/stops`))[0].order_id).toBe(orders[2].id);
    expect((await tracked(orders[0])).stops_before).toBe(1);
  },
);

test('a break moves every ETA once, raises no alarm of silence, and can be cut short', async () => {
  const { driver, orders, etas } = await threeAboard();
  const before = await etas();
  const slips = async () => (await etas()).map((eta, index) => secondsBetween(before[index], eta));
  const begin = { break: { client_id: 'one', minutes: 30 } };
  await reports(driver, begin);
  await server.pass(1200);
  await reports(driver, begin);
  expect(await slips()).toEqual([1800, 1800, 1800]);
  expect((await read(orders[0])).risks).not.toContain('driver_silent');
  await reports(driver, { break: { client_id: 'two', minutes: 0 } });
  expect(await slips()).toEqual([1200, 1200, 1200]);
  expect((await driver.get(`${MOBILE}/day`)).break_until).toBeNull();
});

test('an arrival that is taken back leaves no trace for the customer, and costs and pays nothing', async () => {
  const { firm, driver } = await scene();
  const [mistaken, untouched] = [
    await firm.orderAt('delivery_arrived', driver),
    await firm.orderAt('delivery_started', driver),
  ];
  const undo = offline(mistaken, { event_type: 'undo_arrival' });
  expect(await reports(driver, undo, undo)).toEqual([null, null]);
  const { status, timeline } = await tracked(mistaken);
  expect([status, timeline]).toEqual(['delivery_started', (await tracked(untouched)).timeline]);
  const money = async (order) => {
    const { price_for_company, price_for_driver } = await server.admin.put(`/orders/${order.id}/cancel`, {});
    return [price_for_company, price_for_driver];
  };
  expect(await money(mistaken)).toEqual(await money(untouched));
});

test('a step that is only a plan lifts no hold and raises no ticket', async () => {
  const { firm, driver } = await scene();
  const order = await firm.orderAt('pickup_done', driver);
  await server.admin.post(`/orders/${order.id}/force_inject_status`, { status: 'on_hold' });
  expect(
    await reports(driver, offline(order, { order_status: 'delivery_started', only_from: 'pickup_done' })),
  ).toEqual([null]);
  expect([(await read(order)).status, await ticketsOn(order)]).toEqual(['on_hold', []]);
});

test('a pickup that fails leaves the route and waits for the office, unless it has gone to another driver', async () => {
  const { firm, driver } = await scene();
  const [own, lost] = [
    await firm.orderAt('pickup_arrived', driver),
    await firm.orderAt('pickup_started', driver),
  ];
  const other = await firm.driver();
  await server.admin.put(`/orders/${lost.id}`, { order: { user_id: other.id }, force: true });
  const shut = (order) =>
    offline(order, { event_type: 'pickup_failed', problem: 'closed', text: 'Until two', client_id: 'shut' });
  await reports(driver, shut(own), shut(own), shut(lost));
  expect(await read(own)).toMatchObject({ status: 'on_hold', user_id: null, run_id: null });
  expect(await server.admin.list('tickets', { order_id: own.id })).toMatchObject([
    { kind: 'pickup_failed', subject: 'Shut: Until two', driver_id: driver.id },
  ]);
  expect(await driver.get(`${MOBILE}/stops`)).toEqual([]);
  expect(await read(lost)).toMatchObject({ status: 'assigned', user_id: other.id });
});

test('a parcel that is missing stays at its site, the customer is told, and a reset sends it after', async () => {
  const { firm, driver } = await scene({ proof_delivery_barcode: 'mandatory' });
  const order = await firm.orderAt('pickup_arrived', driver, { parcels: 2 });
  const [found, missing] = (await partsOf(order)).parcels;
  const holders = async () => (await partsOf(order)).parcels.map(({ holder }) => holder);
  const collect = (ids) => driver.report(order, { order_status: 'pickup_done', missing_parcel_ids: ids });
  expect((await collect([found.id, missing.id])).status).toBe(422);
  await collect([missing.id]);
  expect([await holders(), await ticketsOn(order)]).toEqual([['driver', 'site'], ['parcels_missing']]);

  await driver.prove(order, 'delivery', { kind: 'barcode', barcodes: found.barcode });
  await driver.carry(order);
  expect(await holders()).toEqual(['customer', 'site']);
  expect(await tracked(order)).toMatchObject({ status: 'delivery_done', undelivered_count: 1 });
  expect(await get(`/orders/${order.id}/events`)).toContainEqual(
    expect.objectContaining({ event_type: 'partly_delivered', details: { text: missing.barcode } }),
  );

  await server.admin.post(`/orders/${order.id}/force_inject_status`, { status: 'open' });
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id } });
  await driver.carry(order, 'pickup_done');
  expect(await holders()).toEqual(['customer', 'driver']);
});

test('a parcel that was left behind goes with the next driver, once the rest has come back', async () => {
  const { firm, driver } = await scene();
  const order = await firm.orderAt('pickup_arrived', driver, { parcels: 2 });
  await driver.report(order, {
    order_status: 'pickup_done',
    missing_parcel_ids: [(await partsOf(order)).parcels[1].id],
  });
  await driver.carry(order, 'delivery_arrived');
  await reports(
    driver,
    offline(order, { order_status: 'on_hold', problem: 'nobody_home' }),
    offline(order, { event_type: 'returned' }),
  );
  const next = await firm.driver();
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: next.id }, force: true });
  await next.carry(order);
  expect((await partsOf(order)).parcels.map(({ holder }) => holder)).toEqual(['customer', 'customer']);
});

test.for([
  ['left behind', 4000, 'the same driver'],
  ['kept back', 2500, 'another driver'],
])('of an order with a parcel %s, %i in cash is not asked for again by %s', async ([why, paid, who]) => {
  const { firm, driver } = await scene();
  const order = await firm.orderAt('pickup_arrived', driver, { parcels: 2, cash_due: 4000 });
  const ids = [(await partsOf(order)).parcels[1].id];
  await driver.report(order, {
    order_status: 'pickup_done',
    missing_parcel_ids: why === 'left behind' ? ids : [],
  });
  await driver.carry(order, 'delivery_arrived');
  await driver.prove(order, 'delivery', { kind: 'collect_money', amount: paid });
  await driver.report(order, {
    order_status: 'delivery_done',
    undelivered_parcel_ids: why === 'kept back' ? ids : [],
  });
  if (why === 'kept back') await driver.report(order, { event_type: 'returned' });

  const next = who === 'another driver' ? await firm.driver() : driver;
  await server.admin.post(`/orders/${order.id}/force_inject_status`, { status: 'open' });
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: next.id } });
  expect((await next.get(`${MOBILE}/day`)).orders[0].cash_due).toBe(4000 - paid);
  await next.carry(order, 'delivery_arrived');
  await next.prove(order, 'delivery', { kind: 'collect_money', amount: 4000 - paid, offline: true });
  await next.carry(order);
  const { drivers } = await get(`/cash_up?city_id=${firm.city.id}`);
  const amounts = next === driver ? [4000] : [paid, 4000 - paid];
  expect(drivers.map(({ due, collected }) => [due, collected])).toEqual(amounts.map((each) => [each, each]));
});

test('a parcel that is missing at a handover is not taken for aboard, and joins the rest if it turns up', async () => {
  const { firm, driver: giver } = await scene();
  const taker = await firm.driver();
  const order = await firm.orderAt('pickup_done', giver, { parcels: 2 });
  const parcel_ids = [(await partsOf(order)).parcels[1].id];
  const holders = async () => (await partsOf(order)).parcels.map(({ holder_user_id }) => holder_user_id);
  const tickets = () => server.admin.list('tickets', { order_id: order.id, kind: 'parcels_missing' });
  await server.admin.put(`/orders/${order.id}/hand_over`, { user_id: taker.id, force: true });
  await taker.carry(order, 'pickup_arrived');
  await taker.report(order, { order_status: 'pickup_done', missing_parcel_ids: parcel_ids });
  expect([await holders(), await tickets()]).toMatchObject([[taker.id, null], [{ status: 'open' }]]);

  const found = offline(order, { event_type: 'parcels_found', parcel_ids, client_id: 'found' });
  expect(await reports(giver, found)).toMatchObject([{ code: 'parcel_gone_on' }]);
  expect(await reports(taker, found, found)).toEqual([null, null]);
  expect([await holders(), await tickets()]).toMatchObject([[taker.id, taker.id], [{ status: 'closed' }]]);
});

test('goods that cannot be fetched on their way back stay with their carrier', async () => {
  const { firm, driver: carrier } = await scene();
  const taker = await firm.driver();
  const order = await firm.orderAt('pickup_done', carrier);
  await server.admin.put(`/orders/${order.id}/cancel`, {});
  await server.admin.put(`/orders/${order.id}/hand_over`, { user_id: taker.id, force: true });
  await reports(taker, offline(order, { event_type: 'pickup_failed', problem: 'driver_absent' }));
  const kindsOf = async (each) => (await each.get(`${MOBILE}/day`)).stops.map(({ kind }) => kind);
  expect([await kindsOf(taker), await kindsOf(carrier)]).toEqual([[], ['return']]);
  expect(await ticketsOn(order)).toEqual(['pickup_failed']);
});

test('the customer’s story has no step twice when the driver turns back', async () => {
  const { firm, driver } = await scene();
  const order = await firm.orderAt('delivery_started', driver);
  const { timeline } = await tracked(order);
  await server.pass(60);
  await driver.report(order, { order_status: 'pickup_done' });
  expect((await tracked(order)).timeline).toEqual(timeline.slice(0, -1));
  await driver.carry(order, 'delivery_arrived');
  await server.admin.put(`/orders/${order.id}`, {
    order: { address_line_1: '9 Far Lane', location: north(5000) },
  });
  expect((await tracked(order)).timeline.map(({ step }) => step)).not.toContain('delivery_arrived');
});

test('the customer learns where a parcel was left, and the office of cash that fell short', async () => {
  const { firm, driver } = await scene();
  const order = await firm.orderAt('delivery_arrived', driver, { cash_due: 1250 });
  const job_id = (await partsOf(order)).jobs[1].id;
  await reports(
    driver,
    { proof: { job_id, kind: 'collect_money', amount: '1000' } },
    offline(order, {
      order_status: 'delivery_done',
      left_with: 'neighbour',
      text: 'Number 14',
      problem: 'cash_short',
    }),
  );
  expect((await tracked(order)).left).toEqual({ with: 'neighbour', text: 'Number 14' });
  expect(await server.admin.list('tickets', { order_id: order.id })).toMatchObject([
    { kind: 'cash_short', subject: '£10.00 of £12.50' },
  ]);
  expect((await driver.get(`${MOBILE}/day`)).totals.cash_in_hand).toBe(1000);
});

test('one refused report holds up none of the others, and no PIN can be tried among them', async () => {
  const { firm, driver } = await scene();
  const order = await firm.orderAt('delivery_arrived', driver);
  const strange = await firm.order({ assign_policy: 'manual' });
  const done = { order_status: 'delivery_done' };
  expect(await reports(driver, offline(strange, done), offline(order, done))).toMatchObject([
    { code: 'order_not_found' },
    null,
  ]);
  const pin = { proof: { job_id: (await partsOf(order)).jobs[1].id, kind: 'pin', text: '0000' } };
  expect((await driver.send('POST', `${MOBILE}/reports`, { reports: [pin] })).status).toBe(422);
});

test('a note stays with its door, however that is spelt, until the person is erased', async () => {
  const { firm, driver } = await scene();
  const first = await firm.orderAt('delivery_arrived', driver, {
    address_line_2: 'Flat 2',
    email: 'door@example.com',
  });
  const job_id = (await partsOf(first)).jobs[1].id;
  const stale = offline(first, { event_type: 'door_note', job_id, text: 'First bell' });
  server.tick(60);
  await reports(driver, offline(first, { event_type: 'door_note', job_id, text: 'Second bell' }), stale);
  await driver.carry(first);

  const next = await firm.driver();
  const same = await firm.orderAt('assigned', next, {
    address_line_1: '12 park rd',
    address_line_2: 'FLAT 2',
    postal_code: 'np202pw',
  });
  await firm.orderAt('assigned', next, { address_line_2: 'Flat 3' });
  const door = (await partsOf(same)).jobs[1].id;
  const notes = async () => (await next.get(`${MOBILE}/day`)).door_notes;
  expect(await notes()).toEqual([{ job_id: door, text: 'Second bell' }]);
  expect((await (await firm.staff('dispatcher')).send('GET', `/jobs/${door}/door_note`)).status).toBe(403);
  await server.admin.put(`/jobs/${door}/door_note`, { text: 'Gate code 4711' });
  expect(await get(`/jobs/${job_id}/door_note`)).toEqual({ text: 'Gate code 4711' });

  const person = { contact: 'door@example.com' };
  expect((await server.admin.post('/personal_data/export', person)).door_notes).toMatchObject([
    { text: 'Gate code 4711' },
  ]);
  await server.admin.post('/personal_data/erase', person);
  expect(await notes()).toEqual([]);
});

test('the day comes compressed, is not sent again while it is the same, and the pulse waits for a change', async () => {
  const { firm, driver } = await scene();
  const order = await firm.orderAt('pickup_done', driver);
  const ask = (headers) =>
    new Promise((resolve) =>
      httpGet(
        `${server.url}${MOBILE}/day`,
        { headers: { authorization: `Token token=${driver.app_token}`, ...headers } },
        (reply) => resolve(reply.resume()),
      ),
    );
  const { headers } = await ask({ 'accept-encoding': 'gzip' });
  expect([headers['content-encoding'], (await ask({})).headers['content-encoding']]).toEqual([
    'gzip',
    undefined,
  ]);
  server.tick(1);
  expect((await ask({ 'if-none-match': headers.etag })).statusCode).toBe(304);

  const { pulse } = await driver.get(`${MOBILE}/pulse`);
  const waiting = driver.get(`${MOBILE}/pulse?after=${pulse}`);
  await server.admin.put(`/orders/${order.id}`, { order: { note: 'Ring twice' } });
  expect((await waiting).pulse).not.toBe(pulse);
  expect((await ask({ 'if-none-match': headers.etag })).statusCode).toBe(200);
});

test.each(['delivered', 'failed'])('the message "%s" has no time of arrival to offer', async (occasion) => {
  const { firm } = await scene();
  const message_template = { occasion, channel: 'sms', enabled: true, body: 'By {eta}' };
  const { status } = await server.admin.send('PUT', `/companies/${firm.company.id}/message_templates`, {
    message_template,
  });
  expect(status).toBe(422);
});
