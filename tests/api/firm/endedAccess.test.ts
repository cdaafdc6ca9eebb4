import { createECDH, randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { CENTRE, MOBILE, PASSWORD } from '../../support/firm.ts';
import { square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const NEW = { password: 'a new long password', password_confirmation: 'a new long password' };
let emails = 0;

const works = async (reply) => (await reply).status < 300;
const edit = ({ id }, user) => server.admin.put(`/users/${id}`, { user });

/** Each of these opens something, and gives a function that says whether it is still open. */
async function passwordLink(maker, { id }) {
  const token = new URL((await maker.post(`/users/${id}/password_link`)).link).searchParams.get('token');
  return () =>
    works(server.as(token).send('PUT', '/user_sessions/any/password_reset', { password_reset: NEW }));
}

const session = (person) => ({
  session: () => works(person.send('GET', '/me')),
  refresh: () =>
    works(
      server.anonymous.send('POST', '/user_sessions/any/refresh', {
        app_refresh_token: person.app_refresh_token,
      }),
    ),
});

async function openedByStaff(firm, person) {
  return {
    ...session(person),
    link: await passwordLink(server.admin, person),
    'link made for another': await passwordLink(person, await firm.driver()),
  };
}

async function openedByDriver(driver) {
  const { url: tracker } = await driver.post(`${MOBILE}/tracker`);
  const code = (await server.admin.post(`/users/${driver.id}/sign_in_code`)).url.split('#code=')[1];
  const keys = {
    p256dh: createECDH('prime256v1').generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  };
  await driver.put(`${MOBILE}/push_subscription`, { endpoint: `https://push.invalid/${driver.id}`, keys });
  const pushes = server.app.db.selectFrom('push_subscriptions').selectAll().where('user_id', '=', driver.id);
  return {
    session: session(driver).session,
    tracker: () => works(fetch(`${tracker}&lat=51.58&lon=-2.99`)),
    push: async () => (await pushes.execute()).length > 0,
    code: () => works(server.anonymous.send('POST', `${MOBILE}/sessions/code`, { code })),
  };
}

async function stillOpen(opened) {
  const names = [];
  for (const [name, isOpen] of Object.entries(opened)) if (await isOpen()) names.push(name);
  return names;
}

/** Each change is then undone where it can be, which must bring nothing back. */
const CHANGES = [
  [
    'a new email',
    (person) =>
      edit(person, { email: `new${++emails}@example.com` }).then(() => edit(person, { email: person.email })),
  ],
  ['a new password', (person) => edit(person, NEW)],
  [
    'a new role',
    (person) =>
      edit(person, { user_type: 'controller' }).then(() => edit(person, { user_type: person.user_type })),
  ],
  [
    'being disabled',
    (person) => edit(person, { status: 'disabled' }).then(() => edit(person, { status: 'active' })),
  ],
  ['being deleted', ({ id }) => server.admin.delete(`/users/${id}`)],
];

describe.each(CHANGES)('%s', (_name, change) => {
  test('ends all that a manager had open', async () => {
    const firm = await server.firm();
    const manager = await firm.staff('manager');
    const opened = await openedByStaff(firm, manager);
    const heard = await server.subscribe(manager.token, 'subscription { tables_changed }');
    await change(manager);
    expect(await stillOpen(opened)).toEqual([]);
    await expect.poll(() => heard.closedWith).toBe(4403);
  });

  test('ends all that a driver had open', async () => {
    const driver = await (await server.firm()).driver();
    const opened = await openedByDriver(driver);
    await change(driver);
    expect(await stillOpen(opened)).toEqual([]);
  });
});

test('a new name, sent with the rest of the form as it was, ends nothing', async () => {
  const firm = await server.firm();
  const [manager, driver] = [await firm.staff('manager'), await firm.driver()];
  const { link, ...ofManager } = await openedByStaff(firm, manager);
  for (const [person, opened] of [
    [manager, { ...ofManager, link }],
    [driver, await openedByDriver(driver)],
  ]) {
    await edit(person, {
      first_name: 'Noor',
      email: person.email.toUpperCase(),
      user_type: person.user_type,
      status: 'active',
    });
    expect(await stillOpen(opened)).toEqual(Object.keys(opened));
  }
});

test('new areas or companies end links and sockets, and the session sees by them at once', async () => {
  const [firm, other] = [await server.firm(), await server.firm()];
  const [manager, clerk] = [await firm.staff('manager'), await firm.staff('dispatcher')];
  const opened = {
    ...(await openedByStaff(firm, manager)),
    'link of the clerk': await passwordLink(server.admin, clerk),
  };
  const sockets = await Promise.all(
    [manager, clerk].map(({ token }) => server.subscribe(token, 'subscription { tables_changed }')),
  );
  const order = await firm.order();

  const area = await server.admin.post('/service_areas', {
    service_area: { name: 'Other', city_id: other.city.id, coordinates: square(CENTRE) },
  });
  await server.admin.put(`/service_areas/${area.id}/admins`, { user_ids: [manager.id] });
  await server.admin.delete(`/user_permissions/${clerk.permissions[0].id}`);
  await expect.poll(() => sockets.map(({ closedWith }) => closedWith)).toEqual([1012, 1012]);
  for (const person of [manager, clerk])
    expect((await person.send('GET', `/orders/${order.id}`)).status).toBe(404);
  expect(await stillOpen(opened)).toEqual(['session', 'refresh']);
});

test('a wiped phone loses all, and is still told so after its driver is disabled', async () => {
  const driver = await (await server.firm()).driver();
  const opened = await openedByDriver(driver);
  await server.admin.get(`/users/${driver.id}/remote_wipe`);
  expect(await stillOpen(opened)).toEqual([]);
  await edit(driver, { status: 'disabled' });
  expect((await driver.send('GET', '/me')).body.code).toBe('wiped');
});

test('a phone that signs out is pushed no more offers', async () => {
  const driver = await (await server.firm()).driver();
  const { push } = await openedByDriver(driver);
  await driver.delete('/user_sessions/any');
  expect(await push()).toBe(false);
});

test('sign-ins with the old password that are under way when it changes open nothing', async () => {
  const manager = await (await server.firm()).staff('manager');
  const user_session = { email: manager.email, password: PASSWORD };
  const signIns = Array.from({ length: 12 }, () =>
    server.anonymous.send('POST', '/user_sessions', { user_session }),
  );
  await edit(manager, NEW);
  for (const { body } of await Promise.all(signIns))
    expect(await works(server.as(body.app_token).send('GET', '/me'))).toBe(false);
});
