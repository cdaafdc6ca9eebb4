import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openDurablePglite } from '../../../server/db/embedded/durablePglite.ts';
import { serve, waybill } from '../../support/cli.ts';
import { clientOf } from '../../support/client.ts';
import { ADMIN_EMAIL, PASSWORD, signIn } from '../../support/firm.ts';
import { emptyStore, scratchFolder } from '../../support/stores.ts';

const newPassword = (password) => ({ password, password_confirmation: password });
const holderOf = (link, server) => clientOf(() => server.url, new URL(link).searchParams.get('token'));

test('the embedded store syncs each commit to disk', async () => {
  const pglite = await openDurablePglite(join((await emptyStore('embedded')).dataDir, 'store'));
  await pglite.exec('create table counted (n int)');
  const fsync = vi.spyOn(fs, 'fsyncSync');
  for (let n = 0; n < 10; n++) await pglite.query('insert into counted values ($1)', [n]);
  expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(10);
  fsync.mockRestore();
  await pglite.close();
});

test('a first start prints a one-time link, holds its folder alone, and lets a locked-out admin back in', async () => {
  const store = await emptyStore('embedded');
  const server = await serve(store, {});
  await expect.poll(server.output).toContain('/auth/setup');
  const [setupLink] = /http\S+setup\S+/.exec(server.output());
  const user = { first_name: 'Ada', last_name: 'Admin', email: ADMIN_EMAIL, ...newPassword(PASSWORD) };
  const claim = async () =>
    (await holderOf(setupLink, server).send('POST', '/user_sessions/any/first_admin', { user })).status;
  expect([await claim(), await claim()]).toEqual([200, 401]);

  const second = await waybill(['serve', '--port', '0', '--data', store.dataDir]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('Another Waybill process') });

  const { stdout: link } = await waybill(['reset-password', ADMIN_EMAIL, '--data', store.dataDir]);
  await holderOf(link, server).put('/user_sessions/any/password_reset', {
    password_reset: newPassword('a fresh long phrase'),
  });
  expect((await signIn(() => server.url, ADMIN_EMAIL, 'a fresh long phrase')).user_role_cd).toBe(1);

  await server.kill();
  const offline = await waybill(['reset-password', ADMIN_EMAIL, '--data', store.dataDir]);
  expect(offline).toMatchObject({ code: 0, stdout: expect.stringContaining('/auth/new-password?token=') });
});

test.each([
  [['serve', '--port', 'eighty'], 'port'],
  [['serve', '--city', 'somewhere'], '--demo'],
  [['reset-password', ADMIN_EMAIL], 'no store'],
])('%j fails with one line that names the cause', async (args, cause) => {
  const { code, stdout, stderr } = await waybill([...args, '--data', scratchFolder()]);
  expect({ code, stdout, lines: stderr.trim().split('\n') }).toEqual({
    code: 1,
    stdout: '',
    lines: [expect.stringContaining(cause)],
  });
});
