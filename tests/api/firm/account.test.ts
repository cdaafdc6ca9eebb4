import { URI } from 'otpauth';
import { describe, expect, test } from 'vitest';
import { unlockAccount } from '../../../server/modules/firm/sessions/passwordReset.ts';
import { transact } from '../../../server/modules/platform/work/work.ts';
import { PASSWORD } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const current_password = PASSWORD;
const login = ({ email }, more, headers) =>
  server.anonymous.send(
    'POST',
    '/user_sessions',
    { user_session: { email, password: PASSWORD, ...more } },
    headers,
  );

async function withTwoStep(role = 'controller') {
  const firm = await server.firm();
  const person = await firm.staff(role);
  const totp = URI.parse((await person.post('/me/two_step', { current_password })).url);
  const codeAt = (seconds) => totp.generate({ timestamp: Date.parse(server.now()) + seconds * 1000 });
  expect((await login(person)).status).toBe(200);
  await person.put('/me/two_step', { code: codeAt(-30) });
  return { firm, person, codeAt };
}

describe('two-step sign-in', () => {
  test('takes the password and a fresh code, each code once', async () => {
    const { person, codeAt } = await withTwoStep();
    expect((await login(person)).body.code).toBe('two_step_needed');
    expect((await login(person, { password: 'wrong', code: codeAt(0) })).body.code).toBe('invalid_login');
    for (const code of [codeAt(-30), codeAt(90), '', 'éééééé', '1'])
      expect((await login(person, { code })).body.app_token).toBeUndefined();
    const code = codeAt(0).replace(/.../, '$& ');
    const replies = await Promise.all([login(person, { code }), login(person, { code })]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 422]);
  });

  test('limits guesses, which someone without the password cannot use up', async () => {
    const { person, codeAt } = await withTwoStep();
    for (let guess = 0; guess < 11; guess++) await login(person, { password: 'wrong', code: '000000' });
    expect((await login(person, { code: codeAt(0) })).status).toBe(200);
    for (let guess = 0; guess < 10; guess++) await login(person, { code: '000000' });
    expect((await login(person, { code: codeAt(30) })).status).toBe(429);
  });

  test('outlasts a password link, and is not replaced or turned off without the password', async () => {
    const { person } = await withTwoStep('manager');
    expect((await person.send('POST', '/me/two_step', { current_password })).status).toBe(409);
    expect((await person.send('POST', '/me/two_step/off', { current_password: 'wrong' })).status).toBe(422);
    expect((await person.send('DELETE', `/users/${person.id}/two_step`)).status).toBe(403);
    const { link } = await server.admin.post(`/users/${person.id}/password_link`);
    await server.as(new URL(link).searchParams.get('token')).put('/user_sessions/any/password_reset', {
      password_reset: { password: PASSWORD, password_confirmation: PASSWORD },
    });
    expect((await login(person)).body.code).toBe('two_step_needed');
  });

  test.each([
    ['its owner', (person) => person.post('/me/two_step/off', { current_password })],
    ['an admin', (person) => server.admin.delete(`/users/${person.id}/two_step`)],
    ['the command line', (person) => transact(server.app, null, (work) => unlockAccount(work, person.email))],
  ])('is turned off by %s, which the history shows', async (_, turnOff) => {
    const { firm, person } = await withTwoStep('admin');
    expect((await (await firm.staff('manager')).send('DELETE', `/users/${person.id}/two_step`)).status).toBe(
      403,
    );
    await turnOff(person);
    expect((await login(person)).body.two_step).toBe(false);
    expect((await server.admin.get(`/users/${person.id}/history`))[0].changes).toEqual({
      two_step: { before: true, after: false },
    });
  });
});

test('people list their own sessions, and end one or all the others', async () => {
  const person = await (await server.firm()).staff('observer');
  const other = async (agent) => (await login(person, {}, { 'user-agent': agent })).body;
  const [laptop, phone] = [await other('laptop'), await other('phone')];
  const refresh = ({ app_refresh_token }) =>
    server.anonymous.send('POST', '/user_sessions/any/refresh', { app_refresh_token });
  const statusOf = async ({ app_token }) => (await server.as(app_token).send('GET', '/me')).status;
  const listed = await person.get('/me/sessions');
  expect(listed).toMatchObject([
    { user_agent: 'phone', address: '127.0.0.1' },
    { current: false },
    { current: true },
  ]);

  const renewed = (await refresh(phone)).body;
  expect((await server.admin.send('DELETE', `/me/sessions/${listed[0].id}`)).status).toBe(404);
  await person.delete(`/me/sessions/${listed[0].id}`);
  expect([await statusOf(renewed), (await refresh(renewed)).status, await statusOf(laptop)]).toEqual([
    401, 401, 200,
  ]);
  await person.delete('/me/sessions');
  expect([await statusOf(laptop), await statusOf(person)]).toEqual([401, 200]);
});

test('guesses at the password from an open session are limited', async () => {
  const person = await (await server.firm()).staff('observer');
  const guess = () => person.send('POST', '/me/two_step', { current_password: 'wrong' });
  await Promise.all(Array.from({ length: 20 }, guess));
  expect((await guess()).status).toBe(429);
});
