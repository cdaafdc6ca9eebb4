import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hasBuckets, startBucket } from '../../support/bucket.ts';
import { serve, waybill, waybillOn } from '../../support/cli.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { environment, MAIN, WITH_ADMIN } from '../../support/serverProcess.ts';
import { emptyStore, hasPostgres, scratchFolder } from '../../support/stores.ts';
import { download, filesUnder, filesWith, givePicture, noisePicture } from '../../support/uploads.ts';

const refusal = (cause) => ({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });

async function runningFirm(store, env) {
  const at = { server: await serve(store, { ...WITH_ADMIN, ...env }) };
  const admin = await signIn(() => at.server.url, ADMIN_EMAIL);
  const firm = await createFirm(() => at.server.url, admin);
  const driver = await firm.driver();
  const last = async () => (await admin.get('/health')).backups.last;
  return Object.assign(at, {
    admin,
    firm,
    last,
    fetched: ({ path }) => download(at.server.url, admin.token, path),
    async deliver(fields) {
      const order = await firm.orderAt('delivery_arrived', driver, fields);
      const picture = await givePicture(driver, order, noisePicture(200));
      await driver.carry(order);
      return picture;
    },
    async backUp() {
      const before = await last();
      // A backup is named by its second, and replaces one of the same.
      await vi.waitUntil(() => !before || Date.now() > Date.parse(before.created_at) + 1000, 5000);
      await admin.post('/health/backups');
      await vi.waitUntil(async () => (await last())?.file !== before?.file, {
        timeout: 90_000,
        interval: 200,
      });
      return last();
    },
  });
}

test.for(['embedded', 'postgres'])(
  'scheduled backups of the %s store keep each picture once, for as long as one of them needs it',
  { timeout: 240_000 },
  async (kind, { skip }) => {
    skip(kind === 'postgres' && !hasPostgres(), 'PostgreSQL is not on PATH');
    const store = await emptyStore(kind);
    const folder = join(store.dataDir, 'backups');
    const at = await runningFirm(store, { WAYBILL_BACKUPS_KEPT: '2' });
    const [kept, erased] = [await at.deliver(), await at.deliver({ email: 'leaving@example.com' })];
    await at.backUp();
    const [copy] = filesWith(folder, kept.bytes);
    const { mtimeMs } = statSync(copy);

    await at.admin.post('/personal_data/erase', { contact: 'leaving@example.com' });
    const later = await at.deliver();
    expect((await at.backUp()).bytes).toBeLessThan(later.bytes.length);
    const copies = () => [kept, erased, later].map(({ bytes }) => filesWith(folder, bytes).length);
    expect(copies()).toEqual([1, 1, 1]);
    await at.backUp();
    await expect.poll(copies).toEqual([1, 0, 1]);
    expect(statSync(copy).mtimeMs).toBe(mtimeMs);
    await at.server.kill('SIGTERM');

    const [elsewhere, restored] = [scratchFolder(), await emptyStore(kind)];
    cpSync(folder, elsewhere, { recursive: true });
    const [damaged] = filesWith(elsewhere, later.bytes);
    writeFileSync(
      damaged,
      readFileSync(damaged).map((byte, place) => (place === 999 ? byte ^ 1 : byte)),
    );
    expect(await waybillOn(restored, 'restore', elsewhere)).toMatchObject(
      refusal(`${damaged} is missing or damaged`),
    );
    expect((await waybillOn(restored, 'restore', elsewhere, '--skip-missing')).stderr).toContain(
      'does not hold: 1',
    );
    at.server = await serve(restored);
    expect([await at.fetched(kept), await at.fetched(later)]).toEqual([kept.bytes, 'file_lost']);
    expect((await at.backUp()).missing_uploads).toBe(1);
  },
);

test('a new server that is pointed at a firm’s backups neither deletes them nor passes for the firm', async () => {
  const env = { WAYBILL_BACKUP_DIR: scratchFolder(), WAYBILL_BACKUPS_KEPT: '1' };
  const firm = await runningFirm(await emptyStore(), env);
  const picture = await firm.deliver();
  const { file } = await firm.backUp();
  await firm.server.kill();
  const newcomer = await runningFirm(await emptyStore(), env);
  const first = await newcomer.backUp();
  await newcomer.backUp();
  await expect.poll(() => existsSync(first.file)).toBe(false);

  const store = await emptyStore();
  expect(await waybillOn(store, 'restore', env.WAYBILL_BACKUP_DIR)).toMatchObject(refusal(file));
  expect(await waybillOn(store, 'restore', file)).toMatchObject({ code: 0 });
  firm.server = await serve(store);
  expect(await firm.fetched(picture)).toEqual(picture.bytes);
}, 180_000);

test('a restored copy deletes none of the original’s backups, and does not move in with its pictures', async () => {
  const env = { WAYBILL_BACKUP_DIR: scratchFolder(), WAYBILL_BACKUPS_KEPT: '1' };
  const shared = { ...env, WAYBILL_FILES_DIR: scratchFolder() };
  const at = await runningFirm(await emptyStore('embedded'), shared);
  const { file } = await at.backUp();
  await at.server.kill('SIGTERM');
  const copy = await emptyStore('embedded');
  const restore = (given) => waybill(['restore', file, '--data', copy.dataDir], { env: given });
  expect(await restore(shared)).toMatchObject(refusal('another store'));
  expect(await restore(env)).toMatchObject({ code: 0 });
  at.server = await serve(copy, env);
  const first = await at.backUp();
  await at.backUp();
  await expect.poll(() => existsSync(first.file)).toBe(false);
  expect(existsSync(file)).toBe(true);
}, 180_000);

test('a backup that is stopped leaves nothing, and those that are asked for together take turns', async () => {
  const store = await emptyStore('embedded');
  const at = await runningFirm(store);
  const picture = await at.deliver();
  const [out, snapshots] = [scratchFolder(), join(store.dataDir, 'snapshots')];
  const untilUnderWay = () => vi.waitUntil(() => existsSync(snapshots), { timeout: 60_000, interval: 5 });

  for (const signal of ['SIGINT', 'SIGKILL']) {
    const command = spawn(
      process.execPath,
      [MAIN, 'backup', join(out, 'a.waybill'), '--data', store.dataDir],
      {
        env: environment(),
      },
    );
    await untilUnderWay();
    command.kill(signal);
    await once(command, 'exit');
    await expect.poll(() => existsSync(snapshots)).toBe(false);
    if (signal === 'SIGINT') expect(readdirSync(out)).toEqual([]);
  }

  await at.admin.post('/health/backups');
  await untilUnderWay();
  expect(await at.server.kill('SIGINT')).toEqual([0, null]);
  expect([
    existsSync(snapshots),
    filesUnder(store.dataDir).filter((file) => file.endsWith('.partial')),
  ]).toEqual([false, []]);

  // The one that was cut short is made at this start, while two more wait and orders come in.
  at.server = await serve(store);
  const both = Promise.all(
    ['a', 'b'].map((name) => waybillOn(store, 'backup', join(out, `${name}.waybill`))),
  );
  while (!(await Promise.race([both, sleep(50)]))) await at.firm.order({ assign_policy: 'manual' });
  expect(await both).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(readdirSync(out).sort()).toEqual(['a.waybill', 'b.waybill']);
  await expect.poll(at.last).not.toBe(null);
  await at.server.kill('SIGTERM');

  // Its file is whole, and replaces a store's files as well as its rows.
  const unwanted = await emptyStore('embedded');
  const { bytes } = await runningFirm(unwanted).then((each) =>
    each.deliver().finally(() => each.server.kill('SIGTERM')),
  );
  expect(await waybillOn(unwanted, 'restore', join(out, 'b.waybill'), '--force')).toMatchObject({ code: 0 });
  at.server = await serve(unwanted);
  expect(await at.fetched(picture)).toEqual(picture.bytes);
  await expect.poll(() => filesWith(join(unwanted.dataDir, 'files'), bytes)).toEqual([]);
}, 300_000);

test('with a bucket, servers share their uploads, backups go there, and one command restores from it', async ({
  skip,
}) => {
  skip(!hasBuckets() || !hasPostgres(), 'SeaweedFS or PostgreSQL is not on PATH');
  const bucket = await startBucket(scratchFolder());
  onTestFinished(bucket.stop);
  const store = await emptyStore();
  const at = await runningFirm(store);
  const before = await at.deliver();
  const env = {
    ...bucket.env,
    WAYBILL_FILES_DIR: 's3://firm/files',
    WAYBILL_BACKUP_DIR: 's3://firm/night shift/',
  };
  await expect(serve(store, env)).rejects.toThrow('Stop them all');
  await at.server.kill('SIGTERM');

  await expect(serve(store, { ...env, AWS_SECRET_ACCESS_KEY: 'wrong' })).rejects.toThrow(
    /s3:..firm.files: .*signature/,
  );
  at.server = await serve(store, env);
  await expect(serve(store, {})).rejects.toThrow('They were in s3://firm/files');
  await expect(serve(store, { WAYBILL_FILES_DIR: scratchFolder() })).rejects.toThrow(
    'They were in s3://firm/files',
  );
  await expect(serve(store, { ...env, WAYBILL_FILES_DIR: 's3://typo/files' })).rejects.toThrow(
    's3://typo/files',
  );
  const after = await at.deliver();
  await expect.poll(async () => (await at.admin.get('/health')).uploads.to_move).toBe(0);
  at.server = await serve(store, env);
  expect([await at.fetched(before), await at.fetched(after)]).toEqual([before.bytes, after.bytes]);
  expect(await waybillOn(store, 'backup', join(scratchFolder(), 'a.waybill'))).toMatchObject(
    refusal('WAYBILL_FILES_DIR'),
  );

  await at.backUp();
  expect((await at.backUp()).file).toMatch(/^s3:..firm.night shift.scheduled-/);
  expect(await bucket.list('night shift/')).toHaveLength(4);
  expect(filesUnder(join(store.dataDir, 'backups'))).toEqual([]);

  const elsewhere = await emptyStore('embedded');
  const restore = (from, keys) => waybill(['restore', from, '--data', elsewhere.dataDir], { env: keys });
  expect(await restore('s3://firm/night shift')).toMatchObject(refusal('needs AWS_ACCESS_KEY_ID'));
  expect(await restore('s3://firm/none.waybill', bucket.env)).toMatchObject(refusal('There is no file'));
  expect(await restore('s3://firm/night shift', bucket.env)).toMatchObject({ code: 0 });
  const onBucket = at.server;
  at.server = await serve(elsewhere);
  expect([await at.fetched(before), await at.fetched(after)]).toEqual([before.bytes, after.bytes]);

  // Deliveries go on while the bucket is down.
  await bucket.stop();
  at.server = onBucket;
  const meanwhile = await at.deliver();
  expect([await at.fetched(meanwhile), await at.fetched(after)]).toEqual([meanwhile.bytes, 'uploads_down']);
}, 300_000);
