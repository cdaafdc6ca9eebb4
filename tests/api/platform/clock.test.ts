import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startDuties } from '../../../server/modules/platform/duties/startDuties.ts';
import { enrolDuty, takeTurn } from '../../../server/modules/platform/duties/turns.ts';
import { allRows } from '../../support/allRows.ts';
import { allowPrivateAddresses, useEndpoint } from '../../support/endpoint.ts';
import { ADMIN_EMAIL, MOBILE, north, signInDriver } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const [HOUR, DAY] = [3600, 86_400];
const after = (seconds) => new Date(Date.parse(server.now()) + seconds * 1000).toISOString();
const read = ({ id }) => server.admin.get(`/orders/${id}`);

beforeEach(() => server.pass(60));

/** The clock jumps ahead, `meanwhile` happens, and the clock is corrected. Short enough for a session, unless told. */
async function jumping(meanwhile = () => undefined, { seconds = 6 * HOUR, restart = false } = {}) {
  await server.pass(seconds);
  const result = await meanwhile();
  await server.pass();
  server.tick(-seconds);
  if (restart) await server.restart();
  await server.pass();
  return result;
}

test('after a day’s work a year ahead, what is still to do is today’s, and what was done is not rewritten', async () => {
  const firm = await server.firm();
  const driver = await firm.driver({ clockedIn: false });
  const [done, carried] = await jumping(
    async () => {
      const phone = await signInDriver(() => server.url, driver);
      const office = server.admin;
      const orderAt = async (status) => {
        const order = await office.post('/orders', firm.orderBody({ assign_policy: 'manual' }));
        await office.put(`/orders/${order.id}`, { order: { user_id: driver.id } });
        return phone.carry(order, status);
      };
      await phone.post(`${MOBILE}/clock_in`);
      await phone.moveTo(north(10));
      return [await orderAt('delivery_done'), await orderAt('delivery_started')];
    },
    { seconds: 365 * DAY },
  );
  const day = server.now().slice(0, 10);
  expect(await read(carried)).toMatchObject({ day, job_at: server.now(), deadline_at: after(HOUR) });
  expect((await read(carried)).eta_at < after(HOUR)).toBe(true);
  expect((await read(done)).ended_at).toBe(after(365 * DAY));
  const phone = await signInDriver(() => server.url, driver);
  expect((await phone.carry(carried)).status).toBe('delivery_done');
  await phone.post(`${MOBILE}/clock_out`);
});

test.each([false, true])(
  'an offer runs out on time, and the next round follows; with a restart: %s',
  async (restart) => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const order = await jumping(() => firm.order(), { restart });
    expect(await driver.invitations()).toMatchObject([{ order_id: order.id, expires_at: after(45) }]);
    await server.pass(46);
    const rounds = (await server.admin.get(`/orders/${order.id}/events`)).filter(
      ({ event_type }) => event_type === 'invited',
    );
    expect(rounds).toHaveLength(2);
  },
);

test('an order that found no driver meanwhile is offered at once, and one released early waits for its time', async () => {
  const firm = await server.firm();
  const scheduled = await firm.order({ job_at: after(3 * HOUR) });
  const order = await jumping(() => firm.order());
  const driver = await firm.driver();
  await server.pass();
  expect(await driver.invitations()).toMatchObject([{ order_id: order.id }]);
  expect(await read(scheduled)).toMatchObject({
    status: 'open',
    dispatch_at: scheduled.dispatch_at,
    risks: [],
  });
});

test('a position from meanwhile hides no later one, even before a duty has noticed', async () => {
  const driver = await (await server.firm()).driver();
  server.tick(6 * HOUR);
  await driver.moveTo(north(50));
  server.tick(-6 * HOUR + 5);
  await driver.moveTo(north(100));
  const { data } = await server.admin.post('/graphql', {
    query: '{ live_drivers { id location { lat lng } } }',
  });
  expect(data.live_drivers.find(({ id }) => id === driver.id).location).toEqual(north(100));
});

test('a webhook that was queued meanwhile is sent', async () => {
  allowPrivateAddresses();
  const endpoint = await useEndpoint();
  const firm = await server.firm({ company: { middleware_url: `http://127.0.0.1:${endpoint.port}` } });
  await server.pass(6 * HOUR);
  await firm.order();
  await server.pass(-6 * HOUR);
  await expect.poll(() => endpoint.heard.length).toBeGreaterThan(0);
});

test('a cutoff that the clock jumped over still comes', async () => {
  const firm = await server.firm({ place: { warehouse: true, cutoff_time: after(HOUR).slice(11, 16) } });
  await jumping();
  const order = await firm.order();
  await server.pass(HOUR + 1);
  expect((await read(order)).run_id).not.toBeNull();
});

test('a turn that was held by a server that died meanwhile is taken again', async () => {
  const duty = { name: 'count', everySeconds: HOUR, run: vi.fn(async () => undefined) };
  await enrolDuty(server.app, duty);
  await jumping(() =>
    server.app.db
      .updateTable('scheduler.duties')
      .set({ held_turn: 'scheduled', held_until: after(60), due_at: after(HOUR) })
      .execute(),
  );
  server.tick(21);
  await takeTurn(server.app, duty);
  await takeTurn(server.app, duty);
  expect(duty.run).toHaveBeenCalledOnce();
});

test.each([
  ['to 1970', () => Date.parse(server.now()) / 1000],
  ['by a month', () => 30 * DAY],
  ['into time that it has been through', () => 15],
])('a clock that wrongly falls back %s changes no record of what happened', async (_name, secondsOf) => {
  const firm = await server.firm();
  for (let turn = 0; turn < 3; turn++) await server.pass(10);
  const order = await firm.orderAt('delivery_done', await firm.driver());
  const history = async () => {
    const { orders, jobs, order_events, money_lines, clock_periods, positions } = await allRows(
      server.app.db,
    );
    const ofOrder = ({ id, order_id = id }) => order_id === order.id;
    return [
      clock_periods,
      positions,
      ...[orders, jobs, order_events, money_lines].map((rows) => rows.filter(ofOrder)),
    ];
  };
  const before = await history();
  const seconds = secondsOf();
  await server.pass(-seconds);
  server.tick(seconds);
  server.admin = await server.signIn(ADMIN_EMAIL);
  expect(await history()).toEqual(before);
});

test('nothing is deleted for its age while the clock is ahead', async () => {
  const duty = (name, needsSteadyClock) => ({
    name,
    everySeconds: HOUR,
    needsSteadyClock,
    run: vi.fn(async () => undefined),
  });
  const [expiry, other] = [duty('expire', true), duty('other', false)];
  onTestFinished(await startDuties(server.app, [expiry, other]));
  server.tick(365 * DAY);
  await expect.poll(() => other.run).toHaveBeenCalled();
  expect(expiry.run).not.toHaveBeenCalled();
  server.tick(-365 * DAY + 60);
  await expect.poll(() => expiry.run).toHaveBeenCalled();
});
