import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SETTING_CODES, SETTING_GROUPS } from '../../../domain/settings/index.ts';
import { settingsFor } from '../../../server/modules/platform/settings/settingsFor.ts';
import { translate } from '../../../server/modules/platform/texts/texts.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const set = (id, value) => server.admin.send('PUT', `/object_settings/${id}`, { object_setting: { value } });

async function nodeAt(level, { id }, code) {
  return (await server.admin.get(`/object_settings?level=${level}&owner_id=${id}`)).find(
    (node) => node.code === code,
  );
}

test('a value comes from the site, the company, the city, the firm or the default, and says which', async () => {
  const { city, company, place, order } = await server.firm();
  async function expectDeadline(minutes, node) {
    expect(await nodeAt('place', place, 'deadline_minutes')).toMatchObject({
      value: minutes,
      value_type: 'NUMBER',
      ...node,
    });
    const { deadline_at } = await order({ assign_policy: 'manual' });
    expect((Date.parse(deadline_at) - Date.parse(server.now())) / 60_000).toBe(minutes);
  }

  await expectDeadline(60, { own: false, inherited_from: 'default' });
  await set('global.0.deadline_minutes', 50);
  await expectDeadline(50, { own: false, inherited_from: 'global' });
  await set(`city.${city.id}.deadline_minutes`, 40);
  await expectDeadline(40, { own: false, inherited_from: 'city' });
  await set(`company.${company.id}.deadline_minutes`, 30);
  await expectDeadline(30, { own: false, inherited_from: 'company' });

  expect((await set(`place.${place.id}.deadline_minutes`, 20)).body.code).toBe('custom_settings_off');
  await server.admin.get(`/places/${place.id}/enable_custom_settings`);
  await set(`place.${place.id}.deadline_minutes`, 20);
  await expectDeadline(20, { own: true, inherited_value: 30, inherited_from: 'company' });
  await server.admin.get(`/places/${place.id}/disable_custom_settings`);
  await expectDeadline(30, { own: false });
  await server.admin.get(`/places/${place.id}/enable_custom_settings`);
  await expectDeadline(20, { own: true });

  await set(`place.${place.id}.deadline_minutes`, null);
  await set(`company.${company.id}.deadline_minutes`, null);
  await expectDeadline(40, { own: false, inherited_from: 'city' });
});

test('false and zero override what is inherited, and may be sent as text', async () => {
  const { city } = await server.firm();
  await server.admin.put('/object_settings', {
    object_settings: { clock_in_needs_shift: true, drop_fixed_cost: 300 },
  });
  expect((await set(`city.${city.id}.clock_in_needs_shift`, 'false')).body).toMatchObject({
    value: false,
    value_type: 'BOOLEAN',
    inherited_value: true,
  });
  await set(`city.${city.id}.drop_fixed_cost`, '0');
  expect(await settingsFor(server.app, { city_id: city.id })).toMatchObject({
    clock_in_needs_shift: false,
    drop_fixed_cost: 0,
  });
});

test('a bad value is refused by name, and so is the rest of its form', async () => {
  const { company } = await server.firm();
  const object_settings = { max_invites: 7, invite_timeout: 0, driver_assignment_strategy: 'lottery' };
  const { status, body } = await server.admin.send(
    'PUT',
    `/object_settings?level=company&owner_id=${company.id}`,
    { object_settings },
  );
  expect(status).toBe(422);
  expect(body.errors).toEqual({
    invite_timeout: 'At least 1',
    driver_assignment_strategy: 'Must be one of: invite, direct',
  });
  expect((await nodeAt('company', company, 'max_invites')).own).toBe(false);
  for (const id of [
    `company.${company.id}.language`,
    'global.0.nonsense',
    'global.1.language',
    'city.999999.max_invites',
    'nonsense',
  ])
    expect((await set(id, 'de')).status).toBe(404);
});

test('of two who change one setting from the same version, one is refused; other settings do not clash', async () => {
  const { city } = await server.firm();
  const save = (object_settings, versions) =>
    server.admin.send('PUT', `/object_settings?level=city&owner_id=${city.id}`, {
      object_settings,
      versions,
    });
  const invites = () => nodeAt('city', city, 'max_invites');

  const replies = await Promise.all(
    [7, 8, 9].map((max_invites) => save({ max_invites }, { max_invites: 0 })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  expect((await save({ invite_timeout: 30 }, { invite_timeout: 0, max_invites: 0 })).status).toBe(200);
  const first = await invites();
  expect((await save({ invite_timeout: 20, max_invites: 2 }, { max_invites: 0 })).body.code).toBe('stale');
  expect((await nodeAt('city', city, 'invite_timeout')).value).toBe(30);
  await set(first.id, first.value);
  expect(await invites()).toEqual(first);

  await set(first.id, null);
  await set(first.id, 3);
  const change = (version) =>
    server.admin.send('PUT', `/object_settings/${first.id}`, { object_setting: { value: 4, version } });
  expect((await change(first.version)).body.code).toBe('stale');
  expect((await change((await invites()).version)).body.value).toBe(4);
});

test('a secret is stored and never sent back, not even in the log', async () => {
  const saved = await set('global.0.smtp_password', 'hush-hush');
  expect(saved.body).toMatchObject({ own: true, value: null });
  expect((await settingsFor(server.app)).smtp_password).toBe('hush-hush');
  const log = await server.admin.get('/object_settings/history');
  expect(Object.keys(log[0].changes)).toEqual(['settings.smtp_password']);
  expect(JSON.stringify([log, await server.admin.get('/object_settings')])).not.toContain('hush');
});

test('a change is in its owner’s log', async () => {
  const { company } = await server.firm();
  await set(`company.${company.id}.max_invites`, 9);
  expect((await server.admin.get(`/companies/${company.id}/history`))[0].changes).toEqual({
    'settings.max_invites': { before: null, after: 9 },
  });
});

test('anyone can read the terms', async () => {
  const text = 'Parcels travel at the sender’s risk.\n'.repeat(1000).trim();
  await set('global.0.terms_and_conditions', text);
  expect(await server.anonymous.get('/terms')).toEqual({ text });
});

test('every setting is explained, read by something, and named by another test', () => {
  const keys = [
    ...Object.keys(SETTING_GROUPS).map((group) => `settings.groups.${group}`),
    ...SETTING_CODES.flatMap((code) => [`settings.${code}.label`, `settings.${code}.help`]),
  ];
  expect(keys.filter((key) => translate('en', key) === key)).toEqual([]);

  function unnamedIn(folders, except) {
    const source = folders
      .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
      .filter((file) => /\.tsx?$/.test(file) && !except.test(file))
      .map((file) => readFileSync(file, 'utf8'))
      .join('\n');
    return SETTING_CODES.filter((code) => !source.includes(code));
  }
  expect(unnamedIn(['server', 'domain', 'resources'], /^(domain\/settings|server\/demo)\//)).toEqual([]);
  expect(unnamedIn(['tests'], /^tests\/(bench\/|api\/platform\/settings\.test)/)).toEqual([]);
});
