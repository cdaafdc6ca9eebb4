// npm run bench -- backup: backups of an embedded store with many pictures, while a firm works on it.
import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { sql } from 'kysely';
import { addDays } from '../../domain/time/localTime.ts';
import { listTables } from '../../server/db/backup/catalogue.ts';
import { pathOf } from '../../server/db/files/uploads.ts';
import { openStore } from '../../server/db/store.ts';
import { waybillOn } from '../support/cli.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../support/firm.ts';
import { startProcess } from '../support/serverProcess.ts';
import { filesUnder, givePicture, noisePicture } from '../support/uploads.ts';
import { residentMegabytes } from './load/stage.ts';
import { percentile } from './support/bigCity.ts';
import { extendHistory, seedDay, seedNetwork } from './support/history.ts';

const OPTIONS = {
  /** Of 1,000 orders each. */
  days: { type: 'string', default: '15' },
  pictures: { type: 'string', default: '15000' },
  /** The pictures start in the database, as after an upgrade, and their move is measured first. */
  upgrade: { type: 'boolean' },
  /** Leaves out `waybill backup` and the restore. */
  nightly: { type: 'boolean' },
};
const CAP = { megabytes: 2000, minutes: 20 };
const TARGET_MILLISECONDS = 2000;
/** Makes a picture of 200 kB. */
const SIDE = 447;

const megabytesIn = (folder) => filesUnder(folder).reduce((sum, file) => sum + statSync(file).size, 0) / 1e6;

async function addPicture({ db }, dataDir, order, isInDatabase) {
  const [file, bytes] = [randomUUID(), noisePicture(SIDE)];
  if (!isInDatabase) {
    const path = join(dataDir, 'files', pathOf(file));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
  await sql`insert into proofs (order_id, job_id, attempt, kind, file, content, content_type, user_id, occurred_at, received_at)
    select order_id, id, 0, 'picture', ${file}, ${isInDatabase ? bytes : null}, 'image/png', user_id, done_at, done_at
    from jobs where order_id = ${order} and kind = 'delivery'`.execute(db);
}

async function seed(dataDir, { days, pictures, upgrade }) {
  const server = await startProcess({ dataDir });
  await seedNetwork(server, await signIn(() => server.url, ADMIN_EMAIL), { drivers: 20 });
  await server.kill('SIGTERM');
  const store = await openStore({ dataDir });
  const app = { db: store.db, clock: () => new Date().toISOString() };
  const history = await seedDay(app, addDays(app.clock().slice(0, 10), -2), 1000);
  await extendHistory(app, history, Number(days), { withDetail: true });
  for (let order = 1; order <= Number(pictures); order++) {
    await addPicture(app, dataDir, order, upgrade);
    if (order % 1000 === 0) await sql`checkpoint`.execute(app.db);
  }
  for (const { name } of await listTables(app.db))
    if (name.startsWith('first_day_')) await sql`drop table ${sql.id(name)}`.execute(app.db);
  await sql`vacuum analyze`.execute(app.db);
  await store.close();
}

/** Four drivers each book, carry and photograph one order after another, and a console reads the live orders. */
async function trafficOn(server) {
  let waits = [];
  const fetchUntimed = fetch;
  globalThis.fetch = async (...call) => {
    const began = performance.now();
    return fetchUntimed(...call).finally(() => waits.push(performance.now() - began));
  };
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  const firm = await createFirm(() => server.url, admin);
  const drivers = await Promise.all([1, 2, 3, 4].map(() => firm.driver()));
  const traffic = { admin, pictureMegabytes: 0 };

  async function deliver(driver) {
    const order = await firm.orderAt('delivery_arrived', driver);
    const { bytes } = await givePicture(driver, order, noisePicture(SIDE));
    traffic.pictureMegabytes += bytes.length / 1e6;
    await driver.carry(order);
    await sleep(3000);
  }
  const read = () => admin.list('orders', { live: true }).then(() => sleep(100));

  traffic.deliver = () => Promise.all(drivers.map(deliver));
  traffic.during = async (name, work) => {
    waits = [];
    let [isOver, megabytes] = [false, 0];
    const watch = async () => {
      megabytes = Math.max(megabytes, residentMegabytes(server.pid));
      if (megabytes > CAP.megabytes) throw new Error(`The server passed ${CAP.megabytes} MB.`);
      await sleep(100);
    };
    const loops = [watch, read, ...drivers.map((driver) => () => deliver(driver))].map(async (step) => {
      while (!isOver) await step();
    });
    const began = performance.now();
    await Promise.race([work(), ...loops]);
    const seconds = (performance.now() - began) / 1000;
    isOver = true;
    await Promise.all(loops);
    const [p95, longest] = [percentile(waits, 0.95), Math.max(...waits)].map(Math.round);
    console.log(
      `${name}: ${seconds.toFixed(0)} s, ${waits.length} requests, p95 ${p95} ms, longest ${longest} ms, server at most ${megabytes} MB`,
    );
    if (longest > TARGET_MILLISECONDS) process.exitCode = 1;
  };
  return traffic;
}

async function healthShows(admin, isReady) {
  for (let health = await admin.get('/health'); !isReady(health); health = await admin.get('/health')) {
    if (health.failed_jobs.length > 0) throw new Error(health.failed_jobs[0].cause);
    await sleep(500);
  }
}

async function backUp({ admin }) {
  const before = (await admin.get('/health')).backups.last?.file;
  await admin.post('/health/backups');
  await healthShows(admin, ({ backups }) => backups.last?.file !== before);
}

async function command(...words) {
  const { code, stderr } = await waybillOn(...words);
  if (code !== 0) throw new Error(stderr);
}

async function measure(server, folder, { upgrade, nightly }) {
  const dataDir = join(folder, 'data');
  const sizeOf = (name) => megabytesIn(join(dataDir, name));
  const traffic = await trafficOn(server);
  if (upgrade)
    await traffic.during('Moving the pictures out', () =>
      healthShows(traffic.admin, ({ uploads }) => uploads.to_move === 0),
    );
  console.log(
    `${sizeOf('files').toFixed(0)} MB of pictures, and a store of ${sizeOf('store').toFixed(0)} MB`,
  );
  await traffic.during('No backup', () => sleep(15_000));
  await traffic.during('The first scheduled backup', () => backUp(traffic));

  const [first, copies] = [sizeOf('backups'), sizeOf('backups/uploads')];
  const isNew = sizeOf('files') - copies;
  traffic.pictureMegabytes = 0;
  for (let round = 0; round < 5; round++) await traffic.deliver();
  const since = isNew + traffic.pictureMegabytes;
  await traffic.during('The next', () => backUp(traffic));
  const pictures = sizeOf('backups/uploads') - copies;
  console.log(
    `The first took ${first.toFixed(0)} MB. With ${since.toFixed(1)} MB of new pictures before it began, the next added ${pictures.toFixed(1)} MB of pictures and ${(sizeOf('backups') - first - pictures).toFixed(1)} MB of records`,
  );
  if (nightly) return;

  const file = join(folder, 'whole.waybill');
  await traffic.during('waybill backup', () => command({ dataDir }, 'backup', file));
  const began = performance.now();
  await command({ dataDir: join(folder, 'restored') }, 'restore', file);
  console.log(
    `Its file has ${(statSync(file).size / 1e6).toFixed(0)} MB, and restored in ${((performance.now() - began) / 1000).toFixed(0)} s`,
  );
}

export default async function backup(args) {
  const { values } = parseArgs({ args, options: OPTIONS });
  const folder = mkdtempSync(join(tmpdir(), 'waybill-backup-'));
  let server;
  try {
    await seed(join(folder, 'data'), values);
    server = await startProcess({ dataDir: join(folder, 'data') });
    const tooLong = sleep(CAP.minutes * 60_000, undefined, { ref: false }).then(() => {
      throw new Error(`The run passed ${CAP.minutes} minutes.`);
    });
    await Promise.race([measure(server, folder, values), tooLong]);
  } finally {
    await server?.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}
