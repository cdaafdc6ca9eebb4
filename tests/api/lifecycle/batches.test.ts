import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { StoreDown } from '../../../server/db/faults.ts';
import { inBatches } from '../../../server/modules/platform/work/inBatches.ts';
import { CENTRE, MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('orders sent at once each get their own reply, and a bad one spoils no other', async () => {
  const [shop, depot] = [await server.firm(), await server.firm({ place: { warehouse: true } })];
  await depot.settings({ deadline_minutes: 200 });
  const sent = [
    ...Array.from({ length: 12 }, (_, n) => (n % 2 ? depot : shop).orderBody({ external_id: `A${n}` })),
    shop.orderBody({ external_id: 'twice' }),
    shop.orderBody({ email: null }),
    shop.orderBody({ external_id: 'twice' }),
  ];
  for (const bodies of [sent.slice(0, 8), sent.slice(8)]) {
    const replies = await Promise.all(bodies.map((body) => server.admin.send('POST', '/orders', body)));
    for (const [at, { order }] of bodies.entries()) {
      if (!order.external_id?.startsWith('A')) continue;
      const { external_id, status, deadline_at, job_at } = replies[at].body;
      expect([external_id, status, (Date.parse(deadline_at) - Date.parse(job_at)) / 60_000]).toEqual([
        order.external_id,
        ...(order.place_id === depot.place.id ? ['queued', 200] : ['dispatching', 60]),
      ]);
    }
    const refusals = replies.map(({ status }) => status).filter((status) => status !== 201);
    expect(refusals.sort()).toEqual(bodies.length === 8 ? [] : [409, 422]);
  }
  expect(await server.admin.list('orders', { company_id: shop.company.id })).toHaveLength(7);
});

test('of orders sent at once, a corrected pin mends only its own company’s', async () => {
  const shop = await server.firm();
  const rival = await server.admin.post('/companies', {
    company: { name: 'Rival', city_id: shop.city.id, postal_code: 'NP20 1FX' },
  });
  const [wrong, gate] = [north(900), north(1000)];
  const fields = { address_line_1: '12 Abberley Road', location: wrong };
  const first = await shop.order(fields);
  await server.admin.put(`/orders/${first.id}`, { order: { location: gate } });
  const pickup = { address_line_1: '1 Quay', postal_code: 'NP20 1FX', location: CENTRE };
  const bodies = [
    shop.orderBody({ address_line_1: '3 Other Way', location: wrong }),
    shop.orderBody({ address_line_1: '5 Other Way', location: wrong }),
    { ...shop.orderBody({ ...fields, place_id: null, pickup }), company_id: rival.id },
    shop.orderBody(fields),
  ];
  const orders = await Promise.all(bodies.map((body) => server.admin.post('/orders', body)));
  expect(orders.map(({ location }) => location)).toEqual([wrong, wrong, wrong, gate]);
});

test('positions sent at once move each driver to their own newest', async () => {
  const firm = await server.firm();
  const drivers = [await firm.driver({ at: null }), await firm.driver({ at: null })];
  const ago = (seconds) => new Date(Date.parse(server.now()) - seconds * 1000).toISOString();
  const home = (index) => north(index * 5000, CENTRE);
  const replies = await Promise.all([
    drivers[0].send('POST', `${MOBILE}/positions`, { positions: [{ ...CENTRE, recorded_at: 'noon' }] }),
    ...[30, 10, 20, 10].flatMap((age) =>
      drivers.map((driver, index) => driver.moveTo(north(age, home(index)), ago(age))),
    ),
  ]);
  expect(replies[0].status).toBe(422);
  const { data } = await server.admin.post('/graphql', {
    query: '{ live_drivers { id location { lat lng } } }',
  });
  for (const [index, { id }] of drivers.entries()) {
    expect(data.live_drivers).toContainEqual({ id, location: north(10, home(index)) });
    const { rows } = await sql`select from positions where user_id = ${id}`.execute(server.app.db);
    expect(rows).toHaveLength(3);
  }
});

test('a batch that may have been committed is never run again', async () => {
  const runs = [];
  const add = inBatches(async (items) => {
    runs.push(items);
    throw new StoreDown(new Error('gone'));
  }, 10);
  await Promise.allSettled([1, 2, 3].map((item) => add('lane', item)));
  expect(runs).toEqual([[1], [2, 3]]);
});
