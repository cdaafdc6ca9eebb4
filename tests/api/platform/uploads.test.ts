import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { beforeAll, expect, test } from 'vitest';
import { backUpInTurn } from '../../../server/db/backup/inTurn.ts';
import { saveUpload } from '../../../server/modules/platform/uploads/saveUpload.ts';
import { transact } from '../../../server/modules/platform/work/work.ts';
import { useServer } from '../../support/server.ts';
import { scratchFolder } from '../../support/stores.ts';
import { download, filesUnder, filesWith, givePicture, noisePicture } from '../../support/uploads.ts';

const folder = join(scratchFolder(), 'uploads');
const server = useServer({ filesDir: folder });
const fetched = ({ path }) => download(server.url, server.admin.token, path);
const copiesOf = ({ bytes }) => filesWith(folder, bytes).length;
const toMove = async () => (await server.admin.get('/health')).uploads.to_move;
let firm;
let driver;

beforeAll(async () => {
  if (!server.admin) return;
  firm = await server.firm();
  driver = await firm.driver();
});

async function delivered(fields) {
  const order = await firm.orderAt('delivery_arrived', driver, fields);
  const picture = await givePicture(driver, order);
  await driver.carry(order);
  return { ...picture, order };
}

test('pictures and logos are files, and the database has none of their bytes', async () => {
  const logo = { bytes: noisePicture() };
  logo.path = (await server.admin.put(`/companies/${firm.company.id}/logo`, logo.bytes)).logo_url;
  for (const upload of [logo, await delivered()])
    expect([copiesOf(upload), await fetched(upload)]).toEqual([1, upload.bytes]);
  expect(await toMove()).toBe(0);

  await server.admin.delete(`/companies/${firm.company.id}/logo`);
  await server.pass();
  expect(copiesOf(logo)).toBe(0);
});

test('a picture that is replaced, sent twice or refused leaves no file', async () => {
  const before = filesUnder(folder).length;
  const order = await firm.orderAt('delivery_arrived', driver);
  const withJobs = (await driver.orders()).find(({ id }) => id === order.id);
  const replaced = await givePicture(driver, order);
  const kept = { bytes: noisePicture() };
  for (const _ of [1, 2])
    await driver.prove(order, 'delivery', {
      kind: 'picture',
      client_id: 'once',
      file: new Blob([kept.bytes]),
    });
  await driver.carry(order);
  await expect(givePicture(driver, withJobs)).rejects.toThrow('job_closed');
  await server.pass();
  expect([copiesOf(replaced), copiesOf(kept), filesUnder(folder).length]).toEqual([0, 1, before + 1]);
});

test('an erased person’s picture is deleted, but not from under a backup', async () => {
  const picture = await delivered({ email: 'leaving@example.com' });
  const { db, location } = server.app;
  await backUpInTurn(db, location, new AbortController().signal, async () => {
    await server.admin.post('/personal_data/erase', { contact: 'leaving@example.com' });
    await server.pass();
    expect([copiesOf(picture), await fetched(picture)]).toEqual([1, 'not_found']);
  });
  await server.pass();
  expect(copiesOf(picture)).toBe(0);
});

test('the file of an upload whose server stalls is deleted, and no row is left naming it', async () => {
  const bytes = noisePicture();
  const upload = await saveUpload(server.app, bytes, async (keep) => {
    await server.pass();
    expect(copiesOf({ bytes })).toBe(1);
    await sql`update scheduler.loose_files set awaited_until = now() - interval '1 second'`.execute(
      server.app.db,
    );
    await server.pass();
    return transact(server.app, null, keep);
  });
  expect([copiesOf({ bytes }), upload.content]).toEqual([0, bytes]);
});

test('while the folder is down the database keeps new pictures, and they move when it is back', async () => {
  const earlier = await delivered();
  renameSync(folder, `${folder}.away`);
  writeFileSync(folder, 'a file in the way');
  const picture = await delivered();
  expect([await fetched(picture), await fetched(earlier), await toMove()]).toEqual([
    picture.bytes,
    'uploads_down',
    1,
  ]);
  await expect(server.pass()).rejects.toThrow('ENOTDIR');

  rmSync(folder);
  renameSync(`${folder}.away`, folder);
  await server.pass();
  expect([await fetched(picture), copiesOf(picture), await toMove()]).toEqual([picture.bytes, 1, 0]);
});

test('a file that was lost is named so, and its proof of delivery still prints', async () => {
  const picture = await delivered();
  rmSync(filesWith(folder, picture.bytes)[0]);
  expect(await fetched(picture)).toBe('file_lost');
  expect(String(await fetched({ path: `/api/v2/orders/${picture.order.id}/proof_of_delivery` }))).toMatch(
    /^%PDF/,
  );
});

test('a server that would not find the uploads does not start, and says what to do', async () => {
  const aside = join(dirname(folder), 'aside');
  renameSync(folder, aside);
  await expect(server.restart()).rejects.toThrow(`gone from ${folder}`);
  renameSync(aside, folder);
  await server.restart();
});
