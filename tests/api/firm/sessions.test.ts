import { describe, expect, test } from 'vitest';
import { ADMIN_EMAIL, MOBILE, PASSWORD } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const ORDERS = 'subscription { orders_changed { id } }';
const NEW = { password: 'another long phrase', password_confirmation: 'another long phrase' };

const login = (email, password) =>
  server.anonymous.send('POST', '/user_sessions', { user_session: { email, password } });
const statusOfMe = async (client) => (await client.send('GET', '/me')).status;
const someone = async (role = 'manager', more = {}) => (await server.firm()).staff(role, more);
const reset = (link) =>
  server
    .as(new URL(link).searchParams.get('token'))
    .send('PUT', '/user_sessions/any/password_reset', { password_reset: NEW });
const recover = (email) =>
  server.anonymous.post('/user_sessions/any/password_recovery', { password_recovery: { email } });

describe('signing in', () => {
  test('gives the logged-in user, whatever the case of the email', async () => {
    const { body } = await login(` ${ADMIN_EMAIL.toUpperCase()}`, PASSWORD);
    expect(body).toMatchObject({ _id: body.id, first_name: 'Ada', user_role_cd: 1, permissions: [] });
    expect(body.app_refresh_token).not.toBe(body.app_token);
  });

  test('answers a wrong password and an unknown email alike', async () => {
    const [wrong, unknown] = [await login(ADMIN_EMAIL, 'guess'), await login('nobody@example.com', 'guess')];
    expect(wrong).toMatchObject({ status: 401, body: { message: 'Invalid login or password' } });
    expect(unknown.body).toEqual(wrong.body);
  });

  test('keeps drivers out of the console, and staff out of the driver API', async () => {
    const driver = await (await server.firm()).driver();
    expect((await login(driver.email, PASSWORD)).body.message).toBe(
      'Drivers are not allowed to access the application',
    );
    const session = { email: ADMIN_EMAIL, password: PASSWORD };
    expect((await server.anonymous.send('POST', `${MOBILE}/sessions`, { session })).status).toBe(403);
  });

  test.each(['Token token=T', 'Token token="T"', 'Bearer token=T', 'Bearer token="T"'])(
    '%s works',
    async (form) => {
      const authorization = form.replace(/T("?)$/, `${server.admin.token}$1`);
      expect((await server.anonymous.get('/me', undefined, { authorization })).email).toBe(ADMIN_EMAIL);
    },
  );

  test('stores neither a token nor a password as it is', async () => {
    const { db } = server.app;
    const stored = JSON.stringify([
      await db.selectFrom('sessions').selectAll().execute(),
      await db.selectFrom('users').selectAll().execute(),
    ]);
    for (const secret of [server.admin.app_token, server.admin.app_refresh_token, PASSWORD])
      expect(stored).not.toContain(secret);
  });

  test('is refused after 20 wrong passwords, for that account and a quarter of an hour', async () => {
    const manager = await someone();
    for (let guess = 0; guess < 20; guess++) await login(manager.email, 'guess');
    const refused = await login(manager.email, PASSWORD);
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '900']);
    expect((await login(ADMIN_EMAIL, PASSWORD)).status).toBe(200);
    await server.pass(900);
    expect((await login(manager.email, PASSWORD)).status).toBe(200);
  });

  test('is in the access log, with wrong passwords and sign-outs', async () => {
    const manager = await someone();
    await login(manager.email, 'guess');
    await manager.delete('/user_sessions/any');
    expect(await statusOfMe(manager)).toBe(401);
    const entries = await server.admin.get(`/users/${manager.id}/access_log`);
    expect(entries.map(({ event }) => event)).toEqual(['signed_out', 'wrong_password', 'signed_in']);
    expect(entries[0]).toMatchObject({ door: 'console', address: '127.0.0.1' });
  });
});

describe('a session', () => {
  test('expires, and its refresh token works once', async () => {
    const manager = await someone();
    await server.pass(12 * 3600);
    expect(await statusOfMe(manager)).toBe(401);
    const refresh = () =>
      server.anonymous.send('POST', '/user_sessions/any/refresh', {
        app_refresh_token: manager.app_refresh_token,
      });
    expect(await statusOfMe(server.as((await refresh()).body.app_token))).toBe(200);
    expect((await refresh()).status).toBe(401);
  });

  test.each([
    ['disabled', { status: 'disabled' }],
    ['given a new password', NEW],
  ])('ends with its socket when the user is %s', async (_, user) => {
    const manager = await someone();
    const heard = await server.subscribe(manager.token, ORDERS);
    await server.admin.put(`/users/${manager.id}`, { user });
    expect(await statusOfMe(manager)).toBe(401);
    await expect.poll(() => heard.closedWith).toBe(4403);
  });
});

describe('my own account', () => {
  test('takes a name and a language, and never a role', async () => {
    const observer = await someone('observer');
    const me = await observer.put('/me', {
      user: { first_name: 'Noor', language: 'it', user_type: 'admin' },
    });
    expect(me).toMatchObject({ first_name: 'Noor', language: 'it', user_type: 'observer' });
  });

  test('changes its password only with the old one, and stays signed in here alone', async () => {
    const manager = await someone();
    const refused = await manager.send('PUT', '/me/password', {
      user: { ...NEW, current_password: 'guess' },
    });
    expect(Object.keys(refused.body.errors)).toEqual(['current_password']);
    const { app_token } = await manager.put('/me/password', { user: { ...NEW, current_password: PASSWORD } });
    expect([await statusOfMe(manager), await statusOfMe(server.as(app_token))]).toEqual([401, 200]);
  });
});

describe('a forgotten password', () => {
  test('is mailed as a link that works once, in the user’s language, and only to an account', async () => {
    const mailbox = await useMailbox(server.admin);
    const manager = await someone('manager', { language: 'de' });
    expect(await recover('nobody@example.com')).toEqual(await recover(manager.email));
    await expect.poll(() => mailbox.received).toMatchObject([{ to: [manager.email] }]);
    expect(mailbox.received[0].text).toContain('Hallo Sam');
    const [link] = /http\S+/.exec(mailbox.received[0].text);
    expect([(await reset(link)).status, (await reset(link)).status]).toEqual([200, 401]);
    expect((await login(manager.email, NEW.password)).status).toBe(200);
  });

  test('with no mail set up says so, and an admin makes a link that lasts an hour', async () => {
    const manager = await someone();
    expect(await recover(manager.email)).toEqual({ mail_is_set_up: false });
    const makeLink = async () => (await server.admin.post(`/users/${manager.id}/password_link`)).link;
    const stale = await makeLink();
    await server.pass(3601);
    expect((await reset(stale)).status).toBe(401);
    expect((await reset(await makeLink())).status).toBe(200);
  });

  test('is no way for a manager into an admin’s account', async () => {
    const manager = await someone();
    const ownServer = { object_setting: { value: 'mail.example.com' } };
    expect((await manager.send('PUT', '/object_settings/global.0.smtp_host', ownServer)).status).toBe(403);
    expect((await manager.send('POST', `/users/${server.admin.id}/password_link`)).status).toBe(403);
    expect((await manager.send('PUT', `/users/${server.admin.id}`, { user: NEW })).status).toBe(403);
    expect((await manager.send('PUT', `/users/${manager.id}`, { user: { user_type: 'admin' } })).status).toBe(
      403,
    );
  });

  test('the test message reaches the admin, or names the mail server’s refusal', async () => {
    const mailbox = await useMailbox(server.admin);
    await server.admin.post('/mail/test');
    expect(mailbox.received).toMatchObject([{ to: [ADMIN_EMAIL] }]);
    await mailbox.set('smtp_password', 'wrong');
    expect((await server.admin.send('POST', '/mail/test')).body.message).toContain('Wrong password');
  });
});

test('the last admin cannot be disabled, demoted or deleted', async () => {
  const path = `/users/${server.admin.id}`;
  for (const user of [{ status: 'disabled' }, { user_type: 'manager' }]) {
    expect((await server.admin.send('PUT', path, { user })).body.code).toBe('last_admin');
  }
  expect((await server.admin.send('DELETE', path)).body.code).toBe('last_admin');
});
