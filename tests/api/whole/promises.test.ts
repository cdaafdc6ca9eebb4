import { existsSync, readFileSync } from 'node:fs';
import { sql } from 'kysely';
import { URI } from 'otpauth';
import { Webhook } from 'standardwebhooks';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { daysFrom } from '../../../domain/booking/repeats.ts';
import { ENTITIES } from '../../../domain/entities/index.ts';
import { bookStandingOrders } from '../../../server/modules/booking/standingOrders/keepBooked.ts';
import { restoreBackup } from '../../../server/modules/office/upkeep/restoreBackup.ts';
import { settingsFor } from '../../../server/modules/platform/settings/settingsFor.ts';
import { readOrder, readStatement, sha256 } from '../../promises/readings.ts';
import {
  emptyTablesIn,
  engineVersion,
  FIXTURE_KEY,
  filesOf,
  releaseNames,
  tablesIn,
} from '../../promises/releases.ts';
import { useEndpoint } from '../../support/endpoint.ts';
import { MOBILE, PASSWORD, signInDriver } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const textOf = (file) => readFileSync(file, 'utf8').trim();

/** An upgrade seals each secret anew under a new data key. A test below opens them. */
const withoutSeals = (row) =>
  row.startsWith('["data",') ? 'the data key' : row.replace(/[\w+/]{12}\.[\w+/]{38,}=*/g, 'sealed');

/** The ledger took these over. `ledgerUpgrade.test.ts` holds it to what they meant. */
const RESTATED = {
  bookings: ['fee', 'fee_order_id'],
  orders: ['later_rates', 'price_for_company', 'price_for_driver'],
};

function withoutRestated({ table, columns, rows }) {
  const isKept = (_, index) => !RESTATED[table]?.includes(columns[index]);
  return {
    table,
    columns: columns.filter(isKept),
    rows: rows.map((row) => JSON.stringify(JSON.parse(row).filter(isKept))),
  };
}

const rowsNow = (db, { table, columns }) =>
  db.transaction().execute(async (inUtc) => {
    await sql`set local timezone = 'UTC'`.execute(inUtc);
    const values = sql.join(columns.map((column) => sql`${sql.id(column)}::text`));
    const { rows } = await sql`select to_json(array[${values}]) as row from ${sql.id(table)}`.execute(inUtc);
    return new Set(rows.map(({ row }) => withoutSeals(JSON.stringify(row))));
  });

describe.each(releaseNames())('the store of release %s', (name) => {
  const files = filesOf(name);
  // The first release left only a store.
  const firm = existsSync(files.firm) ? JSON.parse(textOf(files.firm)) : undefined;
  const lost = {};
  const server = useServer({
    now: firm?.recorded_at,
    fill(store) {
      if (firm) vi.stubEnv('WAYBILL_SECRET_KEY', FIXTURE_KEY).stubEnv('WAYBILL_ALLOW_PRIVATE_WEBHOOKS', '1');
      return restoreBackup(store, files.store);
    },
    // Before the test signs in, which changes some rows.
    async beforeReady({ db }) {
      for (const table of (await tablesIn(files.store)).map(withoutRestated)) {
        const kept = await rowsNow(db, table);
        lost[table.table] = table.rows.filter((row) => !kept.has(withoutSeals(row)));
      }
    },
  });
  afterAll(() => vi.unstubAllEnvs());

  test('every stored record is there, with every value', async () => {
    const tables = await tablesIn(files.store);
    expect(tables.find(({ table }) => table === 'order_events').rows.length).toBeGreaterThan(50);
    for (const { table } of tables) expect(lost[table], table).toEqual([]);
  });

  test('the API reads its records, and takes new ones beside them', async () => {
    for (const entity of ENTITIES) expect(await server.admin.get(`/${entity.name}`)).toBeInstanceOf(Array);
    const [delivered] = await server.admin.list('orders', { status: 'delivery_done' });
    expect(await server.admin.get(`/orders/${delivered.id}/events`)).toContainEqual(
      expect.objectContaining({ order_status: 'delivery_done' }),
    );
    expect((await (await server.firm()).order()).id).toBeGreaterThan(delivered.id);
  });

  test('its embedded store’s folder still opens', () => {
    expect(engineVersion()).toBe(textOf(files.engine));
  });

  if (firm) describe('and its firm', () => testFirm(server, files, firm));
});

function testFirm(server, files, firm) {
  const driver = (id) => signInDriver(() => server.url, { id, email: firm.drivers[id] });
  async function bytesOf(path) {
    const response = await fetch(server.url + path, {
      headers: { authorization: `Bearer ${server.admin.token}` },
    });
    return Buffer.from(await response.arrayBuffer());
  }

  test('has rows in every table', async () => {
    expect(await emptyTablesIn(files.store)).toEqual([]);
  });

  test('its cancelled, split and handed-over orders read as they did', async () => {
    expect(Object.keys(firm.orders)).toEqual(
      expect.arrayContaining(['cancelled', 'split off', 'handed over']),
    );
    for (const [story, order] of Object.entries(firm.orders)) {
      const read = await readOrder(server.admin, order.id);
      // A cancelled order now shows only what it is billed, by lines that follow its old ones.
      const billed = { cancelled: 0, 'cancelled on board': 250 }[story] ?? order.price_for_company;
      expect({ ...read, money: read.money.slice(0, order.money.length) }, story).toEqual({
        ...order,
        price_for_company: billed,
      });
    }
  });

  test('its standing order goes on, with each day booked once', async () => {
    const [{ id }] = await server.admin.list('standing_orders');
    const booked = async () =>
      (await server.admin.list('orders')).filter(({ metadata }) => metadata.standing_order_id === id);
    const before = await booked();
    await bookStandingOrders(server.app);
    const after = await booked();
    expect(before).not.toEqual([]);
    expect(after).toEqual(expect.arrayContaining(before));
    const days = after.map(({ day }) => day).sort();
    expect(days).toEqual(daysFrom(days[0], days.length));
    expect(days.length).toBeGreaterThanOrEqual(8);
  });

  test('its pictures are served', async () => {
    const proofs = firm.proofs.map((id) => `/api/v2/orders/${firm.orders.delivered.id}/proofs/${id}/file`);
    for (const path of [firm.logo_url, ...proofs])
      expect(sha256(await bytesOf(path)), path).toBe(firm.picture_sha256);
  });

  test('its statements print', async () => {
    expect(firm.statements.map(({ party }) => party)).toEqual(['company', 'driver']);
    for (const statement of firm.statements) {
      expect(await readStatement(server.admin, statement.id)).toEqual(statement);
      expect(String(await bytesOf(`/api/v2/statements/${statement.id}?format=pdf`))).toMatch(/^%PDF.*%%EOF/s);
    }
  });

  test('its secrets open with its key', async () => {
    expect((await server.admin.get('/health/secrets')).lost).toEqual([]);
    expect(await settingsFor(server.app)).toMatchObject(firm.settings);
    expect(await (await driver(firm.orders['on its way'].user_id)).get(`${MOBILE}/push_key`)).toEqual(
      firm.push_key,
    );
    expect(await server.as(firm.api_key).get('/orders')).not.toEqual([]);
    const keys = await server.app.db.selectFrom('api_keys').select('maker_id').execute();
    expect(keys).toEqual([{ maker_id: server.admin.id }]);

    server.tick(60);
    const code = URI.parse(firm.two_step.url).generate({ timestamp: Date.parse(server.now()) });
    const user_session = { email: firm.two_step.email, password: PASSWORD };
    await expect(server.anonymous.post('/user_sessions', { user_session })).rejects.toThrow();
    await server.anonymous.post('/user_sessions', { user_session: { ...user_session, code } });

    const { port, heard } = await useEndpoint();
    const path = `/companies/${firm.company_id}`;
    await server.admin.put(path, { company: { middleware_url: `http://127.0.0.1:${port}/hook` } });
    await server.admin.post(`${path}/webhooks/test`);
    await server.admin.put(path, { company: { middleware_url: null } });
    const [{ headers, body }] = heard;
    const sentAt = new Date(headers['webhook-timestamp'] * 1000);
    expect(headers['webhook-signature'].split(' ')).toContain(
      new Webhook(firm.webhook_secret).sign(headers['webhook-id'], sentAt, body),
    );
  });

  test('its live orders are carried on to their ends', async () => {
    const onBoard = firm.orders['cancelled on board'];
    await (await driver(onBoard.user_id)).report(onBoard, { event_type: 'returned' });
    expect(await readOrder(server.admin, onBoard.id)).toMatchObject({
      status: 'order_cancelled',
      live: false,
    });

    for (const story of ['on its way', 'handed over', 'split from', 'split off']) {
      const order = firm.orders[story];
      const carrier = await driver(order.user_id ?? onBoard.user_id);
      if (!order.user_id) await server.admin.put(`/orders/${order.id}`, { order: { user_id: carrier.id } });
      await carrier.carry(order);
      const { price_for_company } = order;
      expect(await readOrder(server.admin, order.id), story).toMatchObject({
        status: 'delivery_done',
        live: false,
        price_for_company,
      });
    }
  });
}
