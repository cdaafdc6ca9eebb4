import { subscribe } from 'node:diagnostics_channel';
import { sql } from 'kysely';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { json } from '../../../server/db/expressions.ts';
import { idsOf } from '../../support/client.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const routes = [];
subscribe('fastify.initialization', ({ fastify }) =>
  fastify.addHook('onRoute', (route) => routes.push(route)),
);
const server = useServer();

const FIXED_SIZE = ['boolean', 'enum', 'literal', 'null', 'transform', 'file'];
const FIXED_FORMATS = ['date', 'uuid', 'safeint'];

/** The paths within `shape` that take input of any size. */
function unbounded(shape, path) {
  const { def } = shape._zod;
  const checks = [def, ...(def.checks ?? []).map((check) => check._zod.def)];
  const has = (...names) => checks.some(({ check }) => names.includes(check));
  const inside = (shapes) =>
    Object.entries(shapes).flatMap(([name, each]) => unbounded(each, `${path}.${name}`));
  const own = (isBounded) => (isBounded || FIXED_FORMATS.includes(def.format) ? [] : [path]);

  if (FIXED_SIZE.includes(def.type) || checks.some(({ params }) => params?.limit)) return [];
  if (def.innerType) return unbounded(def.innerType, path);
  switch (def.type) {
    case 'string':
      return own(has('max_length', 'length_equals'));
    case 'number':
      return own(has('less_than'));
    case 'array':
      return [...own(has('max_length', 'length_equals')), ...inside([def.element])];
    case 'object':
      return [...own(!def.catchall || def.catchall._zod.def.type === 'never'), ...inside(def.shape)];
    case 'record':
      return [...own(def.keyType instanceof z.ZodEnum), ...inside([def.valueType])];
    case 'tuple':
      return [...own(!def.rest), ...inside(def.items)];
    case 'union':
      return inside(def.options);
    case 'pipe':
      // Text that becomes one word of a few, or a flag, is bounded by that.
      return ['enum', 'boolean'].includes(def.out._zod.def.type) ? [] : inside([def.in, def.out]);
    default:
      return [path];
  }
}

describe('the route table', () => {
  test('takes no text, list, number, record or free JSON without a bound', () => {
    const found = routes.flatMap(({ method, url, schema = {} }) =>
      ['params', 'querystring', 'body'].flatMap((part) =>
        schema[part] instanceof z.ZodType && method !== 'HEAD'
          ? unbounded(schema[part], `${method} ${url} ${part}`)
          : [],
      ),
    );
    expect(found).toEqual([]);
    expect(routes.length).toBeGreaterThan(300);
  });

  test('would be found out if it did', () => {
    const loose = {
      text: z.string().optional(),
      list: z.array(z.boolean()),
      inner: z.array(z.object({ text: z.string() })).max(1),
      record: z.record(z.string().max(1), z.boolean()),
      free: z.unknown(),
      extra: z.looseObject({}),
    };
    expect(unbounded(z.object(loose), '')).toEqual([
      '.text',
      '.list',
      '.inner.0.text',
      '.record',
      '.free',
      '.extra',
    ]);
  });

  test('takes only a small body on each route that needs no sign-in', async () => {
    const open = routes.filter(
      ({ method, config }) =>
        config?.access === 'public' && !config.knowsItsCallers && /POST|PUT|PATCH|DELETE/.test(method),
    );
    const body = JSON.stringify(Array(1_000_000).fill(0));
    for (const { method, url } of open) {
      const reply = await server.anonymous.send(method, url.replace(/:\w+/g, '1'), body);
      expect([reply.status, reply.body.message], url).toEqual([413, expect.stringContaining('64 KB')]);
    }
    expect(open.length).toBeGreaterThan(10);
  });
});

const metadataOf = (bytes) => ({ x: 'x'.repeat(bytes - '{"x":""}'.length) });

describe('an order', () => {
  test('holds 16 KB of metadata and no more, whichever way it comes in', async () => {
    const firm = await server.firm();
    const { id } = await firm.order({ metadata: metadataOf(16_384) });
    for (const metadata of [metadataOf(16_385), metadataOf(2_000_000), { x: 'é'.repeat(9000) }]) {
      const { company_id, order } = firm.orderBody({ metadata });
      const replies = [
        await server.admin.send('POST', '/orders', { company_id, order }),
        await server.admin.send('PUT', `/orders/${id}`, { order: { metadata } }),
        await server.admin.send('POST', '/bookings', {
          booking: { place_id: order.place_id, drops: [order] },
        }),
      ];
      for (const { status, body } of replies)
        expect([status, Object.values(body.errors)]).toEqual([422, ['At most 16 KB']]);
      const { results } = await server.admin.post('/orders/any/batch_create', { orders: [order] });
      expect(results[0].errors).toEqual({ metadata: 'At most 16 KB' });
    }
  });

  test.each([
    [{ items: Array(600).fill({ name: 'x'.repeat(255) }) }, { items: 'At most 128 KB' }],
    [{ items: Array(100_000).fill(0) }, { items: 'At most 1000 entries' }],
    [{ metadata: { x: Array(900_000).fill(0) } }, { metadata: 'A request holds at most 150000 values' }],
  ])('is refused with the limit that it passed, case %#', async (fields, errors) => {
    const { body } = await server.admin.send('POST', '/orders', (await server.firm()).orderBody(fields));
    expect(body.errors).toEqual(errors);
  });

  test('shares 5,000 parcels with the rest of its booking', async () => {
    const firm = await server.firm();
    const drops = Array(11).fill(firm.orderBody({ parcels: 500 }).order);
    const { body } = await server.admin.send('POST', '/bookings', {
      booking: { place_id: firm.place.id, drops },
    });
    expect(body.errors).toEqual({ drops: 'At most 5000 parcels in all' });
  });

  test('brings its metadata to the subscribers who ask for it', async () => {
    const firm = await server.firm();
    const feed = await server.subscribe(
      server.admin.token,
      'subscription { orders_changed { id metadata } }',
    );
    const { id } = await firm.order({ metadata: { gift: true } });
    await vi.waitFor(() =>
      expect(feed.messages.flatMap(({ orders_changed }) => orders_changed)).toContainEqual({
        id,
        metadata: { gift: true },
      }),
    );
  });

  test('stored past the limits still opens, lists, exports, prints and can be corrected', async () => {
    const firm = await server.firm();
    const { id } = await firm.order({ assign_policy: 'manual' });
    const old = {
      metadata: metadataOf(2_000_000),
      items: Array(1000).fill({ name: 'x'.repeat(255), quantity: 1 }),
    };
    await server.app.db
      .updateTable('orders')
      .set({ ...old, items: json(old.items) })
      .where('id', '=', id)
      .execute();

    expect(await server.admin.put(`/orders/${id}`, { order: { note: 'Ring' } })).toMatchObject({
      ...old,
      note: 'Ring',
    });
    expect(await server.admin.list('orders', { company_id: firm.company.id })).toMatchObject([old]);
    expect(await server.admin.get(`/orders/export?filter={"id":${id}}`)).toContain('Ring');
    expect(await server.admin.post('/orders/labels', { order_ids: [id] })).toMatch(/^%PDF/);
  });
});

describe('a list', () => {
  async function customers(count) {
    const { company, city } = await server.firm();
    const { rows } =
      await sql`insert into customers (company_id, city_id, first_name, last_name, email, mobile, postal_code, payment_mode)
      select ${company.id}, ${city.id}, 'Cara', n, n || '@example.com', n, 'NP20', 'cash'
      from generate_series(1, ${count}::int) as n returning id`.execute(server.app.db);
    return { ids: idsOf(rows), path: `/customers?filter={"company_id":${company.id}}` };
  }

  test('gives its first 1,000 unless asked for more, and all that a filter by id names', async () => {
    const { ids, path } = await customers(1300);
    const first = await server.admin.send('GET', path);
    expect(idsOf(first.body)).toEqual(ids.slice(0, 1000));
    expect(first.headers.get('content-range')).toBe('customers 0-999/1300');

    expect(idsOf(await server.admin.list('customers', { id: ids }))).toEqual(ids);
    expect(idsOf(await server.admin.get(`${path}&page=1&per_page=99999`))).toEqual(ids);
    const rest = await server.admin.send('GET', `${path}&sort=["id","DESC"]&range=[100,999999999]`);
    expect(idsOf(rest.body)).toEqual(ids.toReversed().slice(100));
    expect(rest.headers.get('content-range')).toBe('customers 100-1299/1300');
  });

  test('over GraphQL is refused once it passes its size, and served with fewer fields', async () => {
    const firm = await server.firm();
    const { id } = await firm.order();
    await server.app.db
      .updateTable('orders')
      .set({ metadata: metadataOf(2_000_000) })
      .where('id', '=', id)
      .execute();
    const ask = (fields) => server.admin.post('/graphql', { query: `{ live_orders { ${fields} } }` });

    const copies = [...'abcdefghi'].map((alias) => `${alias}: metadata`).join(' ');
    expect((await ask(copies)).errors[0].message).toContain('16 MB');
    expect((await ask('id ... on Order { number }')).data.live_orders).toContainEqual({
      id,
      number: expect.any(String),
    });
  });
});

test('labels are refused past 1,000 orders or 2,000 parcels', async () => {
  const firm = await server.firm();
  const print = async (order_ids) => (await server.admin.send('POST', '/orders/labels', { order_ids })).body;
  const orders = await Promise.all([1, 2, 3, 4, 5].map(() => firm.order({ parcels: 401 })));
  expect((await print(idsOf(orders))).message).toContain('at most 2000 parcels');
  expect((await print(Array(1001).fill(1))).errors).toEqual({ order_ids: 'At most 1000 entries' });
});

test('a long backlog of positions is kept whole, in whatever order it is sent', async () => {
  const driver = await (await server.firm()).driver({ at: null });
  const positions = Array.from({ length: 4500 }, (_, n) => ({
    ...north(n / 10),
    recorded_at: new Date(Date.parse(server.now()) - n * 1000),
  }));
  await driver.post(`${MOBILE}/positions`, { positions });
  const trail = await server.admin.get(`/users/${driver.id}/positions?day=${server.now().slice(0, 10)}`);
  expect([trail.length, trail.at(-1).recorded_at]).toEqual([4500, server.now()]);
});

test('a long week of like open shifts is copied once, in steps', async () => {
  const { city } = await server.firm();
  const shift = { starts_at: '2027-02-01T09:00Z', ends_at: '2027-02-01T17:00Z' };
  for (let count = 0; count < 45; count++) await server.admin.post('/shifts', { shift });
  const copy = () =>
    server.admin.post('/shifts/any/copy_week', { city_id: city.id, from: '2027-02-01', to: '2027-02-08' });
  expect([await copy(), await copy()]).toEqual([
    { created: 45, skipped: 0 },
    { created: 0, skipped: 45 },
  ]);
});

test('a search is refused past 20 words', async () => {
  const { body } = await server.admin.send('GET', `/search?q=${[...'abcdefghijklmnopqrstu'].join('+')}`);
  expect(body.errors).toEqual({ q: 'At most 20 words' });
});
