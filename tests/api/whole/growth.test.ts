import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { isTodays } from '../../../domain/dispatch/today.ts';
import { idsOf } from '../../support/client.ts';
import { bookAhead, bookingOf, bookMany, catchUp, dailyWork, workToday } from '../../support/growth.ts';
import { useServer } from '../../support/server.ts';
import { usualKind } from '../../support/stores.ts';

const server = useServer();
const inHours = (hours) => new Date(Date.parse(server.now()) + hours * 3_600_000).toISOString();

/** By table, the rows and index entries that `step` reads. The embedded store has one backend, so it counts them all. */
async function rowsRead(step) {
  async function soFar() {
    await sql`select pg_stat_force_next_flush()`.execute(server.app.db);
    const { rows } = await sql`select relname, seq_tup_read
      + (select coalesce(sum(idx_tup_read), 0) from pg_stat_user_indexes where relid = own.relid) as count
      from pg_stat_user_tables as own order by relname`.execute(server.app.db);
    return rows;
  }
  const before = await soFar();
  await step();
  return (await soFar()).map(({ relname, count }, at) => [relname, count - before[at].count]);
}

test.runIf(usualKind() === 'embedded')(
  'no screen of the day and no duty reads the orders that are booked ahead or done',
  { timeout: 300_000 },
  async () => {
    const { app, admin } = server;
    const firm = await server.firm();
    await bookAhead(admin, firm, server.now(), 1500);
    await admin.put('/orders/any/batch_complete', {
      orders: await bookMany(admin, firm, 1500, () => ({ assign_policy: 'manual' })),
    });
    await server.pass(14.5 * 3600);
    const [driver] = await workToday(server.admin, await server.firm(), 12, 2);
    await catchUp(app);
    await sql`vacuum`.execute(app.db);

    const heavy = [];
    let total = 0;
    for (const [name, step] of Object.entries(dailyWork({ app, admin: server.admin, driver }))) {
      // A prepared statement is planned for any values from its sixth run on.
      for (let run = 0; run < 6; run++) await step();
      for (const [table, count] of await rowsRead(step)) {
        total += count;
        // Dispatch finds the middle of a city's work in its last 1,000 jobs.
        if (count > (name === 'duty: dispatch' ? 1400 : 700)) heavy.push({ name, table, count });
      }
    }
    expect([heavy, total > 100]).toEqual([[], true]);
  },
);

test('today’s board has the day’s orders, with those overdue or in hand, and a later day can be asked for', async () => {
  server.tick((34 - new Date(server.now()).getUTCHours()) * 3600);
  server.admin = await server.signIn(server.admin.email);
  const { admin } = server;
  // There it is now after 23:00.
  const [firm, far] = [await server.firm(), await server.firm({ city: { time_zone: 'Pacific/Auckland' } })];
  const at = (hours, more, where = firm) =>
    where.order({ assign_policy: 'manual', job_at: inHours(hours), ...more });
  const inHand = await at(72);
  await admin.put(`/orders/${inHand.id}`, { order: { user_id: (await firm.driver()).id } });
  const todays = [
    inHand,
    await at(-48),
    await at(13),
    await at(24, { ready_at: inHours(1) }),
    await at(1.5, {}, far),
  ];
  const later = [
    await at(14.5),
    await at(24, { assign_policy: 'queued' }),
    await at(3, {}, far),
    await at(900),
  ];

  const ours = (orders) =>
    idsOf(orders)
      .filter((id) => id >= inHand.id)
      .sort((a, b) => a - b);
  expect(ours(await admin.get('/board/orders'))).toEqual(idsOf(todays));
  expect(ours((await admin.post('/graphql', { query: '{ live_orders { id } }' })).data.live_orders)).toEqual(
    idsOf(todays),
  );
  expect(
    ours(await admin.list('orders', { today: true, company_id: [firm.company.id, far.company.id] })),
  ).toEqual(idsOf(todays));
  const all = await admin.list('orders', { id: idsOf([...todays, ...later]) });
  expect(ours(all.filter((order) => isTodays(order, server.now())))).toEqual(idsOf(todays));
  expect(ours(await admin.get(`/board/orders?day=${later[3].day}`))).toEqual([later[3].id]);
  expect((await admin.send('GET', '/board/orders?day=2027-02-30')).status).toBe(422);
});

test('a booking of 100 drops is assigned in its sequence, and its fee outlasts a batch that cancels most of it', async () => {
  const { admin } = server;
  const firm = await server.firm();
  const card = { name: 'Card', city_id: firm.city.id, delivery_fee: 500, extra_drop_fee: 200 };
  await admin.post('/rate_cards', { rate_card: card });
  const driver = await firm.driver();
  const { orders } = await admin.post('/bookings', bookingOf(firm, 100, { in_sequence: true }));
  const ids = idsOf(orders);
  await admin.post('/board/assign', {
    orders: ids.map((id) => ({ id, user_id: null })),
    driver_id: driver.id,
    force: true,
  });
  const route = async () =>
    (await admin.get(`/board/routes?driver_ids=${driver.id}`))[0].stops.map(({ order_id }) => order_id);
  expect(await route()).toEqual([...ids, ...ids]);

  await admin.put('/orders/any/batch_cancel', { orders: ids.slice(0, -1) });
  const last = await admin.get(`/orders/${ids.at(-1)}`);
  expect(await route()).toEqual([last.id, last.id]);
  expect(last.price_for_company).toBeGreaterThan(orders.at(-1).price_for_company);
  expect(await admin.get(`/runs/${last.run_id}`)).toMatchObject({ stop_count: 2 });
});

test('old rows expire, however many, and newer ones stay', async () => {
  const { db } = server.app;
  const driver = await (await server.firm()).driver();
  await sql`insert into positions (user_id, recorded_at, lat, lng)
    select ${driver.id}, ${inHours(-24 * 400)}::timestamptz - n * interval '1 second', 0, 0 from generate_series(1, 4500) as n`.execute(
    db,
  );
  await server.pass();
  expect(
    await db.selectFrom('positions').select('recorded_at').where('user_id', '=', driver.id).execute(),
  ).toEqual([{ recorded_at: server.now() }]);
});
