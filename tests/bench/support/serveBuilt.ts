import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { welcomeFirstAdmin } from '../../../server/modules/firm/sessions/firstAdmin.ts';
import { transact } from '../../../server/modules/platform/work/work.ts';
import { startServer } from '../../../server/start/startServer.ts';
import { ADMIN_EMAIL, createFirm, PASSWORD, signIn } from '../../support/firm.ts';

const ADMIN = {
  first_name: 'Ada',
  last_name: 'Admin',
  email: ADMIN_EMAIL,
  password: PASSWORD,
  password_confirmation: PASSWORD,
};

/** For `startServer`'s `beforeReady`. */
export const addAdmin = (app) => transact(app, null, (work) => welcomeFirstAdmin(work, ADMIN));

/** A server with one firm and no duties, on a throwaway embedded store. */
export async function serveBuilt(webRoot, clock) {
  const dataDir = mkdtempSync(join(tmpdir(), 'waybill-bench-'));
  const server = await startServer({
    dataDir,
    port: 0,
    host: '127.0.0.1',
    webRoot: webRoot ?? dataDir,
    withoutDuties: true,
    clock,
    beforeReady: addAdmin,
  });
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  const close = () => server.close().then(() => rmSync(dataDir, { recursive: true, force: true }));
  return { ...server, admin, firm: await createFirm(() => server.url, admin), close };
}
