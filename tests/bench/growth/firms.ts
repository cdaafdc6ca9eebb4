import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addDays } from '../../../domain/time/localTime.ts';
import { welcomeFirstAdmin } from '../../../server/modules/firm/sessions/firstAdmin.ts';
import { transact } from '../../../server/modules/platform/work/work.ts';
import { startServer } from '../../../server/start/startServer.ts';
import { ADMIN_EMAIL, createFirm, PASSWORD, signIn } from '../../support/firm.ts';
import { bookAhead, catchUp, workToday } from '../../support/growth.ts';
import { postgresUrl, startPostgres } from '../../support/postgres.ts';
import { whenDone } from '../../support/whenDone.ts';
import { extendHistory, seedDay } from '../support/history.ts';

const ADMIN = { first_name: 'Ada', last_name: 'Admin', email: ADMIN_EMAIL, password: PASSWORD };
const [ORDERS_A_DAY, LIVE, DRIVERS] = [1000, 300, 30];

function newStore(kind) {
  const dataDir = mkdtempSync(join(tmpdir(), 'waybill-growth-'));
  process.on('exit', () => rmSync(dataDir, { recursive: true, force: true }));
  if (kind === 'embedded') return { dataDir };
  const postgres = startPostgres();
  if (!postgres) throw new Error("PostgreSQL's initdb is not on PATH.");
  process.on('exit', postgres.stop);
  return { dataDir, databaseUrl: postgresUrl(postgres.socketFolder, 'postgres') };
}

/** A server with one firm and no orders. Its duties run only when they are timed, and its clock stands at noon. */
export async function emptyFirm(kind) {
  const store = newStore(kind);
  const noon = `${new Date().toISOString().slice(0, 10)}T12:00:00.000Z`;
  const { app, url, close } = await startServer({
    ...{
      ...store,
      port: 0,
      host: '127.0.0.1',
      webRoot: store.dataDir,
      withoutDuties: true,
      clock: () => noon,
    },
    beforeReady: (ready) =>
      transact(ready, null, (work) => welcomeFirstAdmin(work, { ...ADMIN, password_confirmation: PASSWORD })),
  });
  whenDone(close);
  const admin = await signIn(() => url, ADMIN_EMAIL);
  return { app, admin, firm: await createFirm(() => url, admin) };
}

/** The same day's work, with `ahead` orders booked for later days and `days` of history. */
export async function workingFirm(kind, { ahead = 0, days = 0, withDetail = false }) {
  const { app, admin, firm } = await emptyFirm(kind);
  const past = [];
  if (days > 0) {
    while (past.length < DRIVERS) past.push(await firm.driver());
    const history = await seedDay(app, addDays(app.clock().slice(0, 10), -1), ORDERS_A_DAY);
    await extendHistory(app, history, days, { withDetail });
  }
  const hiring = { ...firm, driver: () => past.pop() ?? firm.driver() };
  const [driver] = await workToday(admin, hiring, LIVE, DRIVERS);
  await catchUp(app);
  await bookAhead(admin, firm, app.clock(), ahead);
  await catchUp(app);
  return { app, admin, driver };
}
