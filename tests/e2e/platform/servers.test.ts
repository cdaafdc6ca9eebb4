import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { connectStore } from '../../../server/db/connectStore.ts';
import { startJobs } from '../../../server/modules/platform/duties/jobs.ts';
import { runRush } from '../../support/rush.ts';
import { emptyStore, hasPostgres } from '../../support/stores.ts';

beforeEach(({ skip }) => skip(!hasPostgres(), 'PostgreSQL is not on PATH'));

test('of two servers, one runs each turn of a scheduled job', async () => {
  const location = await emptyStore('postgres');
  const turns = [];
  const duty = { name: 'count', everySeconds: 86_400, run: async () => void turns.push(1) };
  const stores = [await connectStore(location), await connectStore(location)];
  const stops = await Promise.all(stores.map(({ db }) => startJobs({ db }, [duty], 50)));
  onTestFinished(async () => {
    await Promise.all(stops.map((stop) => stop()));
    await Promise.all(stores.map((store) => store.close()));
  });
  await expect.poll(() => turns.length).toBeGreaterThan(0);
  await sleep(300);
  const { rows } =
    await sql`select count(*) as jobs, count(distinct singleton_on) as periods from pgboss.job`.execute(
      stores[0].db,
    );
  expect(rows[0].jobs).toBe(rows[0].periods);
  expect(turns.length).toBeLessThanOrEqual(rows[0].periods);
});

test('a rush on two servers that are killed in turn ends with each order delivered and told of, once', async () => {
  const terms = { kills: 2, drivers: 5, secondsBetweenKills: 1.5, ordersASecond: 2 };
  const { orders, faults } = await runRush(await emptyStore('postgres'), terms);
  expect(faults).toEqual([]);
  expect(orders).toBeGreaterThan(2);
});
