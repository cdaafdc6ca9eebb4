import { sql } from 'kysely';
import { earlier } from '../../../domain/instants.ts';
import { addDays, dayStart } from '../../../domain/localTime.ts';
import { hourlyPay } from '../../../domain/payPlans.ts';
import type { DriversReport, Group, ReportFilter } from '../../../domain/reports/dashboard.ts';
import { addSums, type Sums, sumAll } from '../../../domain/reports/metrics.ts';
import { fullName, isAnyOf } from '../../db/expressions.ts';
import { asSystem, type Reading } from '../../work.ts';
import { inScope } from '../records/scope.ts';
import { cityOf } from './filter.ts';
import { groupsOf, piecesOf } from './overview.ts';

/** Clocked time, and the part of it in which a route of theirs was under way. */
async function timeOf(
  { db, now }: Reading,
  ids: number[],
  filter: ReportFilter,
  zone: string,
): Promise<Map<number, Sums>> {
  const times = new Map<number, Sums>();
  const seconds = (spans: string): unknown =>
    sql`(select coalesce(sum(extract(epoch from upper(span) - lower(span))), 0)::int from unnest(${sql.raw(spans)}) as span)`;
  for (const piece of piecesOf(filter)) {
    const [from, to] = [dayStart(piece.from, zone), earlier(dayStart(addDays(piece.to, 1), zone), now)];
    if (to <= from) break;
    const spans = sql`range_agg(tstzrange(greatest(started_at, ${from}), greatest(started_at, least(ended_at, ${to}))))`;
    const spansIn = (table: string): unknown => sql`(select ${spans} from (
      select started_at, ended_at from ${sql.table(table)} where user_id = driver and ended_at > ${from}
        and ended_at < ${to}::timestamptz + ${table === 'runs' ? '7 days' : '100 years'}::interval
      union all select started_at, ended_at from ${sql.table(table)} where user_id = driver and ended_at is null
      ) as periods where started_at < ${to})`;
    const { rows } = await sql<Sums & { driver: number }>`
      with spans as materialized (
        select driver, ${spansIn('clock_periods')} as clocked, ${spansIn('runs')} as busy from unnest(${ids}::int[]) as driver)
      select driver, ${seconds('clocked')} as clocked_seconds, ${seconds('clocked * busy')} as busy_seconds from spans`.execute(
      db,
    );
    for (const { driver, ...sums } of rows) times.set(driver, addSums(times.get(driver) ?? {}, sums));
  }
  return times;
}

const byId = (groups: Group[]): Map<number, Sums> =>
  new Map(groups.map(({ key, sums }) => [Number(key), sums]));

/** Clocked time belongs to no company or area, so what is measured against it covers all of a driver's work in the city. */
export async function driversReport(reading: Reading, filter: ReportFilter): Promise<DriversReport> {
  const { city_id, from, to } = filter;
  const { time_zone } = await cityOf(reading, city_id);
  const isNarrowed = Boolean(filter.company_id ?? filter.service_area_id);
  const measures = ['delivered', 'on_time', 'metres', 'pay', 'offers', 'offers_accepted'] as const;
  const work = byId(await groupsOf(reading, filter, 'driver', { measures }));
  const allWork =
    isNarrowed || reading.actor?.areaIds
      ? byId(await groupsOf(asSystem(reading), { city_id, from, to }, 'driver', { measures: ['delivered'] }))
      : work;

  const users = await reading.db
    .selectFrom('users')
    .select(['id', fullName('users').as('name'), 'pay_basis', 'pay_rate'])
    .where(
      sql<boolean>`(${isAnyOf('id', [...work.keys()])}
        or (${!isNarrowed} and user_type = 'driver' and city_id = ${city_id} and ${inScope(reading.actor, 'users')}))`,
    )
    .orderBy('name')
    .execute();
  const times = await timeOf(
    reading,
    users.map(({ id }) => id),
    filter,
    time_zone,
  );

  const drivers = users
    .map((user) => {
      const time = times.get(user.id) ?? {};
      const pay = isNarrowed ? 0 : hourlyPay(user, time.clocked_seconds ?? 0);
      const sums = sumAll([
        work.get(user.id) ?? {},
        time,
        { pay, all_drops: allWork.get(user.id)?.delivered },
      ]);
      return { key: String(user.id), name: user.name, sums };
    })
    .filter(({ sums }) => Object.values(sums).some(Boolean));
  return { total: sumAll(drivers.map(({ sums }) => sums)), drivers };
}
