import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();

async function totalOf(query) {
  const { headers } = await server.admin.send('GET', `/market_sectors?${new URLSearchParams(query)}`);
  return [Number(headers.get('content-range').split('/')[1]), headers.has('x-total-is-estimate')];
}

test('a list’s total is exact, except far ahead in a large table, where it says that it is an estimate', async () => {
  const { db } = server.app;
  const add = (from, to) =>
    sql`insert into market_sectors (id, name, wording, search_text, created_at, updated_at)
      select n, n, 'generic', 'sector', now(), now() from generate_series(${from}::int, ${to}::int) as n`.execute(
      db,
    );
  await sql`delete from market_sectors`.execute(db);
  await add(1, 6122);
  expect(await totalOf({ range: '[0,24]', filter: '{"q":"sector"}' })).toEqual([6122, false]);

  await add(60_000, 60_000);
  await sql`analyze market_sectors`.execute(db);
  expect(await totalOf({ range: '[0,24]' })).toEqual([6200, true]);
  expect(await totalOf({ range: '[2000,2024]' })).toEqual([6123, false]);
  expect(await totalOf({ range: '[2000,2024]', filter: '{"q":"sector"}' })).toEqual([6200, true]);
  expect(await totalOf({ range: '[0,24]', filter: '{"id_lte":3210}' })).toEqual([3210, false]);
});
