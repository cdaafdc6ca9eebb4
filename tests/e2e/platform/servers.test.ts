import { beforeEach, expect, test } from 'vitest';
import { runRush } from '../../support/rush.ts';
import { emptyStore, hasPostgres } from '../../support/stores.ts';

beforeEach(({ skip }) => skip(!hasPostgres(), 'PostgreSQL is not on PATH'));

test('a rush on two servers that are killed in turn ends with each order delivered and told of, once', async () => {
  const terms = { kills: 2, drivers: 5, secondsBetweenKills: 1.5, ordersASecond: 2 };
  const { orders, faults } = await runRush(await emptyStore('postgres'), terms);
  expect(faults).toEqual([]);
  expect(orders).toBeGreaterThan(2);
});
