import { connect } from 'node:net';
import PDFDocument from 'pdfkit';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { MOST_WAITING, whenTurnComes } from '../../../server/modules/platform/routes/heavyWork.ts';
import { idsOf } from '../../support/client.ts';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** Sends a request's head and as much of its body as is given. */
function begin(line, { token, body = '', length = Buffer.byteLength(body) }) {
  const socket = connect(Number(new URL(server.url).port), '127.0.0.1').on('error', () => {});
  const authorization = token ? `authorization: Bearer ${token}\r\n` : '';
  socket.write(`${line} HTTP/1.1\r\nhost: test\r\n${authorization}content-length: ${length}\r\n\r\n${body}`);
  return Object.assign(socket, {
    status: new Promise((resolve) => socket.once('data', resolve)).then((data) =>
      Number(String(data).slice(9, 12)),
    ),
  });
}

const post = (path, body) =>
  begin(`POST /api/v2${path}`, { token: server.admin.token, body: JSON.stringify(body) });

async function book(firm, count, fields) {
  const orders = Array.from(
    { length: count },
    (_, n) => firm.orderBody({ location: north(300 + 37 * n), ...fields }).order,
  );
  return idsOf((await server.admin.post('/orders/any/batch_create', { orders })).results);
}

describe('a body', () => {
  test.each([
    [413, 'POST /api/v2/user_sessions'],
    [401, 'POST /api/v2/orders'],
    [401, 'POST /api/v2/orders/import?place_id=1'],
    [401, 'PUT /api/mobile/v1/job_constraints'],
    [404, 'POST /api/v2/nowhere'],
  ])('is refused with %i before it is sent to %s', async (status, line) => {
    const socket = begin(line, { token: 'unknown', length: 2_000_000 });
    expect(await socket.status).toBe(status);
    socket.destroy();
  });

  test('that stalls or trickles loses its connection, and gets no refusal that a phone would take for final', async () => {
    vi.useFakeTimers({ toFake: ['setInterval'] });
    const sockets = [
      begin('POST /api/v2/user_sessions', { body: '{', length: 100 }),
      begin('POST /api/v2/orders/import?place_id=1', { token: server.admin.token, body: 'a', length: 1e7 }),
    ];
    const closed = sockets.map((socket) => new Promise((resolve) => socket.once('close', resolve)));
    await vi.waitFor(() => expect(vi.getTimerCount()).toBe(2));
    sockets[1].write('a');
    vi.advanceTimersByTime(20_000);
    await Promise.all(closed);
    expect(sockets.map(({ bytesRead }) => bytesRead)).toEqual([0, 0]);
  });
});

describe('a caller who hangs up', () => {
  test('stops their labels, and frees their turn', async () => {
    const firm = await server.firm();
    const order_ids = await book(firm, 4, { parcels: 500 });
    const pages = vi.spyOn(PDFDocument.prototype, 'addPage');
    const socket = post('/orders/labels', { order_ids });
    await vi.waitUntil(() => pages.mock.calls.length > 0, { timeout: 20_000 });
    socket.destroy();

    await server.admin.post('/orders/labels', { order_ids: await book(firm, 1) });
    expect(pages.mock.calls.length).toBeLessThan(1000);
  });

  test('while routes are planned gets none made', async () => {
    const firm = await server.firm({ place: { warehouse: true } });
    await book(firm, 30);
    const threads = vi.spyOn(process, 'emit');
    const socket = post(`/warehouses/${firm.place.id}/manual_flush`, {});
    await vi.waitUntil(() => threads.mock.calls.some(([event]) => event === 'worker'), { timeout: 20_000 });
    socket.destroy();

    const { runs } = await server.admin.post(`/warehouses/${firm.place.id}/manual_flush`, {});
    expect(runs.flatMap(({ order_ids }) => order_ids)).toHaveLength(30);
  });

  test('during a batch still has all of it done', async () => {
    const firm = await server.firm();
    const orders = await book(firm, 200, { assign_policy: 'manual' });
    const live = () => server.admin.list('orders', { id: orders, live: true });
    const socket = begin('PUT /api/v2/orders/any/batch_cancel', {
      token: server.admin.token,
      body: JSON.stringify({ orders }),
    });
    await vi.waitUntil(async () => (await server.admin.get(`/orders/${orders[0]}`)).live === false, {
      timeout: 20_000,
    });
    socket.destroy();
    await vi.waitFor(async () => expect(await live()).toEqual([]), { timeout: 20_000 });
  });
});

test('heavy work waits for its caller’s own turn, is refused past a queue, and is dropped if they have gone', async () => {
  const gone = new AbortController();
  const ask = (id, task) =>
    whenTurnComes({ app: server.app, viewer: { id }, signal: gone.signal }, 'pdf', task);
  let finish;
  const first = ask(901, () => new Promise((resolve) => (finish = resolve)));
  await new Promise(setImmediate);
  const task = vi.fn();
  const waiting = Promise.allSettled(Array.from({ length: MOST_WAITING }, () => ask(901, task)));

  await expect(ask(901, task)).rejects.toMatchObject({ status: 429 });
  expect(await ask(902, () => 'served')).toBe('served');
  gone.abort();
  finish();
  await Promise.all([first, waiting]);
  expect(task).not.toHaveBeenCalled();
});

test('a large plan is stored in steps, and a repeat gets the first reply', async () => {
  const firm = await server.firm({ place: { warehouse: true } });
  const ids = [...(await book(firm, 500)), ...(await book(firm, 2))];
  const orders = (await server.admin.list('orders', { id: ids })).map(({ id, version }) => ({ id, version }));
  const routes = [orders.slice(0, 500), orders.slice(500)].map((some) => ({
    starts_at: server.now(),
    orders: some,
  }));
  const commit = () =>
    server.admin.post(`/warehouses/${firm.place.id}/plan/commit`, { routes }, { 'idempotency-key': 'plan' });

  const first = await commit();
  expect(first.runs.flatMap(({ order_ids }) => order_ids)).toEqual(ids);
  expect(await commit()).toEqual(first);
});
