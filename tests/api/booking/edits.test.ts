import { describe, expect, test } from 'vitest';
import { idsOf } from '../../support/client.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

// A Saturday, on the night after which London's clocks go forward.
const server = useServer({ now: '2027-03-27T09:00:00.000Z' });
const at = (time, day = 27) => `2027-03-${day}T${time}:00.000Z`;
const window = (from, to, day) => ({ window_start_at: at(from, day), window_end_at: at(to, day) });
const read = ({ id }) => server.admin.get(`/orders/${id}`);
const readAll = (orders) => server.admin.list('orders', { id: idsOf(orders) });
const partsOf = ({ id }) => server.admin.get(`/orders/${id}/parts`);
const edit = ({ id }, order) => server.admin.put(`/orders/${id}`, { order });
const tryEdit = ({ id }, order) => server.admin.send('PUT', `/orders/${id}`, { order });
const cancel = ({ id }) => server.admin.put(`/orders/${id}/cancel`);
const lastEvent = async ({ id }, type) =>
  (await server.admin.get(`/orders/${id}/events`)).findLast(({ event_type }) => event_type === type);
const door = (metres) => ({ address_line_1: `${metres} North Road`, location: north(metres) });
const manual = { assign_policy: 'manual' };

async function book(firm, metres, more) {
  const drops = metres.map((each) => ({ email: 'cara@example.com', ...door(each) }));
  const booking = { place_id: firm.place.id, drops, ...manual, ...more };
  return (await server.admin.post('/bookings', { booking })).orders;
}

async function plan(firm, driver) {
  const [run] = (await server.admin.post(`/warehouses/${firm.place.id}/manual_flush`, {})).runs;
  if (driver) await server.admin.post(`/runs/${run.id}/assign`, { user_id: driver.id, force: true });
  return run;
}

describe('an order’s times', () => {
  const morning = window('10:00', '11:00');
  test.each([
    [morning, { window_start_at: at('10:40') }, { job_at: at('10:40'), deadline_at: at('11:00') }],
    [morning, { job_at: at('09:30') }, { job_at: at('09:30'), deadline_at: at('11:00') }],
    [morning, { window_end_at: at('12:00') }, { deadline_at: at('12:00') }],
    [morning, { window_end_at: null, window_start_at: at('12:00') }, { deadline_at: at('13:00') }],
    [{ ...morning, job_at: at('09:15') }, window('12:00', '13:00'), { job_at: at('09:15') }],
    [{ ...morning, deadline_at: at('15:00') }, window('12:00', '13:00'), { deadline_at: at('15:00') }],
    [{ ...morning, deadline_at: at('11:30') }, window('12:00', '13:00'), { deadline_at: at('13:30') }],
    [{ ...morning, deadline_at: at('15:00') }, { deadline_at: null }, { deadline_at: at('11:00') }],
    [{}, { ready_at: at('13:00') }, { deadline_at: at('14:00') }],
    [
      { ...morning, ready_at: at('09:30'), deadline_at: at('15:00') },
      window('09:00', '10:00', 28),
      { day: '2027-03-28', ready_at: at('08:30', 28), deadline_at: at('14:00', 28) },
    ],
  ])('booked with %j and given %j are %j', async (booked, change, times) => {
    const order = await (await server.firm()).order({ ...manual, ...booked });
    expect(await edit(order, change)).toMatchObject(times);
  });

  test.each([
    ['window_end_at', window('10:00', '11:00', 26)],
    ['window_end_at', { window_start_at: null, window_end_at: at('08:00') }],
    ['window_start_at', { window_start_at: at('10:00', 26), window_end_at: null }],
    ['window_end_at', { ...morning, ready_at: at('11:30') }],
    ['window_end_at', { ...morning, job_at: at('11:30') }],
    ['window_end_at', { ...morning, pickup: { ...door(50), ...window('12:00', '13:00') } }],
    ['pickup.window_end_at', { pickup: { ...door(50), ...window('07:00', '08:00') } }],
    ['deadline_at', { ready_at: at('10:45'), deadline_at: at('10:30') }],
  ])('are refused on %s, new or edited, for %j', async (field, times) => {
    const firm = await server.firm();
    const order = await firm.order({ ...manual, ...morning });
    for (const reply of [
      await server.admin.send('POST', '/orders', firm.orderBody(times)),
      await tryEdit(order, times),
    ])
      expect([reply.status, Object.keys(reply.body.errors)]).toEqual([422, [field]]);
    expect(await read(order)).toEqual(order);
  });

  test('tell whether a deadline was typed on an order from before that was recorded', async () => {
    const firm = await server.firm();
    const orders = [await firm.order(manual), await firm.order({ ...manual, deadline_at: at('15:00') })];
    await server.app.db
      .updateTable('orders')
      .set({ deadline_typed: null })
      .where('id', 'in', idsOf(orders))
      .execute();
    for (const order of orders) await edit(order, { job_at: at('09:30') });
    expect(await readAll(orders)).toMatchObject([{ deadline_at: at('10:30') }, { deadline_at: at('15:00') }]);
  });

  test('follow a new service, as does the price, until the pickup', async () => {
    const firm = await server.firm();
    const rush = await server.admin.post('/services', { service: { name: 'Rush', deadline_minutes: 20 } });
    const rate_card = { name: 'Rush', city_id: firm.city.id, service_id: rush.id, delivery_fee: 5000 };
    await server.admin.post('/rate_cards', { rate_card });
    const fresh = await firm.order({ ...manual, service_id: rush.id });
    const { deadline_at, price_for_company } = fresh;
    expect(await edit(await firm.order(manual), { service_id: rush.id })).toMatchObject({
      deadline_at,
      price_for_company,
    });
    const collected = await firm.orderAt('pickup_done', await firm.driver());
    expect((await tryEdit(collected, { service_id: rush.id })).body.code).toBe('already_picked_up');
  });

  test('in a file’s row that have passed are named in the preview, the bad rows and the result', async () => {
    const firm = await server.firm();
    const file =
      'address,email,window_end_at\n1 Park Road,a@example.com,2027-03-26 10:00\n2 Park Road,a@example.com,2027-03-27 18:00';
    const send = (path) => server.admin.post(`/orders/import${path}?place_id=${firm.place.id}`, file);
    const errors = [{ row: 2, field: 'window_end_at', message: 'This time has passed' }];
    expect((await send('/preview')).rows).toMatchObject([{ errors }, { errors: [] }]);
    expect(await send('/bad_rows')).toContain('1 Park Road');
    expect(await send('')).toMatchObject({ created: 1, errors });
  });
});

test.each([
  [[1000], 4000, [4000]],
  [[1000, 2000, 3000], 1000, [167, 333, 500]],
  [[null, null], 4000, [null, null]],
  [[3000, null], 2000, [2000, null]],
])('parcels of %j in an order that now weighs %i weigh %j', async (before, weight, after) => {
  const order = await (await server.firm()).order({ parcels: before.map((each) => ({ weight: each })) });
  await edit(order, { weight });
  expect((await partsOf(order)).parcels.map((parcel) => parcel.weight)).toEqual(after);
});

test.each([
  ['delivery_arrived', door(6000), 'delivery_started'],
  ['pickup_arrived', { pickup: door(-6000) }, 'pickup_started'],
  ['delivery_arrived', { address_line_2: 'Flat 2', location: north(1010) }, 'delivery_arrived'],
  ['pickup_arrived', door(6000), 'pickup_arrived'],
])('a driver at %s, after the correction %j, is at %s', async (status, change, after) => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt(status, driver);
  const corrected = await edit(order, change);
  expect(corrected).toMatchObject({ status: after, user_id: driver.id });
  if (after !== status) expect(corrected.eta_at > order.eta_at).toBe(true);
  expect((await driver.carry(order)).status).toBe('delivery_done');
});

describe('a booking', () => {
  const ends = async (orders) =>
    (await readAll(orders)).map((order) => [
      order.pickup_address,
      order.address_line_1,
      order.distance,
      order.price_for_company,
    ]);

  test('is, after its addresses are corrected, as if it had been booked so', async () => {
    const firm = await server.firm();
    const trip = await book(firm, [1000, 2000], { return_trip: true, pickup: door(100) });
    await edit(trip[1], door(5000));
    await edit(trip[0], { ...door(1500), pickup: door(300) });
    expect(await ends(trip)).toEqual(
      await ends(await book(firm, [1500, 5000], { return_trip: true, pickup: door(300) })),
    );
    expect((await lastEvent(trip[2], 'corrected')).details).toMatchObject({
      booked_with: trip[0].number,
      changes: { address_line_1: { before: '100 North Road', after: '300 North Road' } },
    });
  });

  test('ends its way out where its way back is corrected to start, until that drop has ended', async () => {
    const firm = await server.firm();
    const [clerk, driver] = [await firm.staff('dispatcher'), await firm.driver()];
    const trip = await book(firm, [1000, 2000], { return_trip: true });
    const [, last, back] = trip;
    await edit(back, { pickup: door(5000) });
    expect(await ends(trip)).toEqual(await ends(await book(firm, [1000, 5000], { return_trip: true })));
    expect((await lastEvent(last, 'corrected')).details.booked_with).toBe(back.number);

    await edit(last, { user_id: driver.id });
    await driver.carry(last, 'pickup_done');
    const { body } = await clerk.send('PUT', `/orders/${back.id}`, { order: { pickup: door(6000) } });
    expect([body.code, (await read(back)).pickup_address]).toEqual(['already_picked_up', '5000 North Road']);
    await driver.carry(last);
    await edit(back, { pickup: door(7000) });
    expect(await readAll([last, back])).toMatchObject([
      { address_line_1: '5000 North Road' },
      { pickup_address: '7000 North Road' },
    ]);
  });

  test('keeps the pickup of a drop that has been collected', async () => {
    const firm = await server.firm();
    const [drops, driver] = [await book(firm, [1000, 2000, 3000]), await firm.driver()];
    await edit(drops[0], { user_id: driver.id });
    await driver.carry(drops[0], 'pickup_done');
    await driver.carry(drops[2], 'pickup_arrived');
    await edit(drops[1], { pickup: door(700) });
    expect(await readAll(drops)).toMatchObject([
      { pickup_address: '1 High Street' },
      { pickup_address: '700 North Road' },
      { pickup_address: '700 North Road', status: 'pickup_started' },
    ]);
  });

  test('comes back from its last drop that stands, and not at all once none does', async () => {
    const firm = await server.firm();
    const rate_card = {
      name: 'Late',
      city_id: firm.city.id,
      delivery_fee: 500,
      late_cancel_fee: 700,
      late_cancel_minutes: 60,
    };
    await server.admin.post('/rate_cards', { rate_card });
    const [first, last, back] = await book(firm, [1000, 4000], { return_trip: true });
    await cancel(last);
    expect(await ends([first, back])).toEqual(await ends(await book(firm, [1000], { return_trip: true })));
    await server.admin.put('/orders/any/batch_reset', { orders: [last.id], ...manual });
    expect(await ends([back])).toEqual([
      [back.pickup_address, back.address_line_1, back.distance, back.price_for_company],
    ]);

    await edit(first, { user_id: (await firm.driver()).id });
    const { results } = await server.admin.put('/orders/any/batch_cancel', {
      orders: idsOf([first, last, back]),
    });
    expect(results.map(({ ok }) => ok)).toEqual([true, true, true]);
    expect(await read(back)).toMatchObject({ status: 'order_cancelled', price_for_company: 0 });
    expect((await lastEvent(back, 'status_change')).details.booked_with).toBe(last.number);
  });

  test.each([0, 1])(
    'gets its way back again, as if booked so, when cancelled drop %i is reset',
    async (place) => {
      const firm = await server.firm();
      const [first, last, back] = await book(firm, [1000, 4000], { return_trip: true });
      await cancel(last);
      await cancel(first);
      const drop = [first, last][place];
      await server.admin.put(`/orders/${drop.id}/force_manual`);
      expect((await read(back)).status).toBe('open');
      expect(await ends([drop, back])).toEqual(
        await ends(await book(firm, [[1000, 4000][place]], { return_trip: true })),
      );
    },
  );

  test('gives its way back to the driver that a cancelled drop is forced back on', async () => {
    const firm = await server.firm();
    const [drop, back] = await book(firm, [1000], { return_trip: true });
    const { id } = await firm.driver();
    await edit(drop, { user_id: id });
    await cancel(drop);
    await server.admin.post(`/orders/${drop.id}/force_inject_status`, { status: 'pickup_done' });
    expect(await read(back)).toMatchObject({ status: 'assigned', user_id: id });
  });

  test('does not get back a way back that was cancelled by itself', async () => {
    const [drop, back] = await book(await server.firm(), [1000], { return_trip: true });
    await cancel(back);
    await cancel(drop);
    await server.admin.put(`/orders/${drop.id}/force_manual`);
    expect((await read(back)).status).toBe('order_cancelled');
  });

  test('moves to another day whole, leaving its driver, and is then offered again', async () => {
    const firm = await server.firm();
    const trip = await book(firm, [1000, 2000], { return_trip: true, assign_policy: 'auto' });
    await edit(trip[0], { user_id: (await firm.driver()).id });
    await edit(trip[1], { job_at: at('12:00', 29) });
    const moved = await readAll(trip);
    const waiting = { status: 'open', run_id: null, job_at: at('12:00', 29) };
    expect(moved).toMatchObject(
      ['13:00', '13:00', '14:00'].map((time) => ({ ...waiting, deadline_at: at(time, 29) })),
    );
    expect(moved.some(({ dispatch_at }) => dispatch_at)).toBe(true);
  });

  test('lets one drop go to another day, and goes on looking for a driver for the rest', async () => {
    const firm = await server.firm();
    const drops = await book(firm, [1000, 2000, 3000], { assign_policy: 'auto' });
    await edit(drops[0], window('10:00', '11:00', 29));
    expect((await read(drops[1])).status).toBe('dispatching');
    await edit(drops[1], { user_id: (await firm.driver()).id });
    expect((await readAll(drops)).map(({ status }) => status)).toEqual(['open', 'assigned', 'assigned']);
  });
});

describe('on a planned route', () => {
  test.each([undefined, 'assigned', 'pickup_done'])(
    'an order that is %s leaves it for another day',
    async (step) => {
      const firm = await server.firm({ place: { warehouse: true } });
      const [order, other] = [
        await firm.order(window('09:00', '17:00')),
        await firm.order(window('09:00', '17:00')),
      ];
      const driver = step && (await firm.driver());
      const run = await plan(firm, driver);
      if (step === 'pickup_done') await driver.carry(order, step);
      expect((await edit(order, window('13:00', '17:00'))).run_id).toBe(run.id);
      expect(await edit(order, window('09:00', '17:00', 29))).toMatchObject({
        status: 'queued',
        run_id: null,
        user_id: null,
      });
      expect((await read(other)).run_id).toBe(run.id);
      expect((await partsOf(order)).jobs.some(({ kind }) => kind === 'return')).toBe(step === 'pickup_done');
    },
  );

  test.each([false, true])(
    'a standing order’s order is corrected in place (with a driver: %s)',
    async (hasDriver) => {
      const firm = await server.firm({ place: { warehouse: true } });
      const standing_order = {
        name: 'Bread',
        company_id: firm.company.id,
        ...firm.orderBody().order,
        weekdays: ['sat'],
        ends_on: '2027-03-27',
        job_time: '11:00',
      };
      const { id } = await server.admin.post('/standing_orders', { standing_order });
      const change = (fields) =>
        server.admin.send('PUT', `/standing_orders/${id}`, { standing_order: fields });
      const run = await plan(firm, hasDriver && (await firm.driver()));
      await change({ ...door(3000), job_time: '12:00', parcels: 3, weight: 9000 });
      const orders = await server.admin.list('orders', { company_id: firm.company.id });
      expect(orders).toMatchObject([
        { run_id: run.id, ...door(3000), job_at: at('12:00'), deadline_at: at('22:59', 28), weight: 9000 },
      ]);
      expect((await partsOf(orders[0])).parcels).toHaveLength(3);
      const place = { company_id: firm.company.id, name: 'Annex', postal_code: 'NP20 1FX', ...door(20) };
      const refused = await change({ place_id: (await server.admin.post('/places', { place })).id });
      expect([refused.status, refused.body.message]).toEqual([
        409,
        expect.stringContaining(orders[0].number),
      ]);
      await server.admin.delete(`/standing_orders/${id}`);
    },
  );
});

test('failed orders move to another day at their local times, and wait where they first did', async () => {
  const firm = await server.firm({ place: { warehouse: true } });
  const driver = await firm.driver();
  const [aboard, returned] = [
    await firm.order(window('09:00', '12:00')),
    await firm.order({ deadline_at: at('16:00') }),
  ];
  await plan(firm, driver);
  const live = await firm.order({ assign_policy: 'auto' });
  await server.admin.put(`/orders/${live.id}`, { order: { user_id: driver.id }, force: true });
  const done = await firm.orderAt('delivery_done', await firm.driver());
  for (const order of [aboard, returned, live]) {
    await driver.carry(order, 'delivery_arrived');
    await driver.report(order, { order_status: 'on_hold' });
  }
  const takeBack = ({ id }) =>
    driver.post(`${MOBILE}/orders/${id}/events`, { event: { event_type: 'returned' } });
  await takeBack(returned);
  const move = async (day) =>
    (
      await server.admin.put('/orders/any/batch_reschedule', {
        orders: idsOf([aboard, returned, live, done]),
        day,
      })
    ).results.map(({ ok }) => ok);

  expect(await move('2027-03-26')).toEqual([false, false, false, false]);
  for (const _twice of [1, 2]) expect(await move('2027-03-29')).toEqual([true, true, true, false]);
  const waiting = { day: '2027-03-29', user_id: null, run_id: null };
  expect(await readAll([aboard, returned, live])).toMatchObject([
    { ...waiting, status: 'queued', ...window('08:00', '11:00', 29), deadline_at: at('11:00', 29) },
    { ...waiting, status: 'queued', deadline_at: at('15:00', 29) },
    { ...waiting, status: 'open', dispatch_at: expect.stringMatching(/^2027-03-29/) },
  ]);
  expect((await partsOf(aboard)).parcels).toMatchObject([{ holder_user_id: driver.id }]);
  await takeBack(aboard);
  expect((await partsOf(aboard)).parcels).toMatchObject([{ holder_place_id: firm.place.id }]);
  expect((await read(aboard)).status).toBe('queued');
});

test('a split leaves out a window that has passed, and its deadline follows an edit', async () => {
  const firm = await server.firm();
  const order = await firm.order({ ...manual, pickup: { ...door(50), ...window('09:00', '09:05') } });
  server.tick(600);
  const copy = await server.admin.post(`/orders/${order.id}/duplicate`, manual);
  expect(copy.deadline_at).toBe(order.deadline_at);
  expect((await edit(copy, window('09:15', '09:45'))).deadline_at).toBe(at('09:45'));
});
