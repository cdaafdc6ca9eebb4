import { sql } from 'kysely';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import healthTexts from '../../../i18n/en/health.late.json' with { type: 'json' };
import { up } from '../../../server/db/migrations/200_duties.ts';
import { askForDuty } from '../../../server/modules/platform/duties/oversight.ts';
import { SLOW_SECONDS, startDuties } from '../../../server/modules/platform/duties/startDuties.ts';
import { enrolDuty, takeTurn } from '../../../server/modules/platform/duties/turns.ts';
import { DUTIES } from '../../../server/start/duties.ts';
import { ADMIN_EMAIL } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const HOUR = 3600;

beforeEach(async () => {
  await sql`delete from scheduler.duties`.execute(server.app.db);
  server.tick(HOUR - ((Date.parse(server.now()) / 1000) % HOUR));
  server.admin = await server.signIn(ADMIN_EMAIL);
});

/** An hourly duty that is due, notes its turns, and does whatever `work` is at the time. */
async function hourly(name = 'count') {
  const duty = { name, everySeconds: HOUR, turns: [], work: () => undefined };
  duty.run = async (_app, { isAsked }) => {
    duty.turns.push(isAsked ? 'asked' : 'unasked');
    await duty.work();
  };
  await enrolDuty(server.app, duty);
  server.tick(15);
  return duty;
}

/** How many turns it has had, once a server has looked at it after so many seconds. */
async function turnsAfter(seconds, duty) {
  server.tick(seconds);
  await takeTurn(server.app, duty).catch(({ message }) => expect(message).toBe('Disk full'));
  return duty.turns.length;
}

/** Starts a turn that goes on until the function that this gives is called. */
async function startLongTurn(duty) {
  let finish;
  duty.work = () => new Promise((resolve) => (finish = resolve));
  const turn = takeTurn(server.app, duty);
  await expect.poll(() => finish).toBeDefined();
  duty.work = () => undefined;
  const end = () => {
    finish();
    return turn;
  };
  onTestFinished(end);
  return end;
}

const fail = () => Promise.reject(new Error('Disk full'));
const failures = async () => (await server.admin.get('/health')).failed_jobs;
const queue = async () => (await server.admin.get('/health')).queues.find(({ name }) => name === 'jobs');

test('of many servers, one runs each turn, and a restart adds none', async () => {
  const duty = await hourly();
  const allLook = () => Promise.all(Array.from({ length: 5 }, () => takeTurn(server.app, duty)));
  await allLook();
  await enrolDuty(server.app, duty);
  expect(await turnsAfter(HOUR - 16, duty)).toBe(1);
  server.tick(1);
  await allLook();
  expect(duty.turns).toEqual(['unasked', 'unasked']);
});

test('turns that were missed show as lag, and are made up by one', async () => {
  const duty = await hourly();
  server.tick(100);
  expect(await queue()).toMatchObject({ waiting: 1, overdue_seconds: 100 });
  expect([await turnsAfter(2 * HOUR, duty), await turnsAfter(2, duty)]).toEqual([1, 1]);
  expect(await queue()).toMatchObject({ waiting: 0, overdue_seconds: 0 });
});

test('a clock that ran a day fast does not stop a duty for a day', async () => {
  const duty = await hourly();
  expect(await turnsAfter(24 * HOUR, duty)).toBe(1);
  expect([await turnsAfter(-24 * HOUR, duty), await turnsAfter(2, duty)]).toEqual([2, 2]);
});

test('a failed turn is tried once more, then listed until an admin’s retry succeeds', async () => {
  const duty = Object.assign(await hourly(), { work: fail });
  expect([await turnsAfter(0, duty), await turnsAfter(59, duty)]).toEqual([1, 1]);
  expect([await failures(), (await queue()).waiting]).toEqual([[], 1]);
  expect(await turnsAfter(1, duty)).toBe(2);
  const [failure] = await failures();
  expect(failure).toEqual({
    id: expect.any(String),
    name: 'count',
    cause: 'Disk full',
    failed_at: server.now(),
  });
  expect(await turnsAfter(120, duty)).toBe(2);

  const retry = () => server.admin.post(`/health/jobs/${failure.id}/retry`);
  await retry();
  const end = await startLongTurn(duty);
  await retry();
  await end();
  await retry();
  expect([await turnsAfter(2, duty), await failures()]).toEqual([3, []]);
});

test('a turn that is asked for during another follows it, and its failure is listed at once', async () => {
  const duty = await hourly('back up');
  const end = await startLongTurn(duty);
  await server.admin.post('/health/backups');
  expect(await turnsAfter(2, duty)).toBe(1);
  await end();
  duty.work = fail;
  await turnsAfter(2, duty);
  expect(duty.turns).toEqual(['unasked', 'asked']);
  expect(await failures()).toMatchObject([{ name: 'back up' }]);
});

test('a turn whose server falls silent goes to another, and is listed if that one does too', async () => {
  const duty = await hourly();
  await startLongTurn(duty);
  expect([await turnsAfter(59, duty), await turnsAfter(2, duty)]).toEqual([1, 1]);
  server.tick(60);
  await startLongTurn(duty);
  expect(await turnsAfter(61, duty)).toBe(2);
  expect(await failures()).toMatchObject([{ cause: expect.stringContaining('Its server stopped') }]);
});

test('a server keeps its turn for as long as the work takes', async () => {
  const duty = await hourly();
  const timers = vi.spyOn(globalThis, 'setInterval');
  onTestFinished(() => timers.mockRestore());
  await startLongTurn(duty);
  const [renew] = timers.mock.calls.find(([, milliseconds]) => milliseconds === 15_000);
  for (let round = 0; round < 5; round++) {
    await turnsAfter(45, duty);
    await renew();
  }
  expect([duty.turns.length, (await queue()).waiting]).toEqual([1, 0]);
});

test('a long duty holds up no other, and stopping waits for it', async () => {
  const [long, other] = [await hourly('long'), await hourly('other')];
  const quick = { name: 'quick', everySeconds: 0.05, run: vi.fn(async () => undefined) };
  let finish;
  long.work = () => new Promise((resolve) => (finish = resolve));
  await askForDuty(server.app, 'other');
  const stop = await startDuties(server.app, [long, other, quick]);
  await expect.poll(() => [long.turns, other.turns]).toEqual([['unasked'], ['asked']]);
  expect(quick.run).toHaveBeenCalled();
  const stopped = stop().then(() => 'stopped');
  expect(await Promise.race([stopped, failures().then(() => 'waiting')])).toBe('waiting');
  finish();
  await stopped;
});

test('an upgrade keeps what pg-boss knew: failures, waiting turns, and when each duty last ran', async () => {
  const { db } = server.app;
  const id = '00000000-0000-4000-8000-000000000001';
  await sql
    .raw(`drop schema scheduler cascade; create schema pgboss;
    create type pgboss.job_state as enum ('created', 'retry', 'active', 'completed', 'cancelled', 'failed');
    create table pgboss.job (data jsonb, state pgboss.job_state, singleton_on timestamp, start_after timestamptz,
      completed_on timestamptz, output jsonb, id uuid default gen_random_uuid(), name text default 'duties');
    insert into pgboss.job values
      ('{"name":"vacuum"}', 'failed', '2027-01-01 09:00', null, '2027-01-01 09:01Z', '{"message":"Old"}', default),
      ('{"name":"vacuum"}', 'completed', '2027-01-01 09:05', null, '2027-01-01 09:05Z', null, default),
      ('{"name":"expire old rows"}', 'failed', '2027-01-01 09:00', null, '2027-01-01 09:01Z', '{"message":"Full"}', '${id}'),
      ('{"name":"send daily summaries"}', 'retry', '2027-01-01 09:00', '2027-01-01 09:01Z', null, null, default),
      ('{"name":"sync integrations"}', 'active', '2027-01-01 09:02', '2027-01-01 09:02Z', null, null, default),
      ('{"name":"back up","isAsked":true}', 'created', null, '2027-01-01 09:03Z', null, null, default)`)
    .execute(db);
  await up(db);

  const at = (time) => `2027-01-01T${time}:00.000Z`;
  const duties = await db.selectFrom('scheduler.duties').selectAll().orderBy('name').execute();
  expect(duties.map(({ name, due_at, next_turn }) => [name, due_at, next_turn])).toEqual([
    ['back up', at('09:03'), 'asked'],
    ['expire old rows', at('10:00'), 'scheduled'],
    ['send daily summaries', at('09:01'), 'retry'],
    ['sync integrations', at('09:02'), 'scheduled'],
    ['vacuum', at('09:10'), 'scheduled'],
  ]);
  expect(await failures()).toEqual([{ id, name: 'expire old rows', cause: 'Full', failed_at: at('09:01') }]);
  expect((await sql`select from pg_namespace where nspname = 'pgboss'`.execute(db)).rows).toEqual([]);
});

test('each duty that the health page may list has a label there', () => {
  const slow = DUTIES.filter(({ everySeconds }) => everySeconds >= SLOW_SECONDS);
  const keys = slow.map(({ name }) => `health.jobs.${name.replaceAll(' ', '_')}`);
  expect(keys.filter((key) => !(key in healthTexts))).toEqual([]);
});
