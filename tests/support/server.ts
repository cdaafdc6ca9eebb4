import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { welcomeFirstAdmin } from '../../server/modules/firm/sessions/firstAdmin.ts';
import { transact } from '../../server/modules/platform/work/work.ts';
import { DUTIES } from '../../server/start/duties.ts';
import { startServer } from '../../server/start/startServer.ts';
import { clientOf } from './client.ts';
import { ADMIN_EMAIL, createFirm, PASSWORD, signIn } from './firm.ts';
import { borrowStore } from './sharedStore.ts';
import { emptyStore, hasPostgres, removeStore, usualKind } from './stores.ts';
import { subscribe } from './subscribe.ts';

const ADMIN = {
  first_name: 'Ada',
  last_name: 'Admin',
  email: ADMIN_EMAIL,
  password: PASSWORD,
  password_confirmation: PASSWORD,
};
const webRoot = fileURLToPath(new URL('../../dist/web', import.meta.url));

/**
 * One real server on an empty store for the whole file. Its clock stands still and its duties run only
 * in `pass`, so a test decides what happens when. With `realTime`, both run by themselves.
 * `fill` is given the store before the server opens it.
 */
export function useServer({ fill, realTime = false, now = '2027-01-12T10:00:00.000Z', ...options } = {}) {
  const isMissing = process.env.TEST_STORE === 'postgres' && !hasPostgres();
  let milliseconds = Date.parse(now);
  let store;
  let borrowed;
  let running;

  const baseUrl = () => running.url;
  const clock = () => new Date(realTime ? Date.now() : milliseconds).toISOString();
  async function start(port = 0) {
    const beforeReady = (app) => transact(app, null, (work) => welcomeFirstAdmin(work, ADMIN));
    running = await startServer(
      {
        ...store,
        port,
        host: '127.0.0.1',
        webRoot,
        clock,
        withoutDuties: !realTime,
        beforeReady,
        ...options,
      },
      borrowed?.open,
    );
    Object.assign(server, { url: running.url, app: running.app, http: running.http });
  }

  // A firm may outlive the admin's session.
  const currentAdmin = new Proxy({}, { get: (_, name) => server.admin[name] });
  const server = {
    now: clock,
    anonymous: clientOf(baseUrl),
    as: (token) => clientOf(baseUrl, token),
    signIn: (email, password) => signIn(baseUrl, email, password),
    firm: (fields) => createFirm(baseUrl, currentAdmin, fields),
    /** Moves the clock on, to a moment before any duty has noticed. */
    tick(seconds) {
      milliseconds += seconds * 1000;
    },
    /** Moves the clock on, and runs every duty once. */
    async pass(seconds = 0) {
      server.tick(seconds);
      for (const duty of DUTIES) await duty.run(running.app);
      if (clock() >= server.admin.expires_at) server.admin = await server.signIn(ADMIN_EMAIL);
    },
    async restart() {
      await running?.close();
      await borrowed?.close();
      [running, borrowed] = [];
      await start(Number(new URL(server.url).port));
    },
    subscribe: (token, query) => subscribe(running.url, token, query),
  };

  beforeAll(async () => {
    if (isMissing) return;
    if (usualKind() === 'embedded' && !fill && !realTime) borrowed = await borrowStore();
    store = borrowed?.location ?? (await emptyStore());
    await fill?.(store);
    await start();
    server.admin = await server.signIn(ADMIN_EMAIL);
  });
  beforeEach(({ skip }) => skip(isMissing, 'PostgreSQL is not on PATH'));
  afterAll(async () => {
    await running?.close();
    if (borrowed) await borrowed.giveBack();
    else if (store) await removeStore(store);
  });
  return server;
}
