import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { shareOf } from '../../../server/db/shares.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const times = (count, make) => Array.from({ length: count }, make);

async function keyOf({ company }) {
  const { token } = await server.admin.post(`/companies/${company.id}/api_keys`, {
    api_key: { name: 'Shop' },
  });
  return server.as(token);
}

/** Shares go by elapsed time. Gives a function that moves it on, so that no count depends on the machine's speed. */
function stopTime() {
  let now = performance.now();
  const spy = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => spy.mockRestore());
  return (seconds) => (now += seconds * 1000);
}

/** How many of so many requests are let in. They ask for nothing, as it is the asking that counts. */
async function admitted({ token }, count) {
  let total = 0;
  for (let sent = 0; sent < count; sent++) {
    const reply = await server.http.inject({
      url: '/api/v2/nowhere',
      headers: { authorization: `Bearer ${token}` },
    });
    total += Number(reply.statusCode !== 429);
  }
  return total;
}

test('a key has a burst of 1,000 and then 200 a second, and past that it alone is told to wait', async () => {
  const firm = await server.firm();
  const [key, other] = [await keyOf(firm), await keyOf(firm)];
  const pass = stopTime();
  expect(await admitted(key, 1010)).toBe(1000);
  const refused = await key.send('POST', '/orders', firm.orderBody());
  expect([refused.status, refused.body.code, refused.headers.get('retry-after')]).toEqual([
    429,
    'over_share',
    '1',
  ]);
  expect([await other.get('/orders'), (await key.send('GET', '/healthz')).status]).toEqual([[], 200]);
  pass(1.001);
  expect(await admitted(key, 210)).toBe(200);
});

test('a driver’s phone has a larger share, and no endless one', async () => {
  const driver = await (await server.firm()).driver({ at: null, clockedIn: false });
  stopTime();
  await driver.orders();
  expect(await admitted(driver, 2010)).toBe(1999);
});

test('a shop’s 300 orders at once are all taken', async () => {
  const firm = await server.firm();
  const key = await keyOf(firm);
  const replies = await Promise.all(
    times(300, () => key.send('POST', '/orders', firm.orderBody({ assign_policy: 'manual' }))),
  );
  expect(replies.map(({ status }) => status)).toEqual(times(300, () => 201));
});

test('one caller’s many slow requests are overtaken by another’s', async () => {
  let [done, isOver] = [0, false];
  const slow = times(200, () =>
    shareOf(server.app.db, 'greedy')
      .connection()
      .execute(async (held) => {
        if (!isOver) await sql`select pg_sleep(0.2)`.execute(held);
        done++;
      }),
  );
  await server.admin.get('/cities');
  isOver = true;
  expect(done).toBeLessThan(100);
  await Promise.all(slow);
});

test('the health check needs no free connection', async () => {
  let letGo;
  const untilChecked = new Promise((resolve) => (letGo = resolve));
  const holders = times(12, () => server.app.db.connection().execute(() => untilChecked));
  expect((await server.anonymous.send('GET', '/healthz').finally(letGo)).status).toBe(200);
  await Promise.all(holders);
});
