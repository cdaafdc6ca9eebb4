import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { vacuum } from '../../../server/db/embedded/vacuum.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('the embedded store’s upkeep samples a large table again only once it has grown by a tenth', async () => {
  const { db } = server.app;
  async function sampledAfterAdding(count) {
    await sql`insert into samples select ${count}::int from generate_series(1, ${count}::int)`.execute(db);
    // The first round counts the new rows, and the second acts on the count.
    await vacuum(server.app.db);
    await vacuum(server.app.db);
    const { rows } = await sql`select n_distinct from pg_stats where tablename = 'samples'`.execute(db);
    return rows[0].n_distinct;
  }
  await sql`create table samples (batch int) with (autovacuum_enabled = false)`.execute(db);
  expect(await sampledAfterAdding(20_000)).toBe(1);
  expect(await sampledAfterAdding(500)).toBe(1);
  expect(await sampledAfterAdding(5000)).toBe(3);
});
