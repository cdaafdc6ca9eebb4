// npm run bench -- billing [--store postgres] [--orders 30000] [--months 2]: month ends over 200 companies, while dispatch goes on.
// Memory is the server's peak over what it held before, review included. The targets for 30,000 orders are 60 s, 300 MB
// and a dispatch p95 of 1 s, and ten times the orders may cost twelve times the time.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { sql } from 'kysely';
import { addDays } from '../../domain/time/localTime.ts';
import { startServer } from '../../server/start/startServer.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../support/firm.ts';
import { useMailbox } from '../support/mailbox.ts';
import { PNG } from '../support/pictures.ts';
import { postgresUrl, startPostgres } from '../support/postgres.ts';
import { startProcess } from '../support/serverProcess.ts';
import { done } from '../support/whenDone.ts';
import { residentMegabytes } from './load/stage.ts';
import { percentile } from './support/bigCity.ts';
import { extendHistory, seedDay, seedNetwork } from './support/history.ts';
import { addAdmin } from './support/serveBuilt.ts';

const OPTIONS = {
  store: { type: 'string', default: 'embedded' },
  orders: { type: 'string', default: '30000' },
  months: { type: 'string', default: '2' },
} as const;
const DAYS = 30;
const LAST_DAY = addDays(new Date().toISOString().slice(0, 10), -2);

/** Orders are spread over all companies. Each has a fee, a price for its distance, and pay. */
const MONEY_LINES = `update orders set company_id = 1 + abs(hashint4(id)) % 200;
  update order_facts set company_id = 1 + abs(hashint4(order_id)) % 200;
  truncate money_lines;
  insert into money_lines (order_id, kind, party, reason, amount, currency, created_at, user_id, day)
  select id, kind, party, reason, amount, currency, created_at, case kind when 'pay' then user_id end, case kind when 'pay' then day end
  from orders, lateral (values ('charge', 'company', 'delivery', 450), ('charge', 'company', 'distance', 50 + abs(hashint4(id)) % 900),
    ('pay', 'driver', 'delivery', 350)) as line (kind, party, reason, amount) order by id;
  update companies set billing_email = 'accounts' || id || '@example.com';
  delete from report_queue; analyze`;

async function seed(store, orders, months) {
  const server = await startServer({
    ...store,
    port: 0,
    host: '127.0.0.1',
    webRoot: store.dataDir,
    withoutDuties: true,
    beforeReady: addAdmin,
  });
  const client = await signIn(() => server.url, ADMIN_EMAIL);
  const firm = await seedNetwork(server, client, { companies: 200 });
  await firm.settings({
    firm_name: 'Swift Couriers Ltd',
    firm_address: '4 Dock Road\nNewport',
    tax_percent: 20,
  });
  await client.put('/firm/logo', PNG, { 'content-type': 'image/png' });
  await extendHistory(server.app, await seedDay(server.app, LAST_DAY, orders / DAYS), DAYS * months);
  await server.app.db
    .transaction()
    .execute((db) =>
      sql
        .raw(`set local statement_timeout = 0; set local session_replication_role = replica; ${MONEY_LINES}`)
        .execute(db),
    );
  await server.close();
  return firm.city.id;
}

/** A dispatcher books an order, gives it to a driver, reads the board and cancels, over and over. Gives each call's time. */
async function dispatchUntil(isOver, { firm, driver, manager }) {
  const times = [];
  async function timed(call) {
    const began = performance.now();
    const reply = await call();
    times.push(performance.now() - began);
    await sleep(150);
    return reply;
  }
  while (!isOver()) {
    const { id } = await timed(() => manager.post('/orders', firm.orderBody({ assign_policy: 'manual' })));
    await timed(() => manager.put(`/orders/${id}`, { order: { user_id: driver.id } }));
    await timed(() => manager.get('/board/orders'));
    await timed(() => manager.put('/orders/any/batch_cancel', { orders: [id] }));
  }
  return times;
}

/** From the press of the button until each statement is issued, printed and emailed. */
async function timeRun(server, admin, desk, terms) {
  let [peak, isOver, issuedAt] = [0, false];
  const before = residentMegabytes(server.pid);
  const watching = setInterval(() => {
    peak = Math.max(peak, residentMegabytes(server.pid));
  }, 50);
  const dispatching = dispatchUntil(() => isOver, desk);
  const looked = performance.now();
  await admin.get(`/statements/any/review?${new URLSearchParams(terms)}`);
  const began = performance.now();
  let run = await admin.post('/statements/any/run', { ...terms, wait: false });
  while (!run.finished_at || run.printed < run.issued || run.mails_waiting > 0) {
    await sleep(700);
    [run] = await admin.get(`/billing_runs?city_id=${terms.city_id}`);
    if (run.finished_at) issuedAt ??= performance.now();
  }
  const seconds = (time, since = began) => ((time - since) / 1000).toFixed(1);
  const whole = seconds(performance.now());
  isOver = true;
  clearInterval(watching);
  const times = await dispatching;
  const calls = `${Math.round(percentile(times, 0.95))} of ${times.length}, worst ${Math.round(Math.max(...times))}`;
  console.log(
    `| ${terms.party} ${terms.from} | ${run.issued}, ${run.mails_sent} sent | ${seconds(began, looked)} | ${seconds(issuedAt)} | ${whole} | ${peak - before} | ${calls} |`,
  );
}

export default async function billing(args) {
  const { values } = parseArgs({ args, options: OPTIONS });
  const [orders, months] = [Number(values.orders), Number(values.months)];
  const postgres = values.store === 'postgres' ? startPostgres({ durable: true }) : undefined;
  const store = {
    dataDir: mkdtempSync(join(tmpdir(), 'waybill-billing-')),
    databaseUrl: postgres && postgresUrl(postgres.socketFolder, 'postgres'),
  };
  let server;
  try {
    const city_id = await seed(store, orders, months);
    server = await startProcess(store);
    const admin = await signIn(() => server.url, ADMIN_EMAIL);
    await useMailbox(admin, { onData: (stream, _session, taken) => stream.on('end', taken).resume() });
    const firm = await createFirm(() => server.url, admin);
    const desk = { firm, driver: await firm.driver(), manager: await firm.staff('manager') };
    console.log(
      `| ${orders} orders, ${values.store} | Issued | Review, s | Issuing, s | With PDFs and mail, s | More MB | Dispatch p95, ms |`,
    );
    for (let back = months - 1; back >= 0; back--) {
      const period = {
        city_id,
        from: addDays(LAST_DAY, 1 - DAYS * (back + 1)),
        to: addDays(LAST_DAY, -DAYS * back),
      };
      for (const party of ['company', 'driver']) await timeRun(server, admin, desk, { ...period, party });
    }
    await done();
  } finally {
    await server?.kill('SIGTERM');
    postgres?.stop();
    rmSync(store.dataDir, { recursive: true, force: true });
  }
}
