import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { URI } from 'otpauth';
import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { serve, waybillOn } from '../../support/cli.ts';
import { clientOf } from '../../support/client.ts';
import { useEndpoint } from '../../support/endpoint.ts';
import { see } from '../../support/expectPage.ts';
import { ADMIN_EMAIL, createFirm, MOBILE, PASSWORD, signIn } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { WITH_ADMIN } from '../../support/serverProcess.ts';
import { emptyStore, hasPostgres, scratchFolder } from '../../support/stores.ts';
import { givePicture } from '../../support/uploads.ts';

const open = useBrowser();
const ENV = { ...WITH_ADMIN, WAYBILL_ALLOW_PRIVATE_WEBHOOKS: '1' };
const keyFileOf = ({ dataDir }) => join(dataDir, 'secret.key');
const keyOf = (store) => readFileSync(keyFileOf(store), 'utf8').trim();

/** A running firm with every kind of secret, and a backup of it. */
async function firmWithSecrets() {
  const store = await emptyStore();
  const at = { server: await serve(store, ENV) };
  const url = () => at.server.url;
  const admin = await signIn(url, ADMIN_EMAIL);
  const endpoint = await useEndpoint();
  const middleware = { middleware_url: `http://127.0.0.1:${endpoint.port}/`, middleware_token: 'hush-token' };
  const firm = await createFirm(url, admin, { company: middleware });
  const { secret } = await admin.post(`/companies/${firm.company.id}/webhooks/secret`);
  await admin.put('/object_settings/global.0.smtp_password', { object_setting: { value: 'hush-mail' } });
  const manager = await firm.staff('manager');
  const totp = URI.parse((await manager.post('/me/two_step', { current_password: PASSWORD })).url);
  await manager.put('/me/two_step', { code: totp.generate() });
  const signInManager = (code) =>
    clientOf(url).send('POST', '/user_sessions', {
      user_session: { email: manager.email, password: PASSWORD, code },
    });
  const nextCode = () => totp.generate({ timestamp: Date.now() + 30_000 });
  const driver = await firm.driver();
  const pushKey = await driver.get(`${MOBILE}/push_key`);
  const order = await firm.order({ assign_policy: 'manual' });

  const file = join(scratchFolder(), 'firm.waybill');
  expect(await waybillOn(store, 'backup', file)).toMatchObject({ code: 0 });
  await at.server.kill('SIGTERM');
  endpoint.heard.length = 0;
  return {
    store,
    at,
    admin,
    endpoint,
    firm,
    secret,
    manager,
    signInManager,
    nextCode,
    driver,
    pushKey,
    order,
    file,
  };
}

test('a backup opens no secret on another machine, keeps all else, and gives them back when the key turns up', async () => {
  const {
    store,
    at,
    admin,
    endpoint,
    firm,
    secret,
    manager,
    signInManager,
    nextCode,
    driver,
    pushKey,
    order,
    file,
  } = await firmWithSecrets();
  for (const text of [keyOf(store), 'hush', secret])
    expect(String(gunzipSync(readFileSync(file)))).not.toContain(text);

  const other = await emptyStore();
  const { code, stdout } = await waybillOn(other, 'restore', file);
  expect(code).toBe(0);
  for (const words of [
    'the middleware token',
    'signs its webhooks',
    'The setting Mail',
    `${manager.email}: two-step`,
  ])
    expect(stdout).toContain(words);

  at.server = await serve(other, ENV);
  const { pathname, search } = new URL(order.tracking_url);
  expect(JSON.stringify(await clientOf(() => at.server.url).get(pathname + search))).toContain('Park Road');
  expect((await signInManager()).body.code).toBe('two_step_needed');
  expect((await signInManager(nextCode())).body.code).toBe('two_step_lost');
  expect(await driver.get(`${MOBILE}/push_key`)).not.toEqual(pushKey);
  await firm.order({ assign_policy: 'manual' });
  expect((await admin.send('POST', `/companies/${firm.company.id}/webhooks/test`)).body.message).toContain(
    'token was lost',
  );

  const page = await open(`${at.server.url}/admin`, { session: admin });
  await see(page.getByText('Secrets that must be entered again: 4'));
  await page.getByRole('link', { name: 'Show me' }).click();
  await page.getByRole('link', { name: /the middleware token/ }).click();
  await see(page.getByLabel('Middleware token'));
  await page.close();
  expect(endpoint.heard).toEqual([]);

  await at.server.kill('SIGTERM');
  at.server = await serve(other, { ...ENV, WAYBILL_OLD_SECRET_KEY: keyOf(store) });
  expect((await admin.get('/health/secrets')).lost).toEqual([]);
  expect((await signInManager(nextCode())).status).toBeLessThan(300);
  await expect.poll(() => endpoint.heard.length).toBeGreaterThan(0);
  const [{ headers, body }] = endpoint.heard;
  expect(headers.authorization).toBe('Bearer hush-token');
  expect(new Webhook(secret).verify(body, headers)).toHaveProperty('type');
}, 180_000);

test('a copy without the key reaches nobody, even where no password or token is asked for', async () => {
  const [store, copy] = [await emptyStore(), await emptyStore()];
  const original = await serve(store, ENV);
  let server = original;
  const url = () => server.url;
  const admin = await signIn(url, ADMIN_EMAIL);
  const endpoint = await useEndpoint();
  const mailbox = await useMailbox(await signIn(() => original.url, ADMIN_EMAIL), { authOptional: true });
  for (const code of ['smtp_user', 'smtp_password']) await mailbox.set(code, null);
  const firm = await createFirm(url, admin, {
    company: { middleware_url: `http://127.0.0.1:${endpoint.port}/` },
  });
  const file = join(scratchFolder(), 'firm.waybill');
  await waybillOn(store, 'backup', file);

  expect((await waybillOn(copy, 'restore', file)).stdout).toContain('Mail is paused');
  server = await serve(copy, ENV);
  const recover = () =>
    clientOf(url).post('/user_sessions/any/password_recovery', { password_recovery: { email: ADMIN_EMAIL } });
  await recover();
  expect((await admin.send('POST', `/companies/${firm.company.id}/webhooks/test`)).body.message).toContain(
    'secret was lost',
  );
  await admin.post('/mail/test');
  expect([endpoint.heard, mailbox.received]).toMatchObject([
    [],
    [{ text: expect.stringContaining('settings work') }],
  ]);
  await recover();
  await expect.poll(() => mailbox.received).toHaveLength(2);
  expect((await admin.get('/health/secrets')).lost).toMatchObject([{ kind: 'webhook_secret' }]);
}, 180_000);

test('the key may be put in place after the restore, and without it each secret can be entered again', async () => {
  const { store, at, admin, endpoint, firm, manager, signInManager, file } = await firmWithSecrets();
  const [withKey, without] = [await emptyStore(), await emptyStore()];
  for (const each of [withKey, without]) await waybillOn(each, 'restore', file);

  at.server = await serve(without, ENV);
  await firm.order({ assign_policy: 'manual' });
  const { secret } = await admin.post(`/companies/${firm.company.id}/webhooks/secret`);
  await admin.put(`/companies/${firm.company.id}`, { company: { middleware_token: 'new-token' } });
  await expect.poll(() => endpoint.heard.at(0)?.headers.authorization).toBe('Bearer new-token');
  expect(new Webhook(secret).verify(endpoint.heard[0].body, endpoint.heard[0].headers)).toHaveProperty(
    'type',
  );
  await admin.delete(`/users/${manager.id}/two_step`);
  expect((await signInManager()).status).toBeLessThan(300);
  expect((await admin.get('/health/secrets')).lost).toMatchObject([{ name: 'smtp_password' }]);
  await at.server.kill('SIGTERM');

  copyFileSync(keyFileOf(store), keyFileOf(withKey));
  at.server = await serve(withKey, ENV);
  expect((await admin.get('/health/secrets')).lost).toEqual([]);
}, 180_000);

test('a second server with another key or none refuses to start, and says where the right one is', async ({
  skip,
}) => {
  skip(!hasPostgres(), 'PostgreSQL is not on PATH');
  const first = await emptyStore();
  // Running servers are known by their connections' names.
  first.databaseUrl += '&application_name=dispatch';
  await serve(first);
  const second = { ...first, dataDir: scratchFolder() };
  const wrong = { WAYBILL_SECRET_KEY: 'not the key of this store' };
  for (const [store, env] of [
    [second, {}],
    [second, wrong],
    [first, wrong],
  ])
    await expect(serve(store, env)).rejects.toThrow('Copy secret.key from the --data folder');
  expect(existsSync(keyFileOf(second))).toBe(false);
  await serve(second, { WAYBILL_SECRET_KEY: keyOf(first) });
  copyFileSync(keyFileOf(first), keyFileOf(second));
  await serve(second, {});
}, 120_000);

test('a first start leads the admin to save the key, and leaves nothing for other accounts to read', async () => {
  const store = await emptyStore('embedded');
  const everything = () =>
    ['', ...readdirSync(store.dataDir, { recursive: true })].map((name) => join(store.dataDir, name));
  for (const path of everything()) chmodSync(path, lstatSync(path).isDirectory() ? 0o755 : 0o644);
  const server = await serve(store);
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  expect(server.output()).toContain(`Save a copy of ${keyFileOf(store)}`);
  const firm = await createFirm(() => server.url, admin);
  const driver = await firm.driver();
  await givePicture(driver, await firm.orderAt('delivery_arrived', driver));

  const page = await open(`${server.url}/admin`, { session: admin });
  await page.getByRole('link', { name: 'Show me' }).click();
  await page.getByLabel('Paste your copy').fill(keyOf(store));
  expect(await seriousAxeFaults(page, 'main')).toEqual([]);
  await page.getByRole('button', { name: 'Check' }).click();
  await see(page.getByText('a copy has been saved'));
  await page.getByRole('button', { name: 'Back up now' }).click();
  await page.getByText('Last good backup').waitFor();
  await page.close();
  await server.kill('SIGTERM');
  expect(everything().filter((path) => lstatSync(path).mode & 0o077)).toEqual([]);

  // A folder that also holds someone else's things is theirs to open or close.
  writeFileSync(join(store.dataDir, 'notes.txt'), '');
  for (const name of ['', 'store', 'secret.key']) chmodSync(join(store.dataDir, name), 0o755);
  await waybillOn(store, 'reset-password', ADMIN_EMAIL);
  expect(everything().filter((path) => lstatSync(path).mode & 0o077)).toEqual([
    store.dataDir,
    join(store.dataDir, 'notes.txt'),
  ]);
}, 180_000);
