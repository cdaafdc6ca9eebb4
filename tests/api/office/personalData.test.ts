import { expect, test } from 'vitest';
import { allRows } from '../../support/allRows.ts';
import { useEndpoint } from '../../support/endpoint.ts';
import { north } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const ask = (what, contact) => server.admin.send('POST', `/personal_data/${what}`, { contact });
const issue = (party, { id }) =>
  server.admin.post('/statements', {
    statement: { party, party_id: id, from: '2027-01-12', to: '2027-01-12' },
  });

/** The tables that hold a match. */
const tracesOf = async (pattern) =>
  Object.entries(await allRows(server.app.db)).flatMap(([table, rows]) =>
    pattern.test(JSON.stringify(rows)) ? [table] : [],
  );

/** `cancelled` is an order whose lines are to be reversed. */
async function accounts(cancelled) {
  const { money_lines, statements, statement_lines } = await allRows(server.app.db);
  return [
    money_lines.filter(({ order_id }) => order_id !== cancelled?.id),
    statements.map(({ id, due }) => [id, due]).sort(),
    statement_lines.map(({ amount }) => amount).sort(),
  ];
}

async function deliver(firm, driver, fields) {
  const order = await server.admin.post('/orders', firm.orderBody({ assign_policy: 'manual', ...fields }), {
    'idempotency-key': String(firm.city.id),
  });
  await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id } });
  await driver.carry(order, 'delivery_arrived');
  await driver.prove(order, 'delivery', { kind: 'signature', file: new Blob([PNG]) });
  return order;
}

test('a customer is exported whole, and erased from every table, with the accounts as they were', async () => {
  const { port } = await useEndpoint();
  const firm = await server.firm({ company: { middleware_url: `http://127.0.0.1:${port}` } });
  await firm.settings({ proof_delivery_signature: 'optional' });
  const driver = await firm.driver();
  const her = {
    first_name: 'Zoë',
    last_name: 'O"Quill',
    address_line_1: '7 Yewberry Walk',
    postal_code: 'NP20 9ZZ',
    location: north(1234),
  };
  const customer = await server.admin.post('/customers', {
    customer: {
      ...her,
      email: 'zq@example.com',
      mobile: '07700 900456',
      phone: '020 7946 0321',
      company_id: firm.company.id,
      payment_mode: 'cash',
    },
  });
  await server.admin.post('/standing_orders', {
    standing_order: {
      ...firm.orderBody({ ...her, email: 'zq@example.com' }).order,
      name: 'Quill’s bread',
      company_id: firm.company.id,
      weekdays: ['sun'],
      job_time: '09:00',
    },
  });
  const order = await deliver(firm, driver, {
    ...her,
    email: null,
    phone: '+447700900456',
    reference: 'for ZOË',
    metadata: { centre: 'north', who: 'zq@example.com' },
    items: [{ name: 'insulin', quantity: 1 }],
  });
  await server.admin.put(`/orders/${order.id}`, { order: { note: 'under the gnome' } });
  await driver.report(order, { event_type: 'message', text: 'the gnome is gone' });
  const other = await firm.orderAt('delivery_done', await firm.driver());
  await server.admin.post(`/orders/${other.id}/messages`, {
    message: { text: 'Ring Zoë O"Quill on 07700 900456 first, or on 020 7946 0321' },
  });

  expect((await ask('erase', 'ZQ@example.com')).body.code).toBe('erase_live_orders');
  await driver.carry(order);
  const tracking = `/track/${order.company_id}/${order.external_id}?key=${new URL(order.tracking_url).searchParams.get('key')}`;
  await server.anonymous.put(tracking.replace('?', '/rating?'), { stars: 4, comment: 'mind my gnome' });
  await issue('company', firm.company);

  expect((await ask('find', '07700900456')).body).toMatchObject({
    names: ['Zoë O"Quill'],
    customers: 1,
    standing_orders: 1,
    orders: 2,
    live_orders: 0,
  });
  const { body: exported } = await ask('export', 'zq@example.com');
  expect(exported).toMatchObject({
    customers: [{ id: customer.id }],
    visits: [{ note: null }, { note: 'under the gnome' }],
    proofs: [{ content: PNG.toString('base64') }],
    ratings: [{ comment: 'mind my gnome' }],
  });
  expect(JSON.stringify(exported)).not.toMatch(/Cara|price_for|tracking_key/);

  // Each is too long to turn up by chance in a random token.
  const traces = new RegExp(
    `zoë|quill|zq@|900456|7946 ?0321|yewberry|NP20 ?9ZZ|gnome|insulin|${her.location.lat}|${PNG.toString('hex', 0, 8)}`,
    'i',
  );
  const [ahead] = await server.admin.list('orders', { company_id: firm.company.id, live: true });
  const before = await accounts(ahead);
  expect((await tracesOf(traces)).length).toBeGreaterThan(10);
  expect((await ask('erase', 'zq@example.com')).status).toBe(200);
  await server.pass(60);
  expect(await tracesOf(traces)).toEqual([]);
  expect(await accounts(ahead)).toEqual(before);
  expect(await server.admin.get(`/orders/${ahead.id}`)).toMatchObject({
    status: 'order_cancelled',
    price_for_company: 0,
  });
  expect(await server.admin.get(`/orders/${order.id}`)).toMatchObject({
    status: 'delivery_done',
    number: order.number,
    metadata: { centre: 'north' },
  });
  expect(await server.admin.get(`/orders/${other.id}`)).toMatchObject({
    first_name: 'Cara',
    address_line_1: '12 Park Road',
  });
  expect(JSON.stringify(await server.anonymous.get(tracking))).not.toMatch(traces);
  expect((await ask('erase', 'zq@example.com')).body.code).toBe('nobody_found');
});

test('a driver is erased once their work is done, and their pay stays', async () => {
  const firm = await server.firm();
  await firm.settings({ proof_delivery_signature: 'optional' });
  const driver = await firm.driver({
    first_name: 'Ivo',
    last_name: 'Wrenn',
    email: 'wrenn@example.com',
    mobile: '07700 900789',
    at: north(77),
    pay_basis: 'drop',
    pay_rate: 200,
  });
  await server.admin.post('/warnings', { warning: { user_id: driver.id, message: 'parked on a lawn' } });
  await server.admin.post('/shifts', {
    shift: { user_id: driver.id, starts_at: '2027-01-12T08:00', ends_at: '2027-01-12T16:00' },
  });
  const order = await deliver(firm, driver);
  await driver.report(order, { event_type: 'message', text: 'nobody in' });
  expect((await ask('erase', driver.email)).body.code).toBe('driver_has_work');
  await driver.carry(order);
  await issue('driver', driver);

  const { body: exported } = await ask('export', driver.email);
  expect(Object.keys(exported)).toEqual(
    expect.arrayContaining([
      'accounts',
      'positions',
      'access_log',
      'warnings',
      'pay',
      'statements',
      'order_log',
    ]),
  );
  expect(JSON.stringify(exported)).not.toMatch(/argon|Cara/);
  const before = await accounts();
  expect((await ask('erase', driver.email)).status).toBe(200);
  await server.pass(60);
  expect(await tracesOf(new RegExp(`\\bivo\\b|wrenn|900789|\\blawn\\b|${north(77).lat}`, 'i'))).toEqual([]);
  expect(await accounts()).toEqual(before);
  expect((await driver.send('GET', '/me')).status).toBe(401);
  expect(await server.admin.get(`/orders/${order.id}`)).toMatchObject({
    first_name: 'Cara',
    driver_name: `— #${driver.id}`,
  });
});

test('nobody erases themselves, and a name is no way to ask', async () => {
  expect((await ask('erase', server.admin.email)).body.code).toBe('erase_self');
  expect(Object.keys((await ask('find', 'Cara Customer')).body.errors)).toEqual(['contact']);
});

test('signatures are kept until a period is set, and then go when it is over', async () => {
  const firm = await server.firm();
  await firm.settings({ proof_delivery_signature: 'optional' });
  const driver = await firm.driver();
  const order = await deliver(firm, driver);
  await driver.carry(order);
  const keptAfter = async (days) => {
    await server.pass(days * 86_400);
    return (await allRows(server.app.db)).proofs.some(({ order_id }) => order_id === order.id);
  };
  expect(await keptAfter(400)).toBe(true);
  await server.admin.put('/object_settings/global.0.proof_retention_days', {
    object_setting: { value: 402 },
  });
  expect([await keptAfter(1), await keptAfter(2)]).toEqual([true, false]);
});
