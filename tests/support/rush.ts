import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { clientOf } from './client.ts';
import { ADMIN_EMAIL, createFirm, MOBILE, north, STEPS, signIn } from './firm.ts';
import { startProcess, WITH_ADMIN } from './serverProcess.ts';

const ENV = { ...WITH_ADMIN, WAYBILL_ALLOW_PRIVATE_WEBHOOKS: '1' };

/** As behind a balancer: each try goes to the next server, until one of them answers. */
function balanced(servers, token, tally) {
  return async (method, path, body, headers) => {
    for (;;) {
      const { url } = servers[tally.calls++ % servers.length];
      const reply = await clientOf(() => url, token)
        .send(method, path, body, headers)
        .catch(() => null);
      if (reply?.status >= 500) tally.failures.push(`${method} ${path}: ${JSON.stringify(reply.body)}`);
      else if (reply) return reply;
      await sleep(20);
    }
  };
}

async function drive(send, isOver) {
  while (!isOver()) {
    const [offer] = (await send('GET', `${MOBILE}/invitations`)).body;
    if (offer) await send('POST', `${MOBILE}/invitations/${offer.id}/accept`);
    const { body: orders } = await send('GET', `${MOBILE}/orders`);
    for (const { id, status } of orders) {
      for (const order_status of STEPS.slice(STEPS.indexOf(status) + 1)) {
        const event = { event_type: 'status_change', order_status, client_id: randomUUID() };
        await send('POST', `${MOBILE}/orders/${id}/events`, { event });
      }
    }
    if (orders.length === 0) await sleep(200);
  }
}

/** Keeps each event once, by its id, as a merchant should. */
async function listenAsMerchant() {
  const events = new Map();
  const merchant = { events, posts: 0 };
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (!body) return;
    merchant.posts++;
    events.set(request.headers['webhook-id'], JSON.parse(body));
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(merchant, {
    port: server.address().port,
    close: () => server.close().closeAllConnections(),
  });
}

const RECOUNT = `select id, external_id, status,
    array(select order_status from order_events where order_id = orders.id and order_status is not null order by id) as statuses,
    array(select reason from money_lines where order_id = orders.id and kind = 'charge') as charges
  from orders order by id`;
const UNFINISHED = `select from orders where status <> 'delivery_done'
  union all select from webhook_deliveries where due_at is not null`;

/** From the tables themselves, against what was acknowledged and what the merchant heard. */
function faultsIn(orders, acknowledged, events) {
  const heard = new Map(orders.map(({ id }) => [id, []]));
  for (const { type, data } of events.values()) heard.get(data.id)?.push(type.replace('order.', ''));
  const faults = orders.flatMap(({ id, external_id, status, statuses, charges }) => {
    const rules = {
      'was not acknowledged under this id': acknowledged.get(external_id) === id,
      [`ended as ${status}`]: status === 'delivery_done',
      'was not delivered exactly once': statuses.filter((each) => each === 'delivery_done').length === 1,
      [`was charged ${charges}`]: charges.length > 0 && new Set(charges).size === charges.length,
      [`logged ${statuses} and told ${heard.get(id)}`]: String(statuses) === String(heard.get(id)),
    };
    return Object.keys(rules).flatMap((fault) => (rules[fault] ? [] : `${external_id} ${fault}`));
  });
  if (orders.length !== acknowledged.size)
    faults.push(`${orders.length} orders for ${acknowledged.size} sent`);
  return faults;
}

/** Two servers on one PostgreSQL take and deliver orders, while they are killed in turn. */
export async function runRush(store, { kills, drivers, secondsBetweenKills, ordersASecond, patience = 120 }) {
  const servers = await Promise.all([startProcess(store, ENV), startProcess(store, ENV)]);
  const merchant = await listenAsMerchant();
  const database = new pg.Client(store.databaseUrl);
  const tally = { calls: 0, failures: [] };
  let isRushing = true;
  let isOver = false;
  try {
    await database.connect();
    const admin = await signIn(() => servers[0].url, ADMIN_EMAIL);
    const company = { middleware_url: 'http://127.0.0.1/hook', middleware_port: merchant.port };
    const firm = await createFirm(() => servers[0].url, admin, { company });
    await firm.settings({ geofence: 'disabled', max_dispatch_iterations: 20 });
    const fleet = [];
    while (fleet.length < drivers) fleet.push(await firm.driver());
    const driving = fleet.map(({ token }) => drive(balanced(servers, token, tally), () => isOver));

    const acknowledged = new Map();
    const book = balanced(servers, admin.token, tally);
    const booking = (async () => {
      for (let count = 1; isRushing; count++) {
        const external_id = `R-${count}`;
        const body = firm.orderBody({ external_id, location: north(300 + ((count * 137) % 2000)) });
        const [reply] = await Promise.all([
          book('POST', '/orders', body, { 'idempotency-key': external_id }),
          sleep(1000 / ordersASecond),
        ]);
        acknowledged.set(external_id, reply.body.id);
      }
    })();
    for (let kill = 0; kill < kills; kill++) {
      await sleep(secondsBetweenKills * 1000);
      await servers[kill % 2].kill();
      servers[kill % 2] = await startProcess(store, ENV);
    }
    isRushing = false;
    await booking;
    for (let waited = 0; waited < patience && (await database.query(UNFINISHED)).rowCount > 0; waited++)
      await sleep(1000);
    isOver = true;
    await Promise.all(driving);

    const { rows: orders } = await database.query(RECOUNT);
    return {
      orders: orders.length,
      webhooks: merchant.events.size,
      repeatedWebhooks: merchant.posts - merchant.events.size,
      faults: [...tally.failures, ...faultsIn(orders, acknowledged, merchant.events)],
    };
  } finally {
    isRushing = false;
    isOver = true;
    merchant.close();
    await Promise.all([database.end(), ...servers.map((server) => server.kill())]);
  }
}
