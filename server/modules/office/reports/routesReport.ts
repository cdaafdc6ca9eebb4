import { sql } from 'kysely';
import type { ReportFilter, RoutesReport } from '../../../../domain/reports/dashboard.ts';
import { type Sums, sumAll } from '../../../../domain/reports/metrics.ts';
import { fullName } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';
import { routesInReport } from './filter.ts';

const COLUMNS = [
  'route_drops',
  'drops_in_order',
  'planned_seconds',
  'actual_seconds',
  'planned_metres',
  'actual_metres',
];
const WORST_ROUTES = 25;

type RouteRow = Sums & Omit<RoutesReport['routes'][number], 'sums'>;

export async function routesReport({ db, actor }: Reading, filter: ReportFilter): Promise<RoutesReport> {
  const chosen = sql`from route_facts where ${routesInReport(actor, filter)}`;
  const byDay = await sql<Sums & { key: string }>`
    select day as key, count(*) as routes, ${sql.raw(COLUMNS.map((name) => `sum(${name}) as ${name}`).join())}
    ${chosen} group by day order by day`.execute(db);
  const overrun = sql`actual_seconds - planned_seconds desc, run_id`;
  const worst = await sql<RouteRow>`
    select run_id::text as key, route_alias as name, ${fullName('users')} as driver_name, facts.day, is_tracked,
      1 as routes, ${sql.raw(COLUMNS.join())}
    from (select * ${chosen} order by ${overrun} limit ${WORST_ROUTES}) as facts
    join runs on runs.id = run_id left join users on users.id = runs.user_id order by ${overrun}`.execute(db);

  const days = byDay.rows.map(({ key, ...sums }) => ({ key, sums }));
  const routes = worst.rows.map(({ key, name, driver_name, day, is_tracked, ...sums }) => ({
    key,
    name,
    driver_name,
    day,
    is_tracked,
    sums,
  }));
  return { total: sumAll(days.map(({ sums }) => sums)), days, routes };
}
