import { beforeEach, describe, expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
let admin;
let firm;
beforeEach(async () => {
  admin = server.admin;
  firm ??= await server.firm();
});

const manual = (more) => firm.order({ assign_policy: 'manual', ...more });
const read = ({ id }, path = '') => admin.get(`/orders/${id}${path}`);
const lastEvent = async (order) => (await read(order, '/events')).at(-1);
const countOrders = async () => (await admin.list('orders')).length;
const addReason = (type, more) =>
  admin.post('/order_resolutions', {
    order_resolution: { reason: `To ${type}`, type, company_ids: [firm.company.id], ...more },
  });

describe('creating', () => {
  test.each([
    ['address_line_1', { address_line_1: ' ' }],
    ['address_line_1', { address_line_1: 'x'.repeat(256) }],
    ['note', { note: 'x'.repeat(10_001) }],
    ['first_name', { first_name: 'a\0b' }],
    ['email', { email: 'nobody' }],
    ['email', { email: null }],
    ['phone', { phone: '12' }],
    ['location', { location: { lat: 91, lng: 0 } }],
    ['place_id', { place_id: 999_999 }],
    ['place_id', { place_id: 1e20 }],
    ['place_id', { place_id: null }],
    ['service_id', { service_id: 999_999 }],
    ['job_at', { job_at: '2027-02-30T10:00' }],
    ['deadline_at', { job_at: '2027-02-02T10:00', deadline_at: '2027-02-01T10:00' }],
    ['window_end_at', { window_start_at: '2027-02-02T10:00', window_end_at: '2027-02-02T09:00' }],
    ['deadline_at', { window_start_at: '2027-02-02T10:00', deadline_at: '2027-02-02T09:00' }],
    ['window_end_at', { job_at: '2027-02-02T10:00', window_end_at: '2027-02-01T10:00' }],
    ['external_id', { external_id: '..' }],
    ['parcels', { parcels: [{ barcode: 'A1' }, {}, { barcode: 'A1' }] }],
    ['weight', { weight: -1 }],
    ['cash_due', { cash_due: 4.5 }],
    ['parcels', { parcels: 501 }],
    ['parcels', { parcels: Array(30).fill({ weight: 100_000_000 }) }],
    ['items.0.name', { items: [{}] }],
    ['metadata', { metadata: 'text' }],
    ['pickup.phone', { pickup: { address_line_1: '1 Dock Road', phone: 'none' } }],
    ['assign_policy', { assign_policy: 'soon' }],
  ])('a bad %s is named, and nothing is stored (%#)', async (field, fields) => {
    const before = await countOrders();
    const { status, body } = await admin.send('POST', '/orders', firm.orderBody(fields));
    expect([status, Object.keys(body.errors)]).toEqual([422, expect.arrayContaining([field])]);
    expect(await countOrders()).toBe(before);
  });

  test('no order call answers 500 to a body of the wrong shape', async () => {
    const { id } = await manual();
    const calls = [
      ...['/orders', '/bookings', '/bookings/quote'].map((path) => ['POST', path]),
      ...['duplicate', 'messages', 'force_inject_status'].map((path) => ['POST', `/orders/${id}/${path}`]),
      ...['', '/way_point', '/reject', '/cancel'].map((path) => ['PUT', `/orders/${id}${path}`]),
      ...['cancel', 'complete', 'reject', 'reset'].map((name) => ['PUT', `/orders/any/batch_${name}`]),
      ['PUT', '/jobs/1'],
    ];
    const wrong = {
      order: [],
      job: 1,
      booking: { drops: [null] },
      orders: 'all',
      message: {},
      status: {},
      parcel_ids: [0.5],
    };
    for (const [method, path] of calls)
      for (const body of ['{', '[]', '7', wrong])
        expect([400, 422], `${method} ${path}`).toContain((await admin.send(method, path, body)).status);
  });

  test.each([
    ['2079460123', '+442079460123'],
    ['+33 6 01 02 03 04', '+33601020304'],
  ])('the phone %s is kept as %s', async (phone, kept) => {
    expect((await manual({ phone })).phone).toBe(kept);
  });

  test('an idempotency key books once, even when sent twice at once', async () => {
    const before = await countOrders();
    const send = () => admin.post('/orders', firm.orderBody(), { 'idempotency-key': 'first' });
    const [one, two] = await Promise.all([send(), send()]);
    expect([two, await send()]).toEqual([one, one]);
    expect(await countOrders()).toBe(before + 1);
  });

  test('an external id is unique in its company, and the refusal names the first order', async () => {
    const send = () => admin.send('POST', '/orders', firm.orderBody({ external_id: 'A-1' }));
    const [made, refused] = (await Promise.all([send(), send()])).sort((a, b) => a.status - b.status);
    expect([made.status, refused.status]).toEqual([201, 409]);
    expect(refused.body.message).toContain(made.body.number);
    expect((await (await server.firm()).order({ external_id: 'A-1' })).external_id).toBe('A-1');
  });

  test('a service sets the deadline and the rates, and a company has a usual one', async () => {
    const hour = await admin.post('/services', {
      service: { name: '1 hour', deadline_minutes: 45, delivery_fee: 2000 },
    });
    const byFive = await admin.post('/services', {
      service: { name: 'By 17:00', deadline_time: '17:00', cost_per_mile: 0 },
    });
    const usual = await server.firm({ company: { service_id: byFive.id } });
    expect(await usual.order({ service_id: hour.id })).toMatchObject({
      deadline_at: '2027-01-12T10:45:00.000Z',
      price_for_company: 2112,
    });
    const order = await usual.order();
    expect(order).toMatchObject({
      deadline_at: '2027-01-12T17:00:00.000Z',
      price_for_company: 1200,
      service_name: 'By 17:00',
    });
    const moved = await admin.put(`/orders/${order.id}`, { order: { job_at: '2027-01-13T14:00' } });
    expect(moved.deadline_at).toBe('2027-01-13T17:00:00.000Z');
  });

  test('an order with no pin waits, and is priced and dispatched once it has one', async () => {
    const order = await firm.order({ location: null, address_line_1: '1 New Way', postal_code: null });
    expect(order).toMatchObject({ status: 'open', located: false, price_for_company: 1200 });
    const pinned = await admin.put(`/orders/${order.id}`, { order: { location: north(1000) } });
    expect(pinned).toMatchObject({ status: 'dispatching', located: true, price_for_company: 1312 });
  });

  test('an order takes its site’s waypoint, or else the nearest of its company’s', async () => {
    const own = await server.firm({ city: { time_zone: 'europe/LONDON' } });
    const add = (metres) =>
      admin.post(`/companies/${own.company.id}/way_points`, {
        way_point: { name: `${metres} m`, location: north(metres) },
      });
    const [far, near] = [await add(5000), await add(200)];
    expect(await own.order()).toMatchObject({ way_point_id: near.id, time_zone: 'Europe/London' });
    const pickup = { address_line_1: '1 Hill Road', location: north(4000) };
    expect((await own.order({ place_id: null, pickup })).way_point_id).toBe(far.id);
    await admin.put(`/places/${own.place.id}`, { place: { way_point_id: far.id } });
    expect((await own.order()).way_point_id).toBe(far.id);
  });

  test('an order has the wording of its company’s sector', async () => {
    const sector = await admin.post('/market_sectors', {
      market_sector: { name: 'Pizza', wording: 'food-informal' },
    });
    const pizzeria = await server.firm({ company: { market_sector_id: sector.id } });
    expect([(await pizzeria.order()).wording, (await manual()).wording]).toEqual([
      'food-informal',
      'generic',
    ]);
  });

  test('a lone parcel has the order’s weight, however it was counted', async () => {
    for (const parcels of [undefined, 1, [{ barcode: 'X' }]])
      expect((await read(await manual({ parcels, weight: 2500 }), '/parts')).parcels).toMatchObject([
        { weight: 2500 },
      ]);
  });
});

describe('changing', () => {
  test('a window moved to tomorrow puts the order on tomorrow’s list alone, once', async () => {
    const { id } = await manual();
    await admin.put(`/orders/${id}`, {
      order: { window_start_at: '2027-01-13T09:00', window_end_at: '2027-01-13T11:00' },
    });
    expect(await admin.list('orders', { id, day: '2027-01-12' })).toEqual([]);
    expect(await admin.list('orders', { id, day: '2027-01-13' })).toMatchObject([
      { deadline_at: '2027-01-13T11:00:00.000Z' },
    ]);
  });

  test('a job is corrected by its own id, and the log has before and after', async () => {
    const order = await manual();
    const [pickup, delivery] = (await read(order, '/parts')).jobs;
    await admin.put(`/jobs/${pickup.id}`, { job: { address_line_1: '9 Dock Road', location: north(500) } });
    expect(await admin.put(`/jobs/${delivery.id}`, { job: { note: 'Ring twice' } })).toMatchObject({
      id: delivery.id,
      note: 'Ring twice',
    });
    expect(await read(order)).toMatchObject({
      pickup_address: '9 Dock Road',
      distance: 750,
      note: 'Ring twice',
      price_for_company: 1256,
    });
    expect((await lastEvent(order)).details.changes).toEqual({ note: { before: null, after: 'Ring twice' } });
    expect(
      (await admin.send('PUT', `/jobs/${pickup.id}`, { job: { phone: '1' } })).body.errors,
    ).toHaveProperty('phone');
    expect(
      (await admin.send('PUT', `/orders/${order.id}`, { order: { note: 'Old', version: order.version } }))
        .status,
    ).toBe(409);
  });

  test('new prices are further money lines', async () => {
    const order = await manual();
    const prices = { price_for_company: 1000, price_for_driver: 450 };
    expect(await admin.put(`/orders/${order.id}`, prices)).toMatchObject(prices);
    expect((await read(order, '/parts')).money_lines.map(({ amount }) => amount)).toEqual([
      1200, 112, -312, 450,
    ]);
    expect((await lastEvent(order)).details.price_for_company).toEqual({ before: 1312, after: 1000 });
    expect(
      (await admin.put(`/orders/${order.id}`, { order: { price_for_driver: 0 } })).price_for_driver,
    ).toBe(0);
  });

  test('an order is given a waypoint of its own city', async () => {
    const wayPointIn = ({ city }) =>
      admin.post('/way_points', { way_point: { name: 'Depot', city_id: city.id, location: north(200) } });
    const [order, near, far] = [
      await manual(),
      await wayPointIn(firm),
      await wayPointIn(await server.firm()),
    ];
    const put = ({ id }) =>
      admin.send('PUT', `/orders/${order.id}/way_point`, { order: { way_point_id: id } });
    expect([(await put(near)).status, (await put(far)).status]).toEqual([200, 422]);
    expect(await read(order, '/way_point')).toMatchObject({ id: near.id, name: 'Depot' });
  });

  test.each([
    ['force_manual', 'open'],
    ['force_auto', 'dispatching'],
    ['dispatch', 'dispatching'],
    ['force_queued', 'queued'],
  ])('%s takes the order from its driver, to %s', async (path, status) => {
    const order = await firm.orderAt('order_arrived', await firm.driver());
    expect(await admin.put(`/orders/${order.id}/${path}`)).toMatchObject({
      status,
      user_id: null,
      run_id: null,
    });
  });

  test('a forced status skips steps and says so, but a driver’s step needs a driver', async () => {
    const force = ({ id }, status) => admin.send('POST', `/orders/${id}/force_inject_status`, { status });
    expect((await force(await manual(), 'pickup_done')).body.code).toBe('needs_driver');
    const order = await firm.orderAt('order_arrived', await firm.driver());
    expect((await force(order, 'delivery_arrived')).body.status).toBe('delivery_arrived');
    expect(await lastEvent(order)).toMatchObject({
      origin: 'web',
      actor_name: 'Ada Admin',
      details: { forced: true },
    });
  });

  test.each([
    ['manual', 'open'],
    ['auto', 'dispatching'],
    ['queued', 'queued'],
    ['same_driver', 'assigned'],
  ])('a duplicate for %s is %s, and collects no cash again', async (assign_policy, status) => {
    const order = await firm.orderAt('order_arrived', await firm.driver(), {
      cash_due: 500,
      external_id: assign_policy,
    });
    const copy = await admin.post(`/orders/${order.id}/duplicate`, { source: 'web', assign_policy });
    const { address_line_1, place_id, price_for_company } = order;
    expect(copy).toMatchObject({
      status,
      address_line_1,
      place_id,
      price_for_company,
      cash_due: 0,
      external_id: copy.number,
    });
    expect(copy.user_id).toBe(status === 'assigned' ? order.user_id : null);
    expect((await lastEvent(order)).details.number).toBe(copy.number);
  });

  test('a split moves some parcels with their weight, and never all', async () => {
    const order = await manual({
      parcels: [
        { barcode: 'A', weight: 1000 },
        { barcode: 'B', weight: 250 },
      ],
    });
    const ids = (await read(order, '/parts')).parcels.map(({ id }) => id);
    const split = (parcel_ids) => admin.send('POST', `/orders/${order.id}/duplicate`, { parcel_ids });
    expect((await split(ids)).status).toBe(422);
    const copy = (await split([ids[1]])).body;
    expect([(await read(order)).weight, copy.weight]).toEqual([1000, 250]);
    expect((await read(copy, '/parts')).parcels).toMatchObject([
      { barcode: 'B', holder_place_id: firm.place.id },
    ]);
  });
});

describe('ending', () => {
  test('of ten cancelled together, the delivered one is refused with its reason', async () => {
    const orders = [];
    for (let count = 0; count < 10; count++) orders.push((await manual()).id);
    expect((await admin.put('/orders/any/batch_complete', { orders: [orders[3]] })).results).toMatchObject([
      { ok: true },
    ]);
    const { results } = await admin.put('/orders/any/batch_cancel', { orders });
    expect(results.filter(({ ok }) => !ok)).toEqual([
      { id: orders[3], ok: false, message: expect.stringContaining('delivery_done') },
    ]);
    expect(await admin.list('orders', { id: orders, status: 'order_cancelled' })).toHaveLength(9);
    await admin.put('/orders/any/batch_reset', { orders: orders.slice(0, 2), assign_policy: 'queued' });
    expect(await admin.list('orders', { id: orders, live: true, status_neq: 'open' })).toMatchObject([
      { status: 'queued' },
      { status: 'queued' },
    ]);
  });

  test('a cancel keeps its reason, or takes the default, and refuses one that does not fit', async () => {
    const [usual, chosen, done] = [
      await addReason('cancel', { default: true }),
      await addReason('cancel'),
      await addReason('complete'),
    ];
    const foreign = await addReason('cancel', { company_ids: [(await server.firm()).company.id] });
    const cancel = async (body) => admin.send('PUT', `/orders/${(await manual()).id}/cancel`, body);
    const given = { order_resolution_id: chosen.id, resolution_additional_info: 'Phoned' };
    expect((await cancel(given)).body).toMatchObject({ ...given, status: 'order_cancelled', live: false });
    expect((await cancel({})).body.order_resolution_id).toBe(usual.id);
    for (const { id } of [done, foreign])
      expect((await cancel({ order_resolution_id: id })).body.errors).toHaveProperty('order_resolution_id');
  });

  test('an order can be rejected until it is collected; after that a cancel sends the goods back', async () => {
    const given = {
      order_resolution_id: (await addReason('reject')).id,
      resolution_additional_info: 'Too big',
    };
    const order = await manual();
    expect(await admin.put(`/orders/${order.id}/reject`, { order: given })).toMatchObject({
      ...given,
      status: 'order_cancelled',
    });
    expect((await lastEvent(order)).details).toMatchObject({ rejected: true, reason: 'To reject' });

    const collected = await firm.orderAt('pickup_done', await firm.driver());
    expect((await admin.send('PUT', `/orders/${collected.id}/reject`, { order: given })).status).toBe(409);
    expect(await admin.delete(`/orders/${collected.id}`)).toMatchObject({
      status: 'order_cancelled',
      live: true,
    });
    expect((await read(collected, '/parts')).jobs.at(-1)).toMatchObject({
      kind: 'return',
      status: 'pending',
    });
  });
});

describe('reading', () => {
  test('a driver’s orders and jobs are listed in pages', async () => {
    const driver = await firm.driver();
    const order = await firm.orderAt('delivery_done', driver);
    expect(await admin.get(`/users/${driver.id}/orders?page=1&per_page=99999`)).toMatchObject([
      { id: order.id },
    ]);
    const { body, headers } = await admin.send('GET', `/users/${driver.id}/jobs?page=2&per_page=1`);
    expect([body, headers.get('content-range')]).toMatchObject([
      [{ kind: 'delivery', status: 'done' }],
      'jobs 1-1/2',
    ]);
    expect((await admin.send('GET', '/users/999999/orders')).status).toBe(404);
  });

  test('an order’s positions are those from while the driver had it, late ones in their place', async () => {
    const driver = await firm.driver();
    await server.pass(60);
    const order = await firm.orderAt('pickup_done', driver);
    const earlier = server.now();
    await server.pass(60);
    await driver.moveTo(north(200));
    await driver.moveTo(north(100), earlier);
    await driver.carry(order);
    await server.pass(60);
    await driver.moveTo(north(300));
    expect(await read(order, '/positions')).toMatchObject([north(100), north(200)]);
    expect(await read(await manual(), '/positions')).toEqual([]);
    expect(await read(order, '/driver')).toMatchObject({ id: driver.id, mobile: driver.mobile });
  });

  test('an observer sees the order but not its log, messages, waypoint or driver; a clerk sees no pay', async () => {
    const [observer, clerk] = [await firm.staff('observer'), await firm.staff('dispatcher')];
    const order = await firm.orderAt('order_arrived', await firm.driver());
    const path = `/orders/${order.id}`;
    await admin.put(path, { price_for_driver: 777 });
    for (const tab of ['events', 'messages', 'way_point', 'driver', 'positions'])
      expect((await observer.send('GET', `${path}/${tab}`)).status).toBe(403);
    expect(await observer.get(path)).toMatchObject({
      driver_name: null,
      price_for_driver: null,
      way_point_name: null,
    });

    const seen = [await clerk.get(path), await clerk.get(`${path}/events`), await clerk.get(`${path}/parts`)];
    expect(JSON.stringify(seen)).not.toMatch(/:777\b/);
    expect((await clerk.send('PUT', path, { price_for_company: 1 })).status).toBe(403);
    expect((await clerk.send('POST', `${path}/duplicate`, { assign_policy: 'same_driver' })).status).toBe(
      403,
    );

    await clerk.post(`${path}/messages`, { message: { text: 'Use the side door' } });
    expect(await read(order, '/messages')).toMatchObject([{ text: 'Use the side door', actor_id: clerk.id }]);
    expect((await lastEvent(order)).event_type).toBe('message');

    const foreign = await (await server.firm()).order();
    const [job] = (await read(foreign, '/parts')).jobs;
    expect((await clerk.send('PUT', `/jobs/${job.id}`, { job: { note: 'Mine' } })).status).toBe(404);
    expect((await clerk.send('GET', `/orders/${foreign.id}/messages`)).status).toBe(404);
  });

  test('a shared route tells an observer nothing of the other company, by any way of reading it', async () => {
    const rival = await server.firm({ company: { name: 'Rival Foods' }, place: { name: 'Rival Kitchen' } });
    const driver = await rival.driver();
    const { run_id } = await rival.orderAt('order_arrived', driver);
    await admin.put(`/runs/${run_id}`, { run: { place_id: rival.place.id } });
    const order = await manual();
    await admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });

    const observer = await firm.staff('observer');
    expect(await observer.get(`/runs/${run_id}`)).toMatchObject({
      company_ids: [firm.company.id],
      place_id: null,
    });
    for (const path of ['/runs', '/runs/export', `/runs/${run_id}/stops`])
      expect(JSON.stringify(await observer.get(path))).not.toContain('Rival');
    for (const filter of [{ q: 'rival' }, { company_ids: rival.company.id }, { q: driver.last_name }])
      expect(await observer.list('runs', filter)).toEqual([]);
    expect((await (await rival.staff('observer')).get(`/runs/${run_id}`)).place_name).toBe('Rival Kitchen');
  });

  test('one search finds each kind of record, whatever the case and accents, within the viewer’s rights', async () => {
    const own = await server.firm({ place: { name: 'Café Núñez' } });
    const person = { last_name: 'Núñez', postal_code: 'NP44 9ZZ' };
    const order = await own.order({
      ...person,
      phone: '07700 900987',
      reference: 'PO-5512',
      address_line_1: '4 Quay Lane',
    });
    await own.driver({ last_name: 'Nunez' });
    await admin.post('/customers', {
      customer: {
        ...person,
        first_name: 'Zoë',
        email: 'zoe@example.com',
        mobile: '+447700900986',
        payment_mode: 'cash',
        company_id: own.company.id,
      },
    });
    const find = (q, viewer = admin) => viewer.get(`/search?q=${encodeURIComponent(q)}`);
    const kinds = async (...query) => (await find(...query)).map(({ resource }) => resource);

    expect(await kinds('NUNEZ')).toEqual(['orders', 'customers', 'users', 'places']);
    expect(await kinds('np449zz')).toEqual(['orders', 'customers']);
    for (const q of ['07700 900987', 'po-5512', order.number.replace('-', '').toLowerCase()])
      expect(await find(q)).toMatchObject([{ id: order.id, title: `${order.number} · Cara Núñez` }]);
    expect(await kinds('%')).toEqual([]);
    expect(await kinds('núñez', await own.staff('controller'))).toEqual(['orders']);
    const [customer] = await admin.list('customers', { company_id: own.company.id });
    expect(
      (await admin.send('POST', '/orders', firm.orderBody({ customer_id: customer.id }))).body.errors,
    ).toHaveProperty('customer_id');
    const stranger = await firm.staff('dispatcher');
    expect(await kinds('núñez', stranger)).toEqual([]);

    const address = `/search/address?city_id=${own.city.id}&number=4&street=quay+lane&postal_code=NP44+9ZZ`;
    expect(await admin.get(address)).toMatchObject({ location: order.location, warnings: [] });
    expect((await stranger.send('GET', address)).status).toBe(404);
  });
});
