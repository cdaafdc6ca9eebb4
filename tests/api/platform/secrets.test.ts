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
const isLocked = async () => (await server.admin.get('/health')).secrets_locked;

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
  expect(rows.server_keys.map(({ name }) => name).sort()).toEqual(['data', 'push']);
  for (const text of [
    'hush',
    'whsec_',
    secret.slice(6),
    new URL(url).searchParams.get('secret'),
    'privateKey',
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

test('WAYBILL_SECRET_KEY locks them, can be changed, and when lost costs the secrets alone', async () => {
  const before = (await allRows(server.app.db)).server_keys.find(({ name }) => name === 'data').value.key;
  expect(await isLocked()).toBe(false);
  await expect(restartWith('short')).rejects.toThrow('at least 16 characters');
  await restartWith(KEY);
  expect(await isLocked()).toBe(true);
  expect(JSON.stringify(await allRows(server.app.db))).not.toContain(before);

  await expect(restartWith()).rejects.toThrow('WAYBILL_SECRET_KEY is not set');
  await restartWith(NEXT_KEY, KEY);
  expect((await settingsFor(server.app)).smtp_password).toBe('hush-mail');

  await expect(restartWith(KEY)).rejects.toThrow('not their key');
  await runStoreCommand({ ...server.app.location, publicUrl: '' }, 'forget-secrets', '');
  await restartWith(KEY);
  expect((await settingsFor(server.app)).smtp_password).toBe(null);
  expect(await server.admin.get('/companies')).toHaveLength(2);
});
