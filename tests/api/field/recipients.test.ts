import { describe, expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { hoursOf } from '../../support/hours.ts';
import { RECIPIENTS_MAY } from '../../support/recipient.ts';
import { useServer } from '../../support/server.ts';

// Tuesday at 10:00, when London's clocks show UTC.
const server = useServer();
const [TUE, WED, THU, FRI] = [12, 13, 14, 15].map((day) => `2027-01-${day}`);
const at = (day, time) => `${day}T${time}:00.000Z`;
const PORCH = { with: 'safe_place', text: 'Porch' };
const NEXT_DOOR = { with: 'neighbour', text: 'Mrs Hale, at 9' };
const manual = { assign_policy: 'manual' };

function recipientOf(order, key = new URL(order.tracking_url).searchParams.get('key')) {
  const path = (rest) => `/track/${order.company_id}/${order.external_id}${rest}?key=${key}`;
  const put = async (rest, body) => {
    const reply = await server.anonymous.send('PUT', path(rest), body);
    return reply.status === 200 ? 'done' : reply.body.code;
  };
  return {
    view: () => server.anonymous.get(path('')),
    offered: () => server.anonymous.get(path('/days')),
    days: async () => (await server.anonymous.get(path('/days'))).map(({ day }) => day),
    move: (day, time) => put('/time', { day, start_at: time && at(day, time) }),
    leave: (leave) => put('/leave', { leave }),
  };
}

async function setUp(settings, fields) {
  const firm = await server.firm(fields);
  await firm.settings({ ...RECIPIENTS_MAY, recipient_move_days: 3, ...settings });
  return firm;
}

const read = ({ id }) => server.admin.get(`/orders/${id}`);
const logOf = async ({ id }, type, client = server.admin) =>
  (await client.get(`/orders/${id}/events`)).filter(({ event_type }) => event_type === type);
const report = (driver, { id }, event) => driver.post(`/api/mobile/v1/orders/${id}/events`, { event });
const stopsOf = async (driver) => (await driver.get('/api/mobile/v1/day')).stops.map(({ kind }) => kind);

test('nothing is offered until the merchant allows it, which their clerk does for their own company alone', async () => {
  const [firm, other] = [await server.firm(), await server.firm()];
  const recipient = recipientOf(await firm.order(manual));
  expect((await recipient.view()).choices).toMatchObject({ move: null, may_leave_with: [] });
  expect([await recipient.move(WED), await recipient.leave(PORCH)]).toEqual(
    Array(2).fill('recipient_may_not'),
  );

  const [clerk, observer] = [await firm.staff('dispatcher'), await firm.staff('observer')];
  const set = async (client, { id }, object_settings) =>
    (await client.send('PUT', `/companies/${id}/recipient_settings`, { object_settings })).status;
  expect(await set(observer, firm.company, RECIPIENTS_MAY)).toBe(403);
  expect(await set(clerk, other.company, RECIPIENTS_MAY)).toBe(404);
  expect(await set(clerk, firm.company, { drop_fixed_cost: 0 })).toBe(422);
  expect(await set(clerk, firm.company, RECIPIENTS_MAY)).toBe(200);
  const seen = await clerk.get(`/companies/${firm.company.id}/recipient_settings`);
  expect(seen.filter(({ code }) => !code.startsWith('recipient_'))).toEqual([]);
  expect(await recipient.days()).toHaveLength(7);
});

describe('another day', () => {
  test('is no earlier than booked, counts once if sent twice, can be undone, and is told to the merchant', async () => {
    const firm = await setUp({}, { company: { middleware_url: 'https://shop.example/hooks' } });
    const clerk = await firm.staff('dispatcher');
    const order = await firm.order({ ...manual, job_at: at(WED, '09:00') });
    const recipient = recipientOf(order);
    expect(await recipient.days()).toEqual([THU, FRI, '2027-01-16']);
    expect(await recipient.move(TUE)).toBe('time_not_offered');
    expect(await Promise.all([recipient.move(FRI), recipient.move(FRI)])).toEqual(['done', 'done']);
    expect(await read(order)).toMatchObject({ job_at: at(FRI, '09:00'), deadline_at: at(FRI, '10:00') });
    expect(await recipient.days()).toEqual([WED, THU, '2027-01-16']);

    expect(await logOf(order, 'recipient_moved', clerk)).toMatchObject([
      { details: { moved_to: { day: FRI } } },
    ]);
    expect(await clerk.get('/notifications')).toMatchObject([
      { kind: 'recipient_moved', order_id: order.id },
    ]);
    const posts = await server.app.db
      .selectFrom('webhook_deliveries')
      .select('payload')
      .where('order_id', '=', order.id)
      .orderBy('id')
      .execute();
    expect(posts.at(-1).payload).toMatchObject({
      type: 'order.recipient_moved',
      data: { day: FRI, deadline_at: at(FRI, '10:00') },
    });

    expect(await recipient.move(WED)).toBe('done');
    expect((await read(order)).job_at).toBe(order.job_at);
    for (const day of [THU, FRI, THU]) await recipient.move(day);
    expect(await recipient.move(FRI)).toBe('recipient_may_not');
  });

  test('keeps the price, even after a later correction, until the merchant names a time', async () => {
    const firm = await setUp();
    const surcharges = [{ from: '00:00', until: '23:59', weekdays: ['thu'], percent: 0, amount: 300 }];
    await server.admin.post('/rate_cards', {
      rate_card: {
        name: 'Thursdays',
        city_id: firm.city.id,
        company_id: firm.company.id,
        delivery_fee: 500,
        surcharges,
      },
    });
    const order = await firm.order({ ...manual, job_at: at(WED, '09:00') });
    const priceAfter = async (changes) =>
      (await server.admin.put(`/orders/${order.id}`, { order: changes })).price_for_company;
    expect(await recipientOf(order).move(THU)).toBe('done');
    expect(await priceAfter({ weight: 900 })).toBe(order.price_for_company);
    expect(await priceAfter({ job_at: at(THU, '11:00') })).toBe(order.price_for_company + 300);
  });

  test('takes it from its driver, who brings goods back, but not once they have set off for the door', async () => {
    const firm = await setUp();
    const driver = await firm.driver();
    const fetching = await firm.orderAt('pickup_started', driver);
    expect(await recipientOf(fetching).move(WED)).toBe('done');
    expect(await stopsOf(driver)).toEqual([]);

    const aboard = await firm.orderAt('pickup_done', driver);
    expect(await recipientOf(aboard).move(WED)).toBe('done');
    expect(await read(aboard)).toMatchObject({
      day: WED,
      user_id: null,
      price_for_company: aboard.price_for_company,
    });
    expect(await stopsOf(driver)).toEqual(['return']);

    for (const status of ['delivery_started', 'delivery_arrived']) {
      const recipient = recipientOf(await firm.orderAt(status, await firm.driver()));
      expect((await recipient.view()).choices.move).toBe('too_late');
      expect([await recipient.days(), await recipient.move(WED)]).toEqual([[], 'driver_has_set_off']);
    }
  });

  test('after a failed attempt is a permission of its own, and never ends a hold of the office', async () => {
    const firm = await setUp({ recipient_may_rebook: false });
    const driver = await firm.driver();
    const [inVan, back] = [
      await firm.orderAt('delivery_arrived', driver),
      await firm.orderAt('pickup_done', driver),
    ];
    await report(driver, inVan, { order_status: 'on_hold', text: 'Nobody in' });
    expect(await recipientOf(inVan).move(WED)).toBe('recipient_may_not');
    await firm.settings({ recipient_may_rebook: true });
    expect(await recipientOf(inVan).days()).toEqual([WED, THU, FRI]);
    expect(await recipientOf(inVan).move(THU)).toBe('done');

    await driver.carry(back, 'delivery_arrived');
    await report(driver, back, { order_status: 'on_hold', text: 'Nobody in' });
    await report(driver, back, { event_type: 'returned' });
    expect(await recipientOf(back).move(WED)).toBe('done');
    expect(await read(back)).toMatchObject({ status: 'open', day: WED });

    await server.admin.post(`/orders/${back.id}/force_inject_status`, { status: 'on_hold' });
    expect(await recipientOf(back).move(THU)).toBe('recipient_may_not');
  });

  test('for one drop leaves the rest of its booking with their driver, at their prices', async () => {
    const firm = await setUp({}, { company: { delivery_fee: 500 } });
    const driver = await firm.driver();
    const drop = (metres) => ({
      address_line_1: `${metres} Park Road`,
      email: 'a@example.com',
      location: north(metres),
    });
    const { orders } = await server.admin.post('/bookings', {
      company_id: firm.company.id,
      booking: { ...manual, place_id: firm.place.id, drops: [drop(900), drop(1200)] },
    });
    await server.admin.put(`/orders/${orders[0].id}`, { order: { user_id: driver.id } });
    expect(await recipientOf(orders[0]).move(WED)).toBe('done');
    expect(await Promise.all(orders.map(read))).toMatchObject([
      { day: WED, user_id: null, price_for_company: orders[0].price_for_company },
      { day: TUE, user_id: driver.id, price_for_company: orders[1].price_for_company },
    ]);
  });
});

describe('another slot', () => {
  const inSlot = (firm, more) =>
    firm.order({ ...manual, window_start_at: at(WED, '09:00'), window_end_at: at(WED, '12:00'), ...more });

  test('goes to one of two who want its last place, and frees the one that they had', async () => {
    const firm = await setUp();
    const { slot } = hoursOf(server.admin, firm);
    await slot('09:00', '12:00', 2);
    await slot('14:00', '17:00', 1);
    const recipients = [recipientOf(await inSlot(firm)), recipientOf(await inSlot(firm))];
    expect((await recipients[0].offered())[0]).toMatchObject({
      day: WED,
      slots: [{ start_at: at(WED, '14:00') }],
    });
    expect(await recipients[0].move(THU)).toBe('time_not_offered');
    const outcomes = await Promise.all(recipients.map(({ move }) => move(WED, '14:00')));
    expect(outcomes.filter((each) => each === 'done')).toHaveLength(1);
    const winner = recipients[outcomes.indexOf('done')];
    expect((await winner.view()).choices.window_end_at).toBe(at(WED, '17:00'));
    await inSlot(firm);
    expect(await winner.move(WED, '09:00')).toBe('time_not_offered');
  });

  test('takes it off the route that was planned for the old one', async () => {
    const firm = await setUp({}, { place: { warehouse: true } });
    const { slot } = hoursOf(server.admin, firm);
    await slot('09:00', '12:00', 5);
    await slot('14:00', '17:00', 5);
    const orders = [
      await inSlot(firm, { assign_policy: 'queued' }),
      await inSlot(firm, { assign_policy: 'queued' }),
    ];
    const { runs } = await server.admin.post(`/warehouses/${firm.place.id}/manual_flush`, { day: WED });
    expect(await recipientOf(orders[0]).move(WED, '14:00')).toBe('done');
    expect(await Promise.all(orders.map(read))).toMatchObject([
      { status: 'queued', run_id: null },
      { run_id: runs[0].id },
    ]);
  });
});

describe('a safe place or a neighbour', () => {
  test('reaches the driver even at the door, counts once, and can be taken back', async () => {
    const firm = await setUp();
    const driver = await firm.driver();
    const order = await firm.orderAt('delivery_arrived', driver);
    const recipient = recipientOf(order);
    const atTheDoor = async () => (await driver.orders())[0].jobs[1].leave;
    expect([await recipient.leave(PORCH), await recipient.leave(PORCH)]).toEqual(['done', 'done']);
    expect(await atTheDoor()).toEqual(PORCH);
    await firm.settings({ recipient_may_name_safe_place: false });
    expect(await recipient.leave(null)).toBe('done');
    expect(await atTheDoor()).toBeNull();
    expect((await logOf(order, 'recipient_instructed')).map(({ details }) => details.leave_with)).toEqual([
      'safe_place',
      null,
    ]);
  });

  test.each([
    [{ proof_delivery_signature: 'mandatory' }, 0, ['neighbour']],
    [{ proof_delivery_pin: 'mandatory' }, 0, ['neighbour']],
    [{}, 500, []],
  ])('with %o and %i due may be %o', async (settings, cash_due, ways) => {
    const recipient = recipientOf(await (await setUp(settings)).order({ ...manual, cash_due }));
    expect((await recipient.view()).choices.may_leave_with).toEqual(ways);
    expect(await recipient.leave(PORCH)).toBe('must_be_handed_over');
  });

  test('is neither shown nor open to someone who only knows the phone number', async () => {
    const order = await (await setUp()).order({ ...manual, phone: '07700 900123' });
    await recipientOf(order).leave(NEXT_DOOR);
    const { key } = await server.anonymous.post(`/track/${order.company_id}/${order.external_id}/unlock`, {
      phone_digits: '0123',
    });
    expect((await recipientOf(order, key).view()).choices).toMatchObject({
      leave: null,
      may_leave_with: [],
      move: 'open',
    });
    expect(await recipientOf(order, key).leave(PORCH)).toBe('needs_tracking_link');
    expect(await recipientOf(order, 'wrong').move(WED)).toBe('order_not_found');
  });
});

test('nothing can be chosen once the order has ended', async () => {
  const firm = await setUp();
  const recipient = recipientOf(await firm.orderAt('delivery_done', await firm.driver()));
  expect((await recipient.view()).choices).toMatchObject({ move: null, may_leave_with: [] });
  expect([await recipient.move(WED), await recipient.leave(PORCH)]).toEqual(['order_ended', 'order_ended']);
});

test('days are counted from the delivery’s, where the goods are collected the day before', async () => {
  const firm = await setUp();
  const window = { window_start_at: at(THU, '09:00'), window_end_at: at(THU, '11:00') };
  const order = await firm.order({ ...manual, job_at: at(WED, '16:00'), ...window });
  const recipient = recipientOf(order);
  expect(await recipient.days()).toEqual([FRI, '2027-01-16', '2027-01-17']);
  await recipient.move(FRI);
  expect(await read(order)).toMatchObject({ job_at: at(THU, '16:00'), window_start_at: at(FRI, '09:00') });
});

test('a neighbour is forgotten when the order goes to another door', async () => {
  const order = await (await setUp()).order(manual);
  const recipient = recipientOf(order);
  await recipient.leave(NEXT_DOOR);
  await server.admin.put(`/orders/${order.id}`, {
    order: { address_line_1: '3 Other Street', location: north(2000) },
  });
  expect((await recipient.view()).choices.leave).toBeNull();
});
