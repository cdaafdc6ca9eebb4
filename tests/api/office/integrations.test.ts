import { describe, expect, onTestFinished, test, vi } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { MOBILE } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { reply, setForTest, useBamboo, useDeputy, useOpenReplay, useSentry } from '../../support/standIns.ts';

const server = useServer();
const stateOf = async (name) =>
  (await server.admin.get('/integrations')).find((state) => state.name === name);
const tryOut = (name) => server.admin.send('POST', `/integrations/${name}/test`);

test('each is off until an admin sets it up', async () => {
  const manager = await (await server.firm()).staff('manager');
  for (const { name, on } of await manager.get('/integrations'))
    expect([on, (await tryOut(name)).body.code]).toEqual([false, 'integration_off']);
  expect(await manager.get('/telemetry')).toEqual({ errors: false, openreplay: null });
  for (const code of ['geocoder_url', 'bamboo_url', 'deputy_url', 'sentry_dsn', 'openreplay_url']) {
    const setting = { object_setting: { value: server.url } };
    expect((await manager.send('PUT', `/object_settings/global.0.${code}`, setting)).status, code).toBe(403);
  }
});

describe('BambooHR', () => {
  const driver = (id, more) => ({
    ...{ id: `${id}`, firstName: 'Dee', lastName: `Hired${id}`, jobTitleName: 'Van Driver' },
    ...{ workEmail: `Hired${id}@example.com`, mobilePhone: `07700 900${id}`, ...more },
  });
  async function connect(employees) {
    const bamboo = await useBamboo(employees);
    await setForTest(server, { bamboo_url: bamboo.url, bamboo_api_key: bamboo.key });
    await server.app.db.deleteFrom('bamboo_employees').execute();
    return bamboo;
  }
  const sync = async () => (await server.admin.post('/bamboo/sync')).counts;
  const conflicts = () => server.admin.get('/bamboo/import_conflicts');
  const decide = ({ id }, decision) => server.admin.send('PUT', `/bamboo/import_conflicts/${id}/${decision}`);
  const hired = async (id) => (await server.admin.list('users', { email: `hired${id}@example.com` }))[0];

  test('imports the drivers from every page, through throttling and with no directory, once', async () => {
    const { city } = await server.firm();
    const clerks = Array.from({ length: 150 }, (_, n) => driver(1000 + n, { jobTitleName: 'Clerk' }));
    const bamboo = await connect([
      driver(201, { location: city.name }),
      ...clerks,
      driver(202),
      driver(203, { status: 'Inactive' }),
    ]);
    bamboo.hasDirectory = false;
    bamboo.next.push(reply(503, '', { 'retry-after': '0' }), reply(429, '', { 'retry-after': '0' }));
    expect(await sync()).toEqual({ created: 2, updated: 0, unchanged: 0, conflicts: 0 });
    expect(await hired(201)).toMatchObject({
      user_type: 'driver',
      mobile: '+447700900201',
      city_id: city.id,
    });
    bamboo.hasDirectory = true;
    expect(await sync()).toEqual({ created: 0, updated: 0, unchanged: 2, conflicts: 0 });
    bamboo.employees[0].lastName = 'Married';
    await server.pass(3600);
    expect((await hired(201)).last_name).toBe('Married');
  });

  test('lists what it cannot settle, and remembers each decision', async () => {
    const firm = await server.firm();
    const known = await firm.driver({ mobile: '+447700900311', clockedIn: false });
    const bamboo = await connect([
      driver(301),
      driver(302),
      driver(303, { mobilePhone: 'ask Sue' }),
      driver(304, { workEmail: server.admin.email }),
      driver(311),
    ]);
    await sync();
    await server.admin.put(`/users/${(await hired(301)).id}`, { user: { mobile: '+447700900999' } });
    bamboo.employees[1].status = 'Inactive';
    await sync();
    const open = Object.fromEntries((await conflicts()).map((each) => [each.kind, each]));
    expect(Object.keys(open).sort()).toEqual(['differs', 'email_taken', 'incomplete', 'left', 'same_person']);
    expect((await hired(302)).status).toBe('active');

    expect((await decide(open.email_taken, 'accept')).status).toBe(409);
    for (const kind of ['left', 'same_person']) await decide(open[kind], 'accept');
    for (const kind of ['differs', 'email_taken', 'incomplete']) await decide(open[kind], 'reject');
    expect((await decide(open.differs, 'accept')).body.code).toBe('conflict_decided');
    expect(await sync()).toMatchObject({ created: 0, updated: 0, conflicts: 0 });
    expect([(await hired(301)).mobile, (await hired(302)).status, (await hired(311)).id]).toEqual([
      '+447700900999',
      'disabled',
      known.id,
    ]);

    bamboo.employees = [];
    await sync();
    expect((await conflicts()).map(({ kind }) => kind)).toEqual(['left', 'left']);
    expect((await hired(301)).status).toBe('active');
  });

  test('finds a driver’s city where the directory hides locations, and asks for nobody where it shows them', async () => {
    const [{ city }] = [await server.firm(), await server.firm()];
    const bamboo = await connect([driver(501, { location: city.name }), driver(502)]);
    bamboo.directoryFields = ['workEmail', 'mobilePhone'];
    await sync();
    expect((await hired(501)).city_id).toBe(city.id);
    bamboo.directoryFields.push('location');
    bamboo.heard.length = 0;
    await sync();
    expect(bamboo.heard.map(({ path }) => path)).toEqual([
      '/api/v1/employees',
      '/api/v1/employees/directory',
    ]);
  });

  test('imports nobody with a key that may not see who has left', async () => {
    const bamboo = await connect([driver(601, { status: 'Inactive' })]);
    bamboo.restricted = ['status'];
    await expect(sync()).rejects.toThrow('may not see');
    expect(await hired(601)).toBeUndefined();
  });

  test('takes those whose job title has one of the set words', async () => {
    await connect([driver(401), driver(402, { jobTitleName: 'Fattorino' })]);
    await setForTest(server, { bamboo_job_titles: 'Autista, fattorino' });
    await sync();
    expect([await hired(401), await hired(402)]).toMatchObject([undefined, { user_type: 'driver' }]);
  });

  test('shows a refused key as its last error, does not try it again, and never sends it back', async () => {
    const bamboo = await connect([]);
    expect((await tryOut('bamboo')).status).toBe(200);
    bamboo.key = 'rotated';
    await server.pass(1);
    await server.pass(7200);
    expect(bamboo.heard).toHaveLength(2);
    expect(await stateOf('bamboo')).toMatchObject({ on: true, last_error: 'HTTP 401 Invalid API key' });
    expect(JSON.stringify(await server.admin.get('/object_settings?level=global&owner_id=0'))).not.toContain(
      'bamboo-key',
    );
  });
});

describe('Deputy', () => {
  const inHours = (hours) => Date.parse(server.now()) / 1000 + hours * 3600;
  const roster = (Id, Employee, from, to, more) => ({
    Id,
    Employee,
    StartTime: inHours(from),
    EndTime: inHours(to),
    OperationalUnit: 5,
    Published: true,
    ...more,
  });
  const sync = () => server.admin.post('/deputy/sync');
  async function connect(rosters) {
    const firm = await server.firm();
    const mobile = `+4477009005${firm.city.id.toString().padStart(2, '0')}`;
    const drivers = [
      await firm.driver({ clockedIn: false }),
      await firm.driver({ clockedIn: false, mobile }),
    ];
    const contacts = [
      { Email1: drivers[0].email.toUpperCase() },
      { Phone1: mobile.replace('+44', '0') },
      { Email1: 'cook@example.com' },
    ];
    const deputy = await useDeputy({
      Roster: rosters,
      Employee: contacts.map((ContactObject, n) => ({
        Id: n + 1,
        DisplayName: `Person ${n + 1}`,
        ContactObject,
      })),
    });
    await setForTest(server, { deputy_url: deputy.url, deputy_token: deputy.token });
    await server.app.db.deleteFrom('deputy_rosters').execute();
    const shiftsOf = (n) => server.admin.list('shifts', { user_id: drivers[n].id });
    return { deputy, drivers, shiftsOf };
  }

  test('published rosters become shifts, follow swaps and deletions, and a second sync changes nothing', async () => {
    const drafts = Array.from({ length: 600 }, (_, n) => roster(10 + n, 1, 50, 51, { Published: false }));
    const { deputy, shiftsOf } = await connect([
      roster(1, 1, 1, 9),
      roster(2, 2, 2, 10),
      roster(3, 3, 1, 9),
      roster(4, 0, 1, 9, { Open: true }),
      ...drafts,
      roster(900, 1, 25, 30),
      roster(901, 1, 26, 31),
    ]);
    expect(await sync()).toMatchObject({
      counts: { created: 4 },
      skipped: [{ reason: 'no_driver', name: 'Person 3' }, { reason: 'overlap' }],
    });
    const before = await shiftsOf(0);
    expect(before).toHaveLength(2);
    expect((await sync()).counts).toEqual({
      created: 0,
      updated: 0,
      removed: 0,
      unchanged: 4,
      timesheets: 0,
    });
    expect(await shiftsOf(0)).toEqual(before);

    deputy.Roster = [roster(1, 2, 1, 9), roster(2, 1, 2, 10)];
    expect(await sync()).toMatchObject({ counts: { updated: 2, removed: 2 }, skipped: [] });
    expect(await shiftsOf(0)).toMatchObject([{ starts_at: new Date(inHours(2) * 1000).toISOString() }]);

    deputy.next.push(reply(500));
    await expect(sync()).rejects.toThrow('HTTP 500');
    expect(await shiftsOf(0)).toHaveLength(1);
    deputy.Roster = [];
    expect((await sync()).counts.removed).toBe(2);
  });

  test('clocked time goes back once, even if a reply is lost or Deputy refuses it at first', async () => {
    const { deputy, drivers } = await connect([roster(1, 1, 0, 8)]);
    const StartTime = inHours(0);
    for (const driver of drivers) await driver.post(`${MOBILE}/clock_in`);
    await server.pass(600);
    for (const driver of drivers) await driver.post(`${MOBILE}/clock_out`);
    deputy.isPayrollClosed = true;
    expect((await sync()).skipped.map(({ reason }) => reason)).toEqual(['timesheet_refused', 'no_roster']);
    Object.assign(deputy, { isPayrollClosed: false, losesReplies: true });
    await expect(sync()).rejects.toThrow('HTTP 504');
    await sync();
    await sync();
    expect(deputy.Timesheet).toEqual([
      { Id: 1, Employee: 1, OperationalUnit: 5, StartTime, EndTime: StartTime + 600 },
    ]);
  });

  test('rosters are read only as far ahead as is set, and timesheets can be held back', async () => {
    const { deputy, drivers, shiftsOf } = await connect([roster(1, 1, 0, 8), roster(2, 1, 72, 80)]);
    await setForTest(server, { deputy_days_ahead: 2, deputy_timesheets: false });
    await drivers[0].post(`${MOBILE}/clock_in`);
    await server.pass(600);
    await drivers[0].post(`${MOBILE}/clock_out`);
    await sync();
    expect([(await shiftsOf(0)).length, deputy.Timesheet]).toEqual([1, []]);
  });

  test('a refusal that quotes the token is shown without it', async () => {
    const { deputy } = await connect([]);
    expect((await tryOut('deputy')).status).toBe(200);
    deputy.token = 'rotated';
    expect((await tryOut('deputy')).body.message).toBe('The service failed: HTTP 403 No access for Bearer …');
  });
});

describe('error reporting', () => {
  const frames = [
    { filename: 'https://firm.example/admin/orders?q=Cara', lineno: 1 },
    { filename: 'https://firm.example/assets/a-1.js', function: 'save' },
  ];
  const report = (type, value) =>
    server.admin.post('/telemetry/errors', {
      error: { type, value, frames, path: '/admin/orders/41?q=Cara' },
    });

  test('sends only in production, with no customer data, and pauses when told to', async () => {
    const sentry = await useSentry();
    await setForTest(server, { sentry_dsn: sentry.dsn });
    expect(await report('Error', 'in a test')).toEqual({ sent: false });
    vi.stubEnv('NODE_ENV', 'production');
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await server.admin.get('/telemetry')).toEqual({ errors: true, openreplay: null });

    await report('TypeError', "Cannot read properties of undefined (reading 'length')");
    await report(
      'TypeError',
      "Cannot create property 'x' on string 'Cara Customer' cara@example.com 07700 900123",
    );
    await report('Error', 'Cara of 12 Park Road');
    expect(sentry.events()[0]).toMatchObject({
      transaction: '/admin/orders/:id',
      user: { id: `${server.admin.id}` },
      exception: {
        values: [
          {
            value: "Cannot read properties of undefined (reading 'length')",
            stacktrace: { frames: [{}, { filename: '/assets/a-1.js' }] },
          },
        ],
      },
    });
    expect(JSON.stringify(sentry.events())).not.toMatch(/Cara|cara@|Park|900123/);

    sentry.next.push(reply(429, { detail: 'over quota' }, { 'retry-after': '30' }));
    for (const _time of [1, 2]) expect(await report('Error', '')).toEqual({ sent: false });
    expect([sentry.heard.length, (await stateOf('sentry')).last_error]).toEqual([4, 'HTTP 429 over quota']);
    await server.pass(31);
    expect(await report('Error', '')).toEqual({ sent: true });
  });

  test('its test names a DSN that is malformed or refused', async () => {
    const sentry = await useSentry();
    for (const [sentry_dsn, cause] of [
      ['nonsense', 'not of the form'],
      [sentry.dsn.replace(/7$/, '8'), 'bad project'],
    ]) {
      await setForTest(server, { sentry_dsn });
      expect((await tryOut('sentry')).body.message).toContain(cause);
    }
  });
});

test('OpenReplay is tested with its project key, and each of its two uses has a switch', async () => {
  const { url } = await useOpenReplay();
  await setForTest(server, {
    openreplay_url: `${url}/ingest`,
    openreplay_project_key: 'wrong',
    session_recording: true,
  });
  expect((await tryOut('openreplay')).body.message).toContain("project doesn't exist");
  const switches = async () => (await server.admin.get('/telemetry')).openreplay;
  expect(await switches()).toMatchObject({ analytics: false, recording: true });
  await setForTest(server, { openreplay_project_key: 'project', usage_analytics: true });
  expect((await tryOut('openreplay')).status).toBe(200);
  await setForTest(server, { session_recording: false });
  expect(await switches()).toMatchObject({ analytics: true, recording: false });
});

describe('OpenReplay', () => {
  async function connect(uses) {
    const replay = await useOpenReplay();
    await setForTest(server, { openreplay_url: replay.url, openreplay_project_key: 'project', ...uses });
    return replay;
  }

  test('is told whose analytics session it is where its server looks, and the version of the console’s tracker', async () => {
    const { sessions } = await connect({ usage_analytics: true });
    const { token } = await server.admin.post('/telemetry/analytics_token');
    expect(sessions.get(token)).toMatchObject({
      user_id: `${server.admin.id}`,
      platform: 'web',
      sdk_version: manifest.devDependencies['@openreplay/tracker'],
    });
  });

  test('has not failed when it leaves a session out of its sample', async () => {
    const replay = await connect({ session_recording: true });
    replay.isSampled = true;
    expect((await tryOut('openreplay')).status).toBe(200);
    async function failsWith(failure) {
      server.tick(1);
      await server.admin.post('/telemetry/recording', { failure });
      return (await stateOf('openreplay')).failed_at === server.now();
    }
    expect(await failsWith('Server error: 403. {"error":"capture rate miss, rate: 10"}')).toBe(false);
    expect(await failsWith('Server error: 500.')).toBe(true);
  });
});
