import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const LOCKED = { status: 503, body: { code: 'record_locked' } };
const times = (count, make) => Array.from({ length: count }, make);

describe.runIf(process.env.TEST_STORE === 'postgres')('while another client holds a lock', () => {
  const server = useServer();

  /** Gives a function that lets go. */
  async function holding(statement) {
    const client = new pg.Client(server.app.location.databaseUrl);
    await client.connect();
    await client.query(`begin; ${statement}`);
    onTestFinished(() => client.end());
    return () => client.query('rollback');
  }
  const hold = (...orders) =>
    holding(`select from orders where id in (${orders.map(({ id }) => id)}) for update`);
  const cancel = ({ id }, headers) => server.admin.send('PUT', `/orders/${id}/cancel`, {}, headers);
  const statusOf = async ({ id }) => (await server.admin.get(`/orders/${id}`)).status;
  const manual = (firm, count) => Promise.all(times(count, () => firm.order({ assign_policy: 'manual' })));

  test('calls for its order fail with the cause, however many, and the rest go on meanwhile', async () => {
    const [held, free] = await manual(await server.firm(), 2);
    const letGo = await hold(held);
    let answered = 0;
    const stuck = times(150, () => cancel(held, { 'accept-language': 'de' }).finally(() => answered++));
    expect((await server.anonymous.send('GET', '/healthz')).status).toBe(200);
    expect([(await cancel(free)).status, await statusOf(held), answered]).toEqual([200, 'open', 0]);
    for (const reply of await Promise.all(stuck)) {
      expect(reply).toMatchObject({ status: 503, body: { message: expect.stringContaining('Sperre') } });
      expect(reply.headers.get('retry-after')).toBe('5');
    }
    const waiting = cancel(held);
    await statusOf(held);
    await letGo();
    expect((await waiting).status).toBe(200);
  });

  test('on a whole table, reads of it fail with the cause, and those of others go on', async () => {
    await holding('lock table tickets');
    let answered = 0;
    const stuck = times(30, () => server.admin.send('GET', '/tickets').finally(() => answered++));
    expect([(await server.admin.send('GET', '/cities')).status, answered]).toEqual([200, 0]);
    expect(await Promise.all(stuck)).toMatchObject(times(30, () => LOCKED));
  });

  test('a batch, and a move on the board, refuse that order alone', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const [held, ...free] = await manual(firm, 3);
    await hold(held);
    const [batch, move] = await Promise.all([
      server.admin.put('/orders/any/batch_cancel', { orders: [held.id, free[0].id] }),
      server.admin.post('/board/assign', {
        orders: [held, free[1]].map(({ id }) => ({ id, user_id: null })),
        driver_id: driver.id,
      }),
    ]);
    const refused = { id: held.id, message: expect.stringContaining('holds a lock') };
    expect([batch.results, move.refused]).toMatchObject([[refused, { ok: true }], [refused]]);
    expect(await Promise.all(free.map(statusOf))).toEqual(['order_cancelled', 'assigned']);
  });

  test('orders that are sent together with a repeat of its order are stored before that one fails', async () => {
    const firm = await server.firm();
    const post = (external_id) =>
      server.admin.send('POST', '/orders', firm.orderBody({ external_id, assign_policy: 'manual' }));
    await holding(`update orders set reference = 'x' where id = ${(await post('held')).body.id}`);
    let answered = 0;
    const stuck = times(5, () => post('held').finally(() => answered++));
    const others = await Promise.all(times(10, (_, index) => post(`free ${index}`)));
    expect([others.map(({ status }) => status), answered]).toEqual([times(10, () => 201), 0]);
    expect(await Promise.all(stuck)).toMatchObject(times(5, () => LOCKED));
  });

  test.each(['invite', 'direct'])('the only driver gets another order, by %s', async (strategy) => {
    const firm = await server.firm();
    await firm.settings({ driver_assignment_strategy: strategy, max_orders_per_driver: 1 });
    const driver = await firm.driver();
    const job_at = new Date(Date.parse(server.now()) + 7_200_000).toISOString();
    const scheduled = [await firm.order({ job_at }), await firm.order({ job_at })];
    const held = [await firm.order({ location: north(100) }), await firm.order({ location: north(200) })];
    const free = await firm.order({ location: north(3000) });
    await hold(scheduled[0], ...held);
    await server.pass();
    const given = await (strategy === 'direct' ? driver.orders() : driver.invitations());
    expect(given.map(({ id, order_id }) => order_id ?? id)).toEqual([free.id]);
    await server.pass(7200);
    expect(await Promise.all(scheduled.map(statusOf))).toEqual(['open', 'dispatching']);
  });

  test('positions, ETAs, risks and a cutoff go on for the other orders', async () => {
    const cutoff_time = new Date(Date.parse(server.now()) + 1_800_000).toISOString().slice(11, 16);
    const [firm, depot] = [
      await server.firm(),
      await server.firm({ place: { warehouse: true, cutoff_time } }),
    ];
    const driver = await firm.driver();
    const carried = [
      await firm.orderAt('delivery_started', driver),
      await firm.orderAt('pickup_done', driver),
    ];
    const queued = [await depot.order(), await depot.order()];
    const unplaced = await firm.order({ location: null, address_line_1: '1 Unknown Way' });
    await hold(carried[0], queued[0], unplaced);

    server.tick(7200);
    await driver.post(`${MOBILE}/positions`, { positions: [north(1000)] });
    await server.pass();
    const read = ({ id }) => server.admin.get(`/orders/${id}`);
    const other = await read(carried[1]);
    expect([other.eta_at >= server.now(), other.risks]).toEqual([true, ['late']]);
    expect((await Promise.all(queued.map(read))).map(({ run_id }) => run_id !== null)).toEqual([false, true]);
  });
});
