// npm run bench -- import [ROWS] [addresses]: one file through POST /orders/import, on the embedded store, with duties running.
// With `addresses` its rows have no coordinates, and are placed by a list that lacks every tenth house.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { welcomeFirstAdmin } from '../../server/modules/firm/sessions/firstAdmin.ts';
import { transact } from '../../server/modules/platform/work/work.ts';
import { startServer } from '../../server/start/startServer.ts';
import { ADMIN_EMAIL, CENTRE, createFirm, PASSWORD, signIn } from '../support/firm.ts';

const TARGET = { rows: 10_000, seconds: 30 };

const houseOf = (n) => [`${1 + (n % 50)} Lane${Math.floor(n / 50)} Road`, `NP20 ${Math.floor(n / 25)}`];
const pointOf = (n) => [CENTRE.lat + (n % 100) / 5000, CENTRE.lng + (n % 97) / 5000];

function listOf(rows) {
  const houses = Array.from({ length: rows }, (_, n) => [...houseOf(n), ...pointOf(n)]);
  return ['Address,Postcode,Lat,Lng', ...houses.filter((_, n) => n % 10 > 0)].join('\n');
}

function fileOf(rows, hasCoordinates) {
  const day = new Date(Date.now() + 86_400_000).toISOString().slice(0, 10);
  const lines = Array.from({ length: rows }, (_, n) => [
    ...[`B${n}`, `Customer ${n}`, `07700 9${String(n).padStart(5, '0')}`, ...houseOf(n)],
    ...(hasCoordinates ? pointOf(n) : ['', '']),
    ...[`${day} ${9 + (n % 8)}:00`, `${day} ${11 + (n % 8)}:00`, 1 + (n % 9)],
  ]);
  return ['Ref,Name,Tel,Address,Postcode,Lat,Lng,From,To,Weight', ...lines].join('\n');
}

/** Meanwhile, a console asks for a page of orders five times a second. */
async function timeImport(admin, place, file) {
  const waits = [];
  const start = performance.now();
  const cpuBefore = process.cpuUsage();
  let seconds;
  const importing = admin.post(`/orders/import?place_id=${place.id}`, file).finally(() => {
    seconds = (performance.now() - start) / 1000;
  });
  while (!seconds) {
    const asked = performance.now();
    await admin.get('/orders?page=1&per_page=25');
    waits.push(Math.round(performance.now() - asked));
    await sleep(200);
  }
  const { created, skipped, errors } = await importing;
  const { user, system } = process.cpuUsage(cpuBefore);
  waits.sort((a, b) => a - b);
  const list = { list_median_ms: waits[waits.length >> 1], list_worst_ms: waits.at(-1) };
  return {
    created,
    skipped,
    errors: errors.length,
    seconds: Number(seconds.toFixed(1)),
    cpu_seconds: Math.round((user + system) / 1e5) / 10,
    ...list,
  };
}

export default async function bench([size = TARGET.rows, placedBy]) {
  const rows = Number(size);
  const dataDir = await mkdtemp(join(tmpdir(), 'waybill-bench-'));
  const first = {
    first_name: 'Ada',
    last_name: 'Admin',
    email: ADMIN_EMAIL,
    password: PASSWORD,
    password_confirmation: PASSWORD,
  };
  const beforeReady = (app) => transact(app, null, (work) => welcomeFirstAdmin(work, first));
  const server = await startServer({ dataDir, port: 0, host: '127.0.0.1', webRoot: dataDir, beforeReady });
  try {
    const admin = await signIn(() => server.url, ADMIN_EMAIL);
    const { place, city } = await createFirm(() => server.url, admin, { place: { warehouse: true } });
    if (placedBy) await admin.post(`/addresses/list?city_id=${city.id}`, listOf(rows));
    const file = fileOf(rows, !placedBy);
    const runs = { first: await timeImport(admin, place, file), again: await timeImport(admin, place, file) };
    console.table(runs);
    console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
    if (runs.first.created !== rows || runs.again.skipped !== rows)
      throw new Error('Rows were lost or made twice.');
    if ((await admin.list('orders', { located: false })).length > 0) throw new Error('Orders have no pin.');
    if (rows <= TARGET.rows && runs.first.seconds >= TARGET.seconds)
      throw new Error(`The target is ${TARGET.seconds} s.`);

    const { id } = (await admin.get(`/imports?place_id=${place.id}`)).find(({ created }) => created > 0);
    const began = performance.now();
    const { undone } = await admin.put(`/imports/${id}/undo`);
    console.log(`Undid ${undone} orders in ${((performance.now() - began) / 1000).toFixed(1)} s`);
  } finally {
    await server.close();
    await rm(dataDir, { recursive: true });
  }
}
