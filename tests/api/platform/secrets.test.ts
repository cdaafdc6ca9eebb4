import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runStoreCommand } from '../../../server/modules/office/upkeep/storeCommands.ts';
import { settingsFor } from '../../../server/modules/platform/settings/settingsFor.ts';
import { allRows } from '../../support/allRows.ts';
import { MOBILE, PASSWORD } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { setForTest, useGeocoder } from '../../support/standIns.ts';

const server = useServer();
const [KEY, NEXT_KEY] = ['the first long key', 'the second long key'];

function restartWith(key, old) {
  vi.stubEnv('WAYBILL_SECRET_KEY', key);
  vi.stubEnv('WAYBILL_OLD_SECRET_KEY', old);
  onTestFinished(() => vi.unstubAllEnvs());
  return server.restart();
}
const secrets = () => server.admin.get('/health/secrets');
const keyFile = () => join(server.app.location.dataDir, 'secret.key');
const dataKey = async () =>
  (await allRows(server.app.db)).server_keys.find(({ name }) => name === 'data').value;

test('no secret is stored as it was given', async () => {
  const firm = await server.firm({ company: { middleware_token: 'hush-token' } });
  await server.admin.put('/object_settings/global.0.smtp_password', {
    object_setting: { value: 'hush-mail' },
  });
  const { secret } = await server.admin.post(`/companies/${firm.company.id}/webhooks/secret`);
  const { url } = await server.admin.post(
    '/me/two_step',
    { current_password: PASSWORD },
    { 'idempotency-key': 'a' },
  );
  await (await firm.driver()).get(`${MOBILE}/push_key`);

  const rows = await allRows(server.app.db);
  expect(rows.server_keys.map(({ name }) => name)).toContain('push');
  for (const text of [
    'hush',
    'whsec_',
    secret.slice(6),
    new URL(url).searchParams.get('secret'),
    'privateKey',
    readFileSync(keyFile(), 'utf8').trim(),
  ])
    expect(JSON.stringify(rows)).not.toContain(text);
});

test('with a secret set, orders that have no pin are still booked, alone, in a batch and by file', async () => {
  const { order, orderBody, place } = await server.firm();
  await server.admin.put('/object_settings/global.0.smtp_password', {
    object_setting: { value: 'hush-mail' },
  });
  await setForTest(server, { geocoder_url: (await useGeocoder([])).url });
  expect((await order({ location: null })).located).toBe(false);
  const orders = ['1 Quay Street', '2 Quay Street'].map(
    (address_line_1) => orderBody({ address_line_1, location: null }).order,
  );
  const { results } = await server.admin.post('/orders/any/batch_create', {
    company_id: place.company_id,
    orders,
  });
  expect(results).toMatchObject([{ ok: true }, { ok: true }]);
  const file =
    'Address,Postcode,Email\n3 Mill Lane,NP20 1AA,a@example.com\n4 Mill Lane,NP20 1AA,b@example.com';
  const imported = await server.admin.post(`/orders/import?place_id=${place.id}`, file, {
    'content-type': 'text/csv',
  });
  expect(imported.created).toBe(2);
});

test('secrets are not forgotten under a server that is running on PostgreSQL', async ({ skip }) => {
  skip(!server.app.location.databaseUrl, 'The embedded store is asked through its server');
  const before = (await allRows(server.app.db)).server_keys;
  await expect(
    runStoreCommand({ ...server.app.location, publicUrl: '' }, 'forget-secrets', ''),
  ).rejects.toThrow('Stop every server');
  expect((await allRows(server.app.db)).server_keys).toEqual(before);
});

test('an admin is asked for a copy of the key file until they show the right one', async () => {
  expect(await secrets()).toEqual({ key_file: keyFile(), saved: false, lost: [] });
  const copy = readFileSync(keyFile(), 'utf8');
  const show = (key, as = server.admin) => as.send('PUT', '/health/secrets/key_copy', { key });
  expect(await show(copy.slice(1))).toMatchObject({ status: 422 });
  expect(await show(copy, await (await server.firm()).staff('manager'))).toMatchObject({ status: 403 });
  expect((await secrets()).saved).toBe(false);
  await show(copy);
  await server.restart();
  expect((await secrets()).saved).toBe(true);
});

test('WAYBILL_SECRET_KEY replaces the key file, and each change of key moves every secret to a new data key', async () => {
  const [first, fileKey] = [await dataKey(), readFileSync(keyFile(), 'utf8').trim()];
  await expect(restartWith('short')).rejects.toThrow('at least 16 characters');
  await restartWith(KEY);
  expect(await secrets()).toEqual({ key_file: null, saved: true, lost: [] });
  const second = await dataKey();

  await expect(restartWith()).rejects.toThrow(/secret.key is not their key. Copy secret.key from/);
  await restartWith(NEXT_KEY, KEY);
  expect((await settingsFor(server.app)).smtp_password).toBe('hush-mail');
  // A column of secrets that the move does not know of would still name an old key.
  const stored = JSON.stringify(await allRows(server.app.db));
  for (const { id } of [first, second]) expect(stored).not.toContain(id);

  await expect(restartWith(KEY)).rejects.toThrow('WAYBILL_SECRET_KEY is not their key');
  await expect(restartWith(fileKey)).rejects.toThrow('WAYBILL_SECRET_KEY is not their key');
});

test('a key that is lost costs the secrets alone, and each leaves the list when it is entered again', async () => {
  await runStoreCommand({ ...server.app.location, publicUrl: '' }, 'forget-secrets', '');
  await restartWith();
  expect((await settingsFor(server.app)).smtp_password).toBe(null);
  expect(await server.admin.get('/companies')).toHaveLength(3);
  const [token, setting] = (await secrets()).lost;
  expect([token.kind, setting.name]).toEqual(['middleware_token', 'smtp_password']);

  const path = '/object_settings/global.0.smtp_password';
  const nodes = await server.admin.get('/object_settings?level=global&owner_id=0');
  const { own, version } = nodes.find(({ code }) => code === 'smtp_password');
  expect(own).toBe(false);
  await server.admin.put(path, { object_setting: { value: 'new-mail', version } });
  await server.admin.put(`/companies/${token.id}`, { company: { middleware_token: null } });
  expect((await secrets()).lost).toEqual([]);
  expect((await settingsFor(server.app)).smtp_password).toBe('new-mail');
});
