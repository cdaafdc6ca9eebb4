import { expect, test } from 'vitest';
import { runBurst } from '../../support/shops/burst.ts';
import { emptyStore, hasPostgres, removeStore } from '../../support/stores.ts';
import { whenDone } from '../../support/whenDone.ts';

test('no shop’s order is lost or doubled across kill -9', { timeout: 120_000 }, async ({ skip }) => {
  skip(process.env.TEST_STORE === 'postgres' && !hasPostgres(), 'PostgreSQL is not on PATH');
  const store = await emptyStore();
  whenDone(() => removeStore(store));
  expect(await runBurst(store, { count: 120, atOnce: 20, kill: true })).toMatchObject({
    lost: 0,
    doubled: 0,
  });
});
