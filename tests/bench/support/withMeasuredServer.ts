import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connectStore } from '../../../server/db/connectStore.ts';
import { ADMIN_EMAIL, signIn } from '../../support/firm.ts';
import { postgresUrl, startPostgres } from '../../support/postgres.ts';

/** A server in a process of its own, on a new PostgreSQL. `server.ask()` gives its memory. */
export async function withMeasuredServer(use) {
  const postgres = startPostgres();
  if (!postgres) throw new Error('This benchmark needs PostgreSQL on PATH.');
  const location = {
    dataDir: mkdtempSync(join(tmpdir(), 'waybill-bench-')),
    databaseUrl: postgresUrl(postgres.socketFolder, 'postgres'),
  };
  const child = fork(new URL('measuredServer.ts', import.meta.url), [JSON.stringify(location)]);
  let store;
  try {
    const [url] = await Promise.race([once(child, 'message'), once(child, 'exit')]);
    if (typeof url !== 'string') throw new Error('The server did not start.');
    const server = { url, ask: async () => child.send('memory') && (await once(child, 'message'))[0] };
    store = await connectStore(location);
    const app = { db: store.db, clock: () => new Date().toISOString() };
    const admin = await signIn(() => url, ADMIN_EMAIL);
    await use({ server, app, admin });
  } finally {
    child.kill();
    await store?.close();
    postgres.stop();
    rmSync(location.dataDir, { recursive: true });
  }
}
