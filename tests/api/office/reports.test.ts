import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { sql } from 'kysely';
import { readSheet } from 'read-excel-file/node';
import { describe, expect, onTestFinished, test } from 'vitest';
import { range } from '../../../domain/collections/lists.ts';
import { metricValue } from '../../../domain/reports/metrics.ts';
import { addDays, localDay } from '../../../domain/time/localTime.ts';
import { rollUp } from '../../../server/modules/office/reports/rollUp.ts';
import { MOBILE, north, STEPS } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { useServer } from '../../support/server.ts';

// The clocks go forward at 01:00 on the 28th.
const server = useServer({ now: '2027-03-27T09:00:00.000Z' });
const query = (values) => new URLSearchParams(values);
const today = () => localDay(server.now(), 'Europe/London');
const filterOf = ({ city }, more) => ({ city_id: city.id, from: '2027-03-20', to: '2027-04-20', ...more });
const report = (name, filter, client = server.admin) => client.get(`/reports/${name}?${query(filter)}`);
const behind = async (figure, client = server.admin) =>
  (await client.list('orders', { behind: figure })).map(({ id }) => id);
const step = async (driver, order, order_status, more) =>
  expect((await driver.report(order, { order_status, ...more })).status).toBeLessThan(300);
const bytesOf = async (path) =>
  Buffer.from(
    await (
      await fetch(`${server.url}/api/v2${path}`, {
        headers: { authorization: `Token token=${server.admin.token}` },
      })
    ).arrayBuffer(),
  );
const sheetAt = async (path, client = server.admin) =>
  parse(await client.get(path), { columns: true, bom: true });
const rate = (order, stars) =>
  server.anonymous.put(
    `/track/${order.company_id}/${order.external_id}/rating${new URL(order.tracking_url).search}`,
    { stars },
  );

describe('the dashboard', () => {
  test('measures a slow pickup, a failed attempt and a rating, and opens the orders behind each', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const quick = await firm.orderAt('delivery_done', driver);
    const slow = await firm.orderAt('pickup_arrived', driver, { deadline_at: '2027-03-27T09:20Z' });
    await server.pass(1800);
    for (const status of STEPS.slice(3, 6)) await step(driver, slow, status);
    const reason = await server.admin.post('/order_resolutions', {
      order_resolution: { reason: 'Nobody home', type: 'fail' },
    });
    await step(driver, slow, 'on_hold', { order_resolution_id: reason.id });
    for (const status of STEPS.slice(4)) await step(driver, slow, status);
    await rate(slow, 2);
    await server.pass(1800);

    const filter = filterOf(firm);
    const { total, sites, reasons } = await report('overview', filter);
    const names = [
      'delivered',
      'on_time',
      'waiting',
      'first_attempt',
      'door_median',
      'door_p90',
      'rating',
      'charges',
    ];
    expect(names.map((name) => metricValue(name, total))).toEqual([
      2,
      0.5,
      900,
      0.5,
      0,
      1800,
      2,
      2 * quick.price_for_company,
    ]);
    expect(sites).toMatchObject([{ name: firm.place.name, sums: { late: 1, etas: 2 } }]);
    expect(reasons).toEqual([{ key: 'Nobody home', sums: { failures: 1 } }]);
    expect(
      await behind({ ...filter, measure: 'late', dimension: 'site', key: String(firm.place.id) }),
    ).toEqual([slow.id]);
    expect(await behind({ ...filter, measure: 'failures', dimension: 'reason', key: 'Nobody home' })).toEqual(
      [slow.id],
    );
    expect(
      await behind({ ...filter, measure: 'delivered', dimension: 'driver', key: String(driver.id) }),
    ).toEqual([quick.id, slow.id]);

    const [{ sums }] = (await report('drivers', filter)).drivers;
    expect(['drops_an_hour', 'busy_share'].map((name) => metricValue(name, sums))).toEqual([2, 0.5]);
    expect((await report('today', { city_id: firm.city.id })).hours[9]).toMatchObject({
      sums: { orders: 2 },
      clocked_in: 1,
      usual: null,
    });
  });

  test('holds a route to its plan', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const near = await firm.orderAt('order_arrived', driver);
    const far = await firm.orderAt('order_arrived', driver, { location: north(3000) });
    for (const order of [near, far])
      for (const status of STEPS.slice(1, 4)) await step(driver, order, status);
    for (const order of [far, near]) {
      await server.pass(900);
      for (const status of STEPS.slice(4)) await step(driver, order, status);
    }
    await server.pass();
    const { total } = await report('routes', filterOf(firm));
    expect(total).toMatchObject({
      routes: 1,
      route_drops: 2,
      drops_in_order: 0,
      actual_seconds: 1800,
      planned_metres: 4500,
      actual_metres: 7500,
    });
    expect(await behind({ ...filterOf(firm), measure: 'routes' })).toEqual([near.id, far.id]);
  });

  test('shows a merchant only its own orders and no pay, and refuses a bad period', async () => {
    const firm = await server.firm();
    const rival = await server.firm({ company: { city_id: firm.city.id } });
    const own = await firm.order({ assign_policy: 'manual' });
    await rival.order({ assign_policy: 'manual' });
    await server.pass();
    const observer = await firm.staff('observer');
    const { total } = await report('overview', filterOf(firm), observer);
    expect([total.orders, total.pay]).toEqual([1, undefined]);
    expect(
      (await report('summary', filterOf(firm, { company_id: rival.company.id }), observer)).total.orders,
    ).toBeUndefined();
    expect(await behind({ ...filterOf(firm), measure: 'orders' }, observer)).toEqual([own.id]);
    await expect(behind({ ...filterOf(firm), measure: 'pay' }, observer)).rejects.toThrow('403');
    await expect(report('overview', filterOf(rival), observer)).rejects.toThrow('404');
    await expect(report('overview', filterOf(firm, { to: '2030-01-01' }))).rejects.toThrow(
      'at most 400 days',
    );
  });
});

describe('statements', () => {
  const terms = (party, { id }, more) => ({ party, party_id: id, from: today(), to: today(), ...more });
  const issue = (statement) => server.admin.post('/statements', { statement });

  test('bill each order once, less its cash, and carry a correction to the next', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const paid = await firm.orderAt('delivery_arrived', driver, { cash_due: 500, reference: '=PO1' });
    await driver.prove(paid, 'delivery', { kind: 'collect_money', amount: '500' });
    await step(driver, paid, 'delivery_done');
    const open = await firm.orderAt('delivery_arrived', driver);
    const dropped = await firm.order({ assign_policy: 'manual' });
    await server.admin.post(`${MOBILE}/orders/${dropped.id}/events`, {
      event: { order_status: 'order_cancelled' },
    });

    const wanted = terms('company', firm.company, { tax_percent: 17.5 });
    const price = paid.price_for_company;
    const tax = Math.round(price * 0.175);
    expect(await server.admin.get(`/statements/preview?${query(wanted)}`)).toMatchObject({
      unfinished: 1,
      order_count: 1,
    });
    await expect(issue({ ...wanted, due: 1 })).rejects.toThrow('statement_changed');
    await firm.settings({ statement_letterhead: 'Swift Couriers\nVAT 123' });
    const twice = await Promise.allSettled([issue(wanted), issue(wanted)]);
    const [first, ...others] = twice.flatMap(({ value }) => value ?? []);
    expect([first, others]).toMatchObject([
      { number: 'C-000001', net: price, tax, cash: 500, due: price + tax - 500 },
      [],
    ]);
    const frozen = await server.admin.get(`/statements/${first.id}`);
    expect(frozen.letterhead).toBe('Swift Couriers\nVAT 123');
    await firm.settings({ statement_letterhead: 'Swifter Couriers' });

    await server.admin.put(`/orders/${paid.id}`, { order: { price_for_company: price - 200 } });
    await step(driver, open, 'delivery_done');
    await server.pass();
    const later = addDays(today(), 1);
    const second = await issue(terms('company', firm.company, { from: later, to: later }));
    expect(second).toMatchObject({
      number: 'C-000002',
      net: open.price_for_company - 200,
      cash: 0,
      tax_percent: 17.5,
    });
    const { lines } = await server.admin.get(`/statements/${second.id}`);
    expect(lines.filter((line) => line.is_correction)).toMatchObject([{ order_id: paid.id, amount: -200 }]);
    expect(await server.admin.get(`/statements/${first.id}`)).toEqual(frozen);
    await expect(issue(terms('company', firm.company, { to: later }))).rejects.toThrow('statement_empty');

    const rows = parse(await server.admin.get(`/statements/${first.id}?format=csv`), {
      columns: true,
      bom: true,
    });
    expect(rows.reduce((sum, row) => sum + Math.round(100 * (row.Amount - row['Cash collected'])), 0)).toBe(
      first.due,
    );
    expect(rows[0].Reference).toBe("'=PO1");
    expect(String(await bytesOf(`/statements/${first.id}?format=pdf`))).toMatch(/^%PDF/);

    const pay = await issue(terms('driver', driver));
    const observer = await firm.staff('observer');
    expect((await observer.get('/statements')).map(({ id }) => id)).toEqual([second.id, first.id]);
    expect((await observer.send('GET', `/statements/${pay.id}`)).status).toBe(404);
    expect(await sheetAt('/statements/export', observer)).toMatchObject([
      { Statement: 'C-000002' },
      { Statement: 'C-000001', Issued: today(), 'Total due (GBP)': String(first.due / 100) },
    ]);
    expect(await sheetAt(`/cash_up/export?city_id=${firm.city.id}`)).toMatchObject([
      { 'Collected (GBP)': '5' },
    ]);
    const table = (name, client) => sheetAt(`/reports/${name}/export?${query(filterOf(firm))}`, client);
    const sums = {
      Orders: '3',
      'On time (%)': '100',
      'Charges (GBP)': String((first.net + second.net) / 100),
    };
    expect(await table('sites', observer)).toMatchObject([{ Site: firm.place.name, ...sums }]);
    expect(await table('days')).toMatchObject([{ Day: today(), ...sums }]);
    expect(await table('drivers')).toMatchObject([{ Delivered: '2', 'Pay (GBP)': String(pay.due / 100) }]);
    await expect(table('drivers', observer)).rejects.toThrow('403');
    expect(pay).toMatchObject({
      number: 'D-000001',
      cash: 500,
      due: paid.price_for_driver + open.price_for_driver,
    });
  });

  test('pay seven hours for a night from 22:00 to 06:00 on which the clocks go forward', async () => {
    const driver = await (await server.firm()).driver({
      clockedIn: false,
      pay_basis: 'hour',
      pay_rate: 1200,
    });
    await server.pass((Date.parse('2027-03-27T22:00Z') - Date.parse(server.now())) / 1000);
    await driver.post(`${MOBILE}/clock_in`);
    await server.pass(3600);
    const first = await issue(terms('driver', driver));
    await server.pass(6 * 3600);
    const second = await issue(terms('driver', driver));
    expect([first, second].map(({ clocked_seconds, due }) => [clocked_seconds / 3600, due])).toEqual([
      [1, 1200],
      [6, 7200],
    ]);
  });
});

test('rollups equal a plain recount, across late events, reopened orders and a clock change', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  await firm.settings({ max_orders_per_driver: 10 });
  const times = [
    '2027-03-27T23:30Z',
    '2027-03-28T00:30Z',
    '2027-03-28T01:30Z',
    '2027-03-28T04:50Z',
    '2027-03-28T23:30Z',
  ];
  const orders = [];
  for (const job_at of times) orders.push(await firm.orderAt('pickup_arrived', driver, { job_at }));
  const office = (order, order_status) =>
    server.admin.send('POST', `${MOBILE}/orders/${order.id}/events`, { event: { order_status } });
  const carry = async (order, statuses, more) => {
    await server.admin.send('PUT', `/orders/${order.id}`, { order: { user_id: driver.id } });
    for (const order_status of statuses) await driver.report(order, { order_status, ...more });
  };
  const actions = {
    deliver: (order) => carry(order, STEPS),
    deliverOffline: (order) => carry(order, STEPS, { offline: true, occurred_at: '2027-03-28T00:59Z' }),
    fail: (order) => carry(order, [...STEPS.slice(0, 6), 'on_hold']),
    reopen: (order) => office(order, 'open'),
    cancel: (order) => office(order, 'order_cancelled'),
    rate: (order, number) => rate(order, 1 + number).catch(() => {}),
    reprice: (order, number) =>
      server.admin.send('PUT', `/orders/${order.id}`, { order: { price_for_company: 700 + number } }),
    move: (order, number) =>
      server.admin.send('PUT', `/orders/${order.id}`, {
        order: { job_at: times[number], deadline_at: '2027-03-29T12:00Z' },
      }),
    wait: () => server.pass(600),
  };
  const recount = sql`
    select to_char(job_at at time zone 'Europe/London', 'YYYY-MM-DD') as key, count(*) as orders, count(done_at) as delivered,
      count(*) filter (where ended_at is not null and done_at is null) as cancelled,
      count(*) filter (where done_at >= deadline_at + interval '1 minute') as late,
      coalesce(sum(price_for_company) filter (where ended_at is not null), 0) as charges,
      coalesce(sum((select stars from ratings where order_id = orders.id)), 0) as stars,
      sum((select count(*) from order_events where order_id = orders.id and event_type = 'attempt_failed')) as failures
    from orders join jobs on order_id = orders.id and main and kind = 'delivery' where city_id = ${firm.city.id} group by 1 order by 1`;
  // An order that went out and was then moved counts on both days, so its failures are recounted as a total.
  const ofAnyDay = (rows) => rows.reduce((total, { failures }) => total + failures, 0);
  const onItsDay = ({ orders: _orders, failures: _failures, ...figures }) => figures;
  const cells = sql`select * from rollups where city_id = ${firm.city.id}
    and (orders, delivered, ratings, failures, pay, offers) <> (0, 0, 0, 0, 0, 0) order by 1, 2, 3, 4, 5, 6`;
  const seen = new Set();

  const change = fc.tuple(fc.constantFrom(...Object.keys(actions)), fc.constantFrom(...orders), fc.nat(4));
  const holds = fc.asyncProperty(fc.array(change, { minLength: 3, maxLength: 5 }), async (changes) => {
    // Counting goes on meanwhile, twice at once, as on two servers.
    for (const [action, order, number] of changes)
      await Promise.all([actions[action](order, number), rollUp(server.app), rollUp(server.app)]);
    await rollUp(server.app);
    const { days } = await report('overview', filterOf(firm));
    const { rows } = await recount.execute(server.app.db);
    const counted = days.map(({ key, sums }) => ({ key, ...sums }));
    const { rows: past } =
      await sql`select distinct id, times ->> 'day' as key from orders, jsonb_array_elements(past_times) as times
      where city_id = ${firm.city.id} and times ->> 'day' <> day::text`.execute(server.app.db);
    for (const row of rows) {
      const day = counted.find(({ key }) => key === row.key);
      expect(day).toMatchObject(onItsDay(row));
      expect(day.orders - row.orders).toBeOneOf(range(0, past.filter(({ key }) => key === row.key).length));
    }
    expect(ofAnyDay(counted)).toBe(ofAnyDay(rows));
    for (const row of rows) for (const [name, value] of Object.entries(row)) if (value) seen.add(name);
  });
  await fc.assert(holds, {
    seed: 8,
    numRuns: 9,
    endOnFailure: true,
    examples: [
      [
        [
          ['cancel', orders[0], 0],
          ['deliver', orders[1], 0],
        ],
      ],
    ],
  });
  expect([...seen]).toEqual(expect.arrayContaining(['delivered', 'cancelled', 'late', 'failures']));

  // Every other measure and dimension is held to a count from nothing.
  const kept = (await cells.execute(server.app.db)).rows;
  for (const table of ['rollups', 'order_facts']) await server.app.db.deleteFrom(table).execute();
  await sql`insert into report_queue (order_id) select id from orders`.execute(server.app.db);
  await rollUp(server.app);
  expect((await cells.execute(server.app.db)).rows).toEqual(kept);
});

test('a company’s pre-orders export as CSV and XLSX, with accents whole and codes as text', async () => {
  const firm = await server.firm({ place: { warehouse: true } });
  const order = await firm.order({
    first_name: 'Zoë <&>',
    last_name: '=1+1',
    phone: '07700 900123',
    postal_code: '01067',
  });
  await firm.order({ assign_policy: 'manual' });
  const path = `/companies/${firm.company.id}/export?type=pre_orders`;
  const rows = parse(await server.admin.get(path), { bom: true }).slice(1);
  expect(rows).toEqual([
    expect.arrayContaining([order.number, 'Zoë <&>', "'=1+1", "'+447700900123", "'01067"]),
  ]);
  const [, ...cells] = await readSheet(await bytesOf(`${path}&format=xlsx&day=${today()}`));
  expect(cells).toEqual([
    expect.arrayContaining([
      'Zoë <&>',
      '=1+1',
      '+447700900123',
      '01067',
      order.price_for_company / 100,
      expect.any(Date),
    ]),
  ]);
});

test('a daily summary goes once, to those who chose it, and the usual count follows the weekday', async () => {
  const firm = await server.firm();
  const { received } = await useMailbox({ put: (...call) => server.admin.put(...call) });
  const { id: user_id } = await firm.driver();
  const observer = await firm.staff('observer');
  await observer.put('/reports/daily_summary', { wanted: true });
  await firm.order({ assign_policy: 'manual', job_at: '2027-03-28T12:10' });
  await server.pass(26 * 3600);
  await server.pass(600);
  const summaries = received.filter(({ to }) => to[0] === observer.email);
  expect(summaries.map(({ text }) => text)).toEqual([expect.stringContaining('Orders: 1')]);

  await server.admin.post('/shifts', {
    shift: { user_id, starts_at: '2027-04-04T12:00', ends_at: '2027-04-04T13:00' },
  });
  const sunday = (await report('demand', { city_id: firm.city.id, day: '2027-04-01' }))[6];
  expect(sunday.hours.slice(12, 14)).toMatchObject([
    { usual: 1, rostered: 1 },
    { usual: 0, rostered: 0 },
  ]);
});

test('a Superset token is limited to the viewer’s companies, and to none without any', async () => {
  const superset = createServer(async (request, response) => {
    const { url, headers } = request;
    const body = request.method === 'POST' && (await json(request));
    const isKnown =
      headers.authorization === 'Bearer in' &&
      headers['x-csrftoken'] === 'csrf' &&
      headers.cookie === 'session=s' &&
      headers.referer?.startsWith(`http://${headers.host}/`);
    const isWhole =
      body.user?.username && body.resources?.[0].type === 'dashboard' && Array.isArray(body.rls);
    const answer = {
      '/api/v1/security/login': body.username === 'waybill' &&
        body.password === 'hush' &&
        body.provider === 'db' && { access_token: 'in' },
      '/api/v1/security/csrf_token/': headers.authorization === 'Bearer in' && { result: 'csrf' },
      '/api/v1/security/guest_token/': isKnown &&
        isWhole && { token: JSON.stringify([body.resources[0].id, body.rls]) },
    }[url];
    response
      .writeHead(answer ? 200 : 401, { 'set-cookie': 'session=s; HttpOnly' })
      .end(JSON.stringify(answer));
  }).listen(0, '127.0.0.1');
  await once(superset, 'listening');
  onTestFinished(() => superset.close().closeAllConnections());
  const firm = await server.firm();
  const observer = await firm.staff('observer');
  const tokenOf = async (client) => JSON.parse((await client.get('/api/superset/jwt')).token);
  await expect(tokenOf(observer)).rejects.toThrow('integration_off');

  const superset_url = `http://127.0.0.1:${superset.address().port}/`;
  await server.admin.put('/object_settings', {
    object_settings: {
      superset_url,
      superset_user: 'waybill',
      superset_password: 'hush',
      superset_dashboard: 'uuid',
    },
  });
  expect(await tokenOf(observer)).toEqual(['uuid', [{ clause: `company_id IN (${firm.company.id})` }]]);
  await server.app.db.deleteFrom('user_permissions').where('user_id', '=', observer.id).execute();
  expect(await tokenOf(observer)).toEqual(['uuid', [{ clause: '1 = 0' }]]);
  expect(JSON.stringify(await server.admin.get('/object_settings'))).not.toContain('hush');

  const total = async (view, what) =>
    (
      await sql
        .raw(`select ${what} as total from reports.${view} where company_id > 0`)
        .execute(server.app.db)
    ).rows[0].total;
  expect(await total('site_days', 'sum(orders)')).toBe(await total('orders', 'count(*)'));
});
