import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore } from '../../../server/db/store.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { startProcess, WITH_ADMIN } from '../../support/serverProcess.ts';

/** One firm on a new embedded store, and a bystander. `seed` has the store to itself, before any order is booked. */
export async function withStore({ main, seed }, use) {
  const dataDir = mkdtempSync(join(tmpdir(), 'waybill-worst-'));
  const stage = {
    async restart(meanwhile) {
      await stage.server?.kill('SIGTERM');
      await meanwhile?.();
      stage.server = await startProcess({ dataDir }, WITH_ADMIN, [], main);
    },
  };
  const url = () => stage.server.url;
  async function fill() {
    const store = await openStore({ dataDir });
    await seed(store.db).finally(store.close);
  }

  try {
    await stage.restart();
    stage.admin = await signIn(url, ADMIN_EMAIL);
    stage.firm = await createFirm(url, stage.admin);
    stage.driver = await stage.firm.driver();
    if (seed) await stage.restart(fill);
    const other = await createFirm(url, stage.admin);
    stage.bystander = {
      ...(await other.staff('admin')),
      order: await other.order({ assign_policy: 'manual' }),
    };
    await use(stage);
  } finally {
    await stage.server?.kill();
    rmSync(dataDir, { recursive: true, force: true });
  }
}
