import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { sendCustomerMessages } from '../../../server/modules/field/customerMessages/sendMessages.ts';
import { north } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';
import { setForTest } from '../../support/standIns.ts';
import { twilioRefusal, useTwilio } from '../../support/twilio.ts';

const server = useServer();

const logOf = async (order, type) =>
  (await server.admin.get(`/orders/${order.id}/events`)).filter(({ event_type }) => event_type === type);

/** The customer's calls, with the link's key or with another. */
function customerOf(order, key = new URL(order.tracking_url).searchParams.get('key')) {
  const path = (rest) => `/track/${order.company_id}/${order.external_id}${rest}?key=${key}`;
  return {
    view: () => server.anonymous.get(path('')),
    send: (method, rest, body) => server.anonymous.send(method, path(rest), body),
  };
}

async function firmThatSends(channel, occasions, body = '{name}, {number}: OCCASION') {
  const firm = await server.firm();
  for (const occasion of occasions) {
    const message_template = {
      occasion,
      channel,
      enabled: true,
      subject: '{company}',
      body: body.replace('OCCASION', occasion),
    };
    await server.admin.put(`/companies/${firm.company.id}/message_templates`, { message_template });
  }
  const driver = await firm.driver();
  return {
    firm,
    driver,
    orderAt: (status, more) => firm.orderAt(status, driver, { phone: '07700 900111', ...more }),
  };
}

describe('messages', () => {
  test('go by SMS on each occasion that the company chose, once even with two senders, and are logged', async () => {
    const { sent } = await useTwilio(server);
    const { driver, orderAt } = await firmThatSends('sms', ['out_for_delivery', 'nearly_there', 'delivered']);
    const order = await orderAt('pickup_done', { first_name: '{link}' });
    for (const status of ['pickup_done', 'delivery_started', 'delivery_done']) {
      await driver.carry(order, status);
      await Promise.all([sendCustomerMessages(server.app), sendCustomerMessages(server.app)]);
    }
    expect(sent.map(({ Body }) => Body)).toEqual(
      ['out_for_delivery', 'nearly_there', 'delivered'].map(
        (occasion) => `{link}, ${order.number}: ${occasion}`,
      ),
    );
    expect(sent[0]).toMatchObject({ To: '+447700900111', From: 'Bakery', ValidityPeriod: '1800' });
    expect(await logOf(order, 'customer_told')).toHaveLength(3);
  });

  test('go by SMS with plain punctuation, and the day in digits where its name would double the cost', async () => {
    const { sent } = await useTwilio(server);
    await setForTest(server, { language: 'es' });
    const untilSaturday = 6 - new Date(server.now()).getUTCDay();
    await server.pass(untilSaturday * 86_400);
    const { orderAt } = await firmThatSends('sms', ['out_for_delivery'], '«{name}»\u202f– {day}…');
    await orderAt('delivery_started', { first_name: 'D’Arcy' });
    await server.pass();
    expect(sent).toMatchObject([{ Body: `"D'Arcy" - 16/1...` }]);
  });

  test('go by email when an order runs late and when it fails, with a link that opens it', async () => {
    const mailbox = await useMailbox(server.admin);
    const { driver, orderAt } = await firmThatSends('email', ['running_late', 'failed'], 'OCCASION {link}');
    const order = await orderAt('delivery_started', {
      location: north(9000),
      deadline_at: addMinutes(server.now(), 5),
    });
    await server.pass();
    await driver.carry(order, 'delivery_arrived');
    await driver.report(order, { order_status: 'on_hold' });
    await server.pass();
    const said = mailbox.received.map((mail) => /^(\w+) (http\S+)/m.exec(mail.text));
    expect(said.map(([, occasion]) => occasion)).toEqual(['running_late', 'failed']);
    expect((await fetch(said[0][2], { redirect: 'manual' })).headers.get('location')).toBe(
      order.tracking_url,
    );
  });

  test('are tried again after an outage, and given up with the cause after a refusal; the order goes on', async () => {
    const { heard, next } = await useTwilio(server);
    next.push(twilioRefusal(503, 20_503, 'Unavailable'), twilioRefusal(429, 20_429, 'Too many requests'));
    const { orderAt } = await firmThatSends('sms', ['delivered']);
    const first = await orderAt('delivery_done');
    for (const seconds of [0, 59, 1, 120]) await server.pass(seconds);
    expect([heard.length, (await logOf(first, 'customer_told')).length]).toEqual([3, 1]);
    next.push(twilioRefusal(400, 21_211, 'Invalid number'));
    const second = await orderAt('delivery_done');
    for (const seconds of [0, 600]) await server.pass(seconds);
    expect([heard.length, second.status]).toEqual([4, 'delivery_done']);
    expect(await logOf(second, 'customer_not_told')).toMatchObject([
      { details: { reason: 'Invalid number' } },
    ]);
  });

  test('leave out news that is already old, and stop for a customer who opts out', async () => {
    const { sent } = await useTwilio(server);
    const { orderAt } = await firmThatSends('sms', ['out_for_delivery', 'delivered']);
    const customer = customerOf(await orderAt('delivery_done'));
    await server.pass();
    expect(sent).toMatchObject([{ Body: expect.stringContaining('delivered') }]);
    await customer.send('PUT', '/messages', { wanted: false });
    await orderAt('delivery_done');
    await server.pass();
    expect([sent.length, (await customer.view()).gets_messages]).toEqual([1, false]);
  });

  test('refuse a template with a placeholder that does not exist', async () => {
    await expect(firmThatSends('sms', ['failed'], 'Hi {nmae}')).rejects.toThrow(
      '{nmae} is not one of the placeholders',
    );
  });
});

describe('the tracking page', () => {
  test('shows the PIN to the link, and not to someone who knows the customer’s contacts, as the driver does', async () => {
    const { firm, driver, orderAt } = await firmThatSends('sms', []);
    await firm.settings({ proof_delivery_pin: 'mandatory' });
    const order = await orderAt('delivery_arrived');
    const { key } = (await customerOf(order).send('POST', '/unlock', { email: order.email })).body;
    expect(await customerOf(order, key).view()).toMatchObject({ access: 'open', pin: null });
    expect(
      (await driver.prove(order, 'delivery', { kind: 'pin', text: (await customerOf(order).view()).pin }))
        .status,
    ).toBe(200);
    await driver.report(order, { order_status: 'on_hold' });
    expect((await customerOf(order).view()).pin).toBeNull();
  });

  test('takes a note for the driver until the end, and a rating after it, only with the key', async () => {
    const { driver, orderAt } = await firmThatSends('sms', []);
    const order = await orderAt('delivery_started');
    const answers = async (customer) => [
      (await customer.send('PUT', '/note', { text: 'Gate code 1234' })).status,
      (await customer.send('PUT', '/rating', { stars: 4 })).status,
    ];
    expect([await answers(customerOf(order, 'guess')), await answers(customerOf(order))]).toEqual([
      [404, 404],
      [200, 409],
    ]);
    expect((await driver.orders())[0].jobs[1].customer_note).toBe('Gate code 1234');
    await driver.carry(order);
    expect([await answers(customerOf(order)), (await customerOf(order).view()).rating]).toEqual([
      [409, 200],
      { stars: 4, comment: null },
    ]);
  });

  test('shows the delivery’s proof, and never the pickup’s, with the key and for 24 hours', async () => {
    const { driver, orderAt } = await firmThatSends('sms', []);
    const order = await orderAt('delivery_arrived');
    const [atPickup, atDoor] = await Promise.all(
      ['pickup', 'delivery'].map(
        async (visit) => (await driver.prove(order, visit, { kind: 'picture', file: new Blob([PNG]) })).body,
      ),
    );
    await driver.carry(order);
    const status = async (customer, { id }) => (await customer.send('GET', `/proofs/${id}`)).status;
    const customer = customerOf(order);
    expect([
      await status(customer, atDoor),
      await status(customer, atPickup),
      await status(customerOf(order, 'guess'), atDoor),
    ]).toEqual([200, 404, 404]);
    await server.pass(24 * 3600);
    expect(await status(customer, atDoor)).toBe(403);
  });
});

test('a job’s own constraints win over the settings, and the office is told which proofs are owed', async () => {
  const { firm, driver, orderAt } = await firmThatSends('sms', []);
  const order = await orderAt('delivery_arrived');
  const [{ jobs }] = await driver.orders();
  const demand = (person) =>
    person.send('PUT', `/jobs/${jobs[1].id}`, { job: { proof_rules: { signature: 'mandatory' } } });
  expect([
    (await demand(await firm.staff('dispatcher'))).status,
    (await demand(server.admin)).status,
  ]).toEqual([403, 200]);
  expect((await driver.report(order, { order_status: 'delivery_done' })).body.code).toBe('proof_required');
  expect(await server.admin.post('/orders/any/owed_proofs', { orders: [order.id] })).toEqual([
    { order_id: order.id, visit: 'delivery' },
  ]);
});

test('the cash-up has what was due, collected and handed in, and the difference', async () => {
  const { firm, driver, orderAt } = await firmThatSends('sms', []);
  for (const amount of [1000, 800]) {
    const order = await orderAt('delivery_arrived', { cash_due: 1000 });
    await driver.prove(order, 'delivery', { kind: 'collect_money', amount });
    await driver.carry(order);
  }
  await server.admin.post(`/users/${driver.id}/cash_handins`, {
    cash_handin: { amount: 1500, currency: 'GBP' },
  });
  const rows = async (query) => (await server.admin.get(`/cash_up?city_id=${firm.city.id}${query}`)).drivers;
  expect(await rows('')).toMatchObject([
    { due: 2000, collected: 1800, handed_in: 1500, difference: -500, in_hand: 300 },
  ]);
  expect(await rows('&day=2026-01-01')).toMatchObject([{ due: 0, collected: 0, handed_in: 0, in_hand: 300 }]);
});
