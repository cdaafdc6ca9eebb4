import { randomUUID } from 'node:crypto';
import { scatter } from '../support/bigCity.ts';
import { generatorShare, onStage } from './stage.ts';

const CLIENTS = 16;
const PARTS = ['jobs', 'parcels', 'money_lines', 'order_events'];

async function rateOf(clients, seconds, one) {
  const began = performance.now();
  let count = 0;
  const keepOn = async () => {
    for (; performance.now() < began + seconds * 1000; count++) await one();
  };
  await Promise.all(Array.from({ length: clients }, keepOn));
  return Math.round((1000 * count) / (performance.now() - began));
}

function insertion(table, rows) {
  const columns = Object.keys(rows[0]);
  const tuples = rows.map((_, row) => `(${columns.map((_, at) => `$${row * columns.length + at + 1}`)})`);
  const text = `insert into ${table} (${columns.map((name) => `"${name}"`)}) values ${tuples} returning id`;
  return [text, rows.flatMap(Object.values)];
}

/** Inserts the rows that the server made for one order again, in one transaction, a statement to a table. */
async function bareInserts(pool, orderId) {
  const asText = { getTypeParser: () => String };
  const read = async (table, key) => {
    const { rows } = await pool.query({
      text: `select * from ${table} where ${key} = ${orderId}`,
      types: asText,
    });
    return rows.map(({ id: _, ...row }) => row);
  };
  const [order] = await read('orders', 'id');
  const parts = await Promise.all(PARTS.map((table) => read(table, 'order_id')));
  return async () => {
    const client = await pool.connect();
    const number = randomUUID();
    await client.query('begin');
    const { rows } = await client.query(...insertion('orders', [{ ...order, number, external_id: number }]));
    for (const [at, table] of PARTS.entries()) {
      const copies = parts[at].map((row) => ({ ...row, order_id: rows[0].id }));
      await client.query(...insertion(table, copies));
    }
    await client.query('commit');
    client.release();
  };
}

/** The orders are `manual`, so that dispatching them is not counted as intake. */
function poster({ admin, firm, send }) {
  const anywhere = scatter(1);
  let house = 0;
  return () => {
    const order = { assign_policy: 'manual', location: anywhere(), address_line_1: `${++house} Park Road` };
    return send(admin.token, 'POST', '/api/v2/orders', firm.orderBody(order));
  };
}

export async function intake(seconds = 10) {
  await onStage('postgres', async (stage) => {
    const post = poster(stage);
    const bare = await bareInserts(stage.pool, (await stage.firm.order({ assign_policy: 'manual' })).id);
    await rateOf(CLIENTS, 4, post);
    for (const clients of [CLIENTS, 1]) {
      const inSql = await rateOf(clients, seconds, bare);
      const share = generatorShare();
      const overHttp = await rateOf(clients, seconds, post);
      const percent = Math.round((100 * overHttp) / inSql);
      console.log(
        `Intake, ${clients} at once: ${overHttp} a second, ${percent}% of bare SQL's ${inSql}; ${share()}`,
      );
    }
  });
  await onStage('embedded', async (stage) => {
    const post = poster(stage);
    await rateOf(CLIENTS, 6, post);
    for (const clients of [CLIENTS, 1]) {
      const share = generatorShare();
      console.log(
        `Intake, embedded, ${clients} at once: ${await rateOf(clients, seconds, post)} a second; ${share()}`,
      );
    }
  });
}
