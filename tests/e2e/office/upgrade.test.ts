import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { loadRows } from '../../../server/db/backup/loadRows.ts';
import { checkBackup } from '../../../server/db/backup/readBackup.ts';
import { connectStore } from '../../../server/db/connectStore.ts';
import { migrate } from '../../../server/db/migrate.ts';
import { keyInUse, openKey, storeKey } from '../../../server/db/secrets/dataKeys.ts';
import { unseal } from '../../../server/modules/platform/secrets/seal.ts';
import { FIXTURE_KEY, filesOf, tablesIn } from '../../promises/releases.ts';
import { serve } from '../../support/cli.ts';
import { ADMIN_EMAIL, signIn } from '../../support/firm.ts';
import { emptyStore, hasPostgres } from '../../support/stores.ts';
import { download, filesUnder, noisePicture } from '../../support/uploads.ts';

const RELEASED = filesOf('bd4fff5').store;

/** As that release left it with default settings: its data key in the open, and its pictures in its rows. */
async function releasedStore(pictureCount, kind = 'embedded') {
  const store = await emptyStore(kind);
  const { db, close } = await connectStore(store);
  await sql`drop schema if exists public, reports, scheduler cascade; create schema public`.execute(db);
  await migrate(db, (await checkBackup(RELEASED)).migrations.at(-1));
  await db.transaction().execute((whole) => loadRows(whole, RELEASED));
  const { id, ...locked } = await keyInUse(db);
  const { key } = await openKey({ id, ...locked }, [FIXTURE_KEY]);
  await storeKey(db, 'data', { id, key: key.toString('base64'), locked: false });

  const pictures = [];
  for (let attempt = 10; pictures.length < pictureCount; attempt++) {
    const bytes = noisePicture(100);
    const { rows } =
      await sql`insert into proofs (order_id, job_id, attempt, kind, content, content_type, user_id, occurred_at, received_at)
      select order_id, job_id, ${attempt}, kind, ${bytes}, 'image/png', user_id, now(), now() from proofs where kind = 'picture' limit 1
      returning id, order_id`.execute(db);
    pictures.push({ bytes, path: `/api/v2/orders/${rows[0].order_id}/proofs/${rows[0].id}/file` });
  }
  await close();
  return { store, pictures, oldKeys: new Map([[id, key]]) };
}

test('an upgrade moves to a new key, and moves the pictures out though it is killed on the way', async () => {
  const { store, pictures, oldKeys } = await releasedStore(300);
  const moved = () => filesUnder(join(store.dataDir, 'files')).length;
  for (const count of [10, 100]) {
    const server = await serve(store, {});
    await vi.waitUntil(() => moved() > count, { timeout: 60_000, interval: 2 });
    await server.kill();
  }
  const server = await serve(store, {});
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  for (const { bytes, path } of pictures)
    expect((await download(server.url, admin.token, path)).equals(bytes)).toBe(true);
  await expect.poll(async () => (await admin.get('/health')).uploads.to_move).toBe(0);
  expect(filesUnder(join(store.dataDir, 'files')).filter((file) => file.endsWith('.partial'))).toEqual([]);
  expect((await admin.get('/health/secrets')).lost).toEqual([]);
  await admin.put('/object_settings/global.0.smtp_password', { object_setting: { value: 'a later secret' } });
  await server.kill('SIGTERM');

  const { db, close } = await connectStore(store);
  const { rows } = await sql`select value from object_settings where code = 'smtp_password'`
    .execute(db)
    .finally(close);
  expect(unseal(rows[0].value, oldKeys)).toBe(null);

  const folder = join(store.dataDir, 'backups');
  const before = await tablesIn(
    join(
      folder,
      readdirSync(folder).find((name) => name.startsWith('before-upgrade')),
    ),
  );
  expect(JSON.stringify(before)).not.toContain([...oldKeys.values()][0].toString('base64'));
  expect(before.find(({ table }) => table === 'proofs').rows.length).toBeGreaterThan(pictures.length);
}, 240_000);

test('PostgreSQL is backed up as it was, once, though two servers start together', async ({ skip }) => {
  skip(!hasPostgres(), 'PostgreSQL is not on PATH');
  const { store } = await releasedStore(0, 'postgres');
  await Promise.all([serve(store, {}), serve(store, {})]);
  const folder = join(store.dataDir, 'backups');
  const kept = readdirSync(folder).filter((name) => name.startsWith('before-upgrade'));
  expect(kept).toHaveLength(1);
  const { migrations, rows } = await checkBackup(RELEASED);
  expect(await checkBackup(join(folder, kept[0]))).toMatchObject({ migrations, rows });
}, 240_000);
