import { describe, expect, test } from 'vitest';
import { pinOf } from '../../../server/modules/field/proofs/constraints.ts';
import { nextVisit, visitsOf } from '../../../src/driver/route/visits.ts';
import { afterReport } from '../../../src/driver/state/afterReport.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const PARCELS = [{ barcode: 'BOX-1' }, { barcode: 'BOX-2' }];
const ANSWERS = {
  barcode: { barcodes: 'box-1\nBOX-2' },
  picture: { file: new Blob([PNG]) },
  signature: { file: new Blob([PNG]) },
  text: { text: 'Left with Noor' },
  collect_money: { amount: 450 },
};

async function atStop(visit, settings, more) {
  const firm = await server.firm();
  await firm.settings(settings);
  const driver = await firm.driver();
  const order = await firm.orderAt(`${visit}_arrived`, driver, { cash_due: 450, parcels: PARCELS, ...more });
  const prove = (kind, answer = ANSWERS[kind]) => driver.prove(order, visit, { kind, ...answer });
  const finish = (event) => driver.report(order, { order_status: `${visit}_done`, ...event });
  return { firm, driver, order, prove, finish };
}

describe.each(['pickup', 'delivery'])('at a %s', (visit) => {
  const all = (rule) =>
    Object.fromEntries(Object.keys(ANSWERS).map((kind) => [`proof_${visit}_${kind}`, rule]));

  test('the step waits for each mandatory proof, and names those still missing', async () => {
    const { prove, finish } = await atStop(visit, all('mandatory'));
    const kinds = Object.keys(ANSWERS);
    for (const [index, kind] of kinds.entries()) {
      expect(Object.keys((await finish()).body.errors)).toEqual(kinds.slice(index));
      expect((await prove(kind)).status).toBe(200);
    }
    expect((await finish()).status).toBe(200);
  });

  test('a proof that waited for a signal is kept, though it is no longer asked for', async () => {
    const { prove } = await atStop(visit, all('disabled'));
    for (const [kind, answer] of Object.entries(ANSWERS))
      expect((await prove(kind, { ...answer, offline: true })).body).toMatchObject({ kind });
  });

  test('a disabled proof is refused', async () => {
    const { prove } = await atStop(visit, all('disabled'));
    for (const kind of Object.keys(ANSWERS)) expect((await prove(kind)).status, kind).toBe(422);
  });
});

test('a scan must hold every parcel and no other', async () => {
  const { prove, finish } = await atStop('pickup', { proof_pickup_barcode: 'mandatory' });
  expect((await prove('barcode', { barcodes: 'BOX-1\nBOX-9' })).body.errors.barcodes).toContain('BOX-9');
  await prove('barcode', { barcodes: 'BOX-1' });
  expect((await finish()).body.code).toBe('proof_required');
});

test('a picture is checked by its content, and served only to those who may see the order', async () => {
  const { firm, driver, order, prove } = await atStop('delivery', {});
  const script = new File(['<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'], 'door.png', {
    type: 'image/png',
  });
  expect(Object.keys((await prove('picture', { file: script })).body.errors)).toEqual(['file']);
  expect((await prove('picture', { file: new Blob([Buffer.alloc(11 * 2 ** 20)]) })).status).toBe(413);
  const path = `/orders/${order.id}/proofs/${(await prove('picture')).body.id}/file`;
  const viewers = [
    await firm.staff('observer'),
    await (await server.firm()).staff('observer'),
    driver,
    server.anonymous,
  ];
  const replies = await Promise.all(viewers.map((viewer) => viewer.send('GET', path)));
  expect(replies.map(({ status }) => status)).toEqual([200, 404, 403, 401]);
  expect(replies[0].headers.get('content-type')).toBe('image/png');
  expect(
    (
      await (
        await firm.driver()
      ).prove((await driver.orders())[0], 'delivery', { kind: 'text', text: 'Not mine' })
    ).status,
  ).toBe(404);
});

test('a PIN is never sent to the driver, and five wrong ones stop the guessing', async () => {
  const { driver, order, prove, finish } = await atStop('delivery', { proof_delivery_pin: 'mandatory' });
  const key = new URL(order.tracking_url).searchParams.get('key');
  const pin = pinOf({ tracking_key: key });
  expect(JSON.stringify(await driver.get(`${MOBILE}/day`))).not.toContain(key);
  for (let guess = 0; guess < 5; guess++) expect((await prove('pin', { text: 'none' })).status).toBe(422);
  expect([(await prove('pin', { text: pin })).status, (await finish()).status]).toEqual([429, 422]);
  await server.pass(900);
  expect([(await prove('pin', { text: pin })).status, (await finish()).status]).toEqual([200, 200]);
});

test('cash counts once however often it is sent, the last amount stands, and the day adds it up', async () => {
  const { driver, order, prove, finish } = await atStop('delivery', { drop_fixed_cost: 300 });
  for (const answer of [{ amount: 500, client_id: 'a' }, { amount: 500, client_id: 'a' }, { amount: 450 }])
    await prove('collect_money', answer);
  await finish();
  const { money_lines } = await server.admin.get(`/orders/${order.id}/parts`);
  expect(money_lines.filter(({ kind }) => kind === 'cash').map(({ amount }) => amount)).toEqual([450]);
  expect((await driver.get(`${MOBILE}/day`)).totals).toEqual({
    drops: 1,
    earnings: 300,
    cash_in_hand: 450,
    currency: 'GBP',
  });
});

test('cash at one stop counts once, whoever enters it and on whichever attempt', async () => {
  const { driver, order, prove, finish } = await atStop('delivery', {});
  const inHand = async () => (await driver.get(`${MOBILE}/day`)).totals.cash_in_hand;
  await prove('collect_money');
  await driver.report(order, { order_status: 'on_hold', text: 'No PIN' });
  for (const order_status of ['delivery_started', 'delivery_arrived'])
    await driver.report(order, { order_status });
  await prove('collect_money');
  expect(await inHand()).toBe(0);

  const [, { job_id }] = await server.admin.get(`/orders/${order.id}/job_constraints`);
  const form = new FormData();
  for (const [name, value] of Object.entries({ job_id, kind: 'collect_money', amount: 400 }))
    form.set(name, value);
  await server.admin.put(`${MOBILE}/job_constraints`, form);
  await finish();
  expect(await inHand()).toBe(400);
});

test('a second attempt needs its own proofs, and a failure keeps its reason', async () => {
  const { driver, order, prove, finish } = await atStop('delivery', { proof_delivery_picture: 'mandatory' });
  const reason = await server.admin.post('/order_resolutions', {
    order_resolution: { reason: 'Nobody home', type: 'fail' },
  });
  await prove('picture');
  await driver.report(order, { order_status: 'on_hold', order_resolution_id: reason.id });
  expect((await server.admin.get(`/orders/${order.id}/events`)).at(-1).details.reason).toBe('Nobody home');
  for (const order_status of ['delivery_started', 'delivery_arrived'])
    await driver.report(order, { order_status });
  expect((await finish()).status).toBe(422);
});

test('a partial delivery brings the rest back to the site', async () => {
  const { driver, order, finish } = await atStop('delivery', {});
  const ids = (await driver.orders())[0].parcels.map(({ id }) => id);
  expect((await finish({ undelivered_parcel_ids: ids })).status).toBe(422);
  expect((await finish({ undelivered_parcel_ids: [ids[1]] })).body).toMatchObject({
    status: 'delivery_done',
    live: true,
  });
  const { body } = await driver.report(order, { event_type: 'returned' });
  expect(body).toMatchObject({ live: false, parcels: [{ holder: 'customer' }, { holder: 'site' }] });
});

test('the site’s own code, and no other, passes a mandatory geofence', async () => {
  const firm = await server.firm();
  await firm.settings({ geofence: 'mandatory' });
  await server.admin.get(`/places/${firm.place.id}/enable_qr_codes`);
  const { text } = await server.admin.get(`/places/${firm.place.id}/qr_code`);
  const driver = await firm.driver({ at: north(900) });
  const order = await firm.orderAt('pickup_started', driver);
  const arrive = async () => (await driver.report(order, { order_status: 'pickup_arrived' })).status;
  expect([
    (await driver.prove(order, 'pickup', { kind: 'site_code', text: 'waybill:site:other' })).status,
    await arrive(),
  ]).toEqual([422, 409]);
  expect([(await driver.prove(order, 'pickup', { kind: 'site_code', text })).status, await arrive()]).toEqual(
    [200, 200],
  );
});

test('a delivered order, and no other, has a PDF that holds its picture', async () => {
  const { order, prove, finish } = await atStop('delivery', {});
  const fetchPdf = () => server.admin.send('GET', `/orders/${order.id}/proof_of_delivery`);
  for (const kind of Object.keys(ANSWERS)) await prove(kind);
  expect((await fetchPdf()).status).toBe(409);
  await finish();
  const { headers, body } = await fetchPdf();
  expect([headers.get('content-type'), body.slice(0, 5)]).toEqual(['application/pdf', '%PDF-']);
  expect(body).toContain('/Width 192');
});

test('with no signal, the phone shows the stop and the parcels that it would with one', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const left = await firm.orderAt('delivery_arrived', driver);
  const next = await firm.orderAt('pickup_done', driver, {
    address_line_1: '9 Hill Street',
    parcels: [{ barcode: 'A' }, { barcode: 'B' }],
  });
  let offline = await driver.get(`${MOBILE}/day`);
  const [, kept] = offline.orders.find(({ id }) => id === next.id).parcels;

  async function take(event) {
    await server.pass(1);
    await driver.report(next, event);
    offline = afterReport(offline, {
      type: 'step',
      order_id: next.id,
      event,
      at: '2001-01-01T00:00:00.000Z',
    });
    return [offline, await driver.get(`${MOBILE}/day`)];
  }
  const shown = async (event) => (await take(event)).map((day) => nextVisit(visitsOf(day)).order.id);

  // The door that the driver reached last is shown, before any that they have only set off for.
  for (const [order_status, { id }] of [
    ['delivery_started', left],
    ['delivery_arrived', next],
    ['on_hold', left],
    ['delivery_started', left],
    ['delivery_arrived', next],
  ])
    expect(await shown({ order_status })).toEqual([id, id]);

  for (const { orders } of await take({ order_status: 'delivery_done', undelivered_parcel_ids: [kept.id] })) {
    const { parcels } = orders.find(({ id }) => id === next.id);
    expect(parcels.map(({ holder }) => holder)).toEqual(['customer', 'driver']);
  }
});

test('one driver’s proof does not serve the next', async () => {
  const { firm, order, prove } = await atStop('pickup', { proof_pickup_text: 'mandatory' });
  await prove('text');
  const next = await firm.driver();
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: next.id }, force: true });
  await next.carry(order, 'pickup_arrived');
  expect((await next.report(order, { order_status: 'pickup_done' })).body.code).toBe('proof_required');
});
