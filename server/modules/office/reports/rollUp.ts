import { sql } from 'kysely';
import type { Dimension } from '../../../../domain/reports/dashboard.ts';
import { MEASURES, type Sums } from '../../../../domain/reports/metrics.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { FactRow, RollupRow } from '../../../db/tables/reports.ts';
import type { App } from '../../platform/work/app.ts';
import { transact, type Work } from '../../platform/work/work.ts';
import { countRoutes } from './countRoutes.ts';
import { freshFacts } from './readStories.ts';

/** Few enough that dispatch never waits long for the embedded store. */
const CHANGES_AT_ONCE = 200;
const LONGEST_TURN_MILLISECONDS = 1000;

function cellsOf(facts: FactRow): [Dimension, string | number, Sums][] {
  type Cell = [Dimension, string | number, Sums];
  const { place_id, hour, door_minutes, stars, reasons, drivers } = facts;
  const rare = (isThere: unknown, cell: Cell): Cell[] => (isThere ? [cell] : []);
  return [
    ['site', place_id, facts],
    ['hour', hour, facts],
    ...rare(door_minutes !== null, ['door', door_minutes ?? 0, { delivered: 1 }]),
    ...rare(stars, ['stars', stars, { ratings: 1 }]),
    ...reasons.map((reason): Cell => ['reason', reason, { failures: 1 }]),
    ...Object.entries(drivers).map(([id, sums]): Cell => ['driver', id, sums]),
  ];
}

/** What the orders add now, less what they added before. */
function differences(before: readonly FactRow[], after: readonly FactRow[]): RollupRow[] {
  const rows = new Map<string, RollupRow>();
  const add = (facts: FactRow, sign: number): void => {
    const { city_id, day, company_id, service_area_id } = facts;
    for (const [dimension, key, sums] of cellsOf(facts)) {
      const place = { city_id, day, company_id, service_area_id, dimension, key: String(key) };
      const id = JSON.stringify(place);
      const row = rows.get(id) ?? (place as RollupRow);
      for (const name of MEASURES) row[name] = (row[name] ?? 0) + sign * (sums[name] ?? 0);
      rows.set(id, row);
    }
  };
  for (const facts of before) add(facts, -1);
  for (const facts of after) add(facts, 1);
  return [...rows.values()].filter((row) => MEASURES.some((name) => row[name] !== 0));
}

/** Gives whether more may be waiting. A change that commits meanwhile has a row of its own, and is counted next. */
async function countSome(work: Work): Promise<boolean> {
  const { db } = work;
  const { rows: taken } = await sql<{ order_id: number }>`
    delete from report_queue where (select pg_try_advisory_xact_lock(hashtext('waybill rollups')))
      and id = any(array(select id from report_queue order by id limit ${CHANGES_AT_ONCE}))
    returning order_id`.execute(db);
  const ids = [...new Set(taken.map(({ order_id }) => order_id))];
  if (ids.length === 0) return false;

  const before = await db.deleteFrom('order_facts').where(isAnyOf('order_id', ids)).returningAll().execute();
  const after = await freshFacts(work, ids);
  await sql`insert into order_facts select * from ${rowsLike('order_facts', after)}`.execute(db);
  await sql`
    insert into rollups select * from ${rowsLike('rollups', differences(before, after))}
    on conflict on constraint rollups_pkey
    do update set ${sql.raw(MEASURES.map((name) => `${name} = rollups.${name} + excluded.${name}`).join())}`.execute(
    db,
  );
  await countRoutes(work, ids);
  return taken.length === CHANGES_AT_ONCE;
}

/**
 * Brings facts and rollups into line with the orders that have changed. One server does so at a time.
 * After changing what a fact means, queue every order in a migration:
 * `insert into report_queue (order_id) select id from orders`.
 */
export async function rollUp(app: App): Promise<void> {
  if (!(await app.db.selectFrom('report_queue').select('id').limit(1).executeTakeFirst())) return;
  const until = performance.now() + LONGEST_TURN_MILLISECONDS;
  while ((await transact(app, null, countSome)) && performance.now() < until);
}
