import { type RawBuilder, sql } from 'kysely';
import { chunksOf, idsOf } from '../../../../domain/collections/lists.ts';
import { hourlyPay, hourlyRate, planOn } from '../../../../domain/money/payPlans.ts';
import type { DriversReport, Group, ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { type Sums, sumAll } from '../../../../domain/reports/metrics.ts';
import { earlier } from '../../../../domain/time/instants.ts';
import { addDays, dayStart } from '../../../../domain/time/localTime.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { clockedSecondsOnDay } from '../../firm/shifts/hours.ts';
import { payPlansOf } from '../../lifecycle/money/payPlans.ts';
import { inScope } from '../../platform/records/scope.ts';
import { asSystem, type Reading } from '../../platform/work/work.ts';
import { groupsOf } from './overview.ts';

/** As with days, so that no one query holds the embedded store for long. */
const DRIVERS_A_QUERY = 20;

const secondsIn = (spans: string): RawBuilder<number> =>
  sql`(select coalesce(sum(extract(epoch from upper(span) - lower(span))), 0)::int from unnest(${sql.raw(spans)}) as span)`;

/** Clocked time, and the part of it in which a route of theirs was under way. */
async function timeOf(
  { db, now }: Reading,
  ids: number[],
  filter: ReportFilter,
  zone: string,
): Promise<Map<number, Sums>> {
  const [from, to] = [dayStart(filter.from, zone), earlier(dayStart(addDays(filter.to, 1), zone), now)];
  const spansIn = (table: string): RawBuilder<unknown> => sql`(
    select range_agg(tstzrange(started_at, greatest(started_at, coalesce(ended_at, ${to})))) from (
      select started_at, ended_at from ${sql.table(table)} where user_id = driver and ended_at > ${from}
      union all select started_at, ended_at from ${sql.table(table)} where user_id = driver and ended_at is null
    ) as periods where started_at < ${to})`;
  const times = new Map<number, Sums>();
  if (from >= to) return times;
  for (const some of chunksOf(ids, DRIVERS_A_QUERY)) {
    const { rows } = await sql<Sums & { driver: number }>`
      with spans as materialized (
        select driver, ${spansIn('clock_periods')} * tstzmultirange(tstzrange(${from}, ${to})) as clocked, ${spansIn('runs')} as busy
        from unnest(${some}::int[]) as driver)
      select driver, ${secondsIn('clocked')} as clocked_seconds, ${secondsIn('clocked * busy')} as busy_seconds from spans`.execute(
      db,
    );
    for (const { driver, ...sums } of rows) times.set(driver, sums);
  }
  return times;
}

/** By driver. Each day is paid by its own plan and rounded by itself, as on a statement. */
async function payForHours(
  reading: Reading,
  ids: number[],
  { from, to }: ReportFilter,
  zone: string,
): Promise<Map<number, number>> {
  const plansOf = await payPlansOf(reading, ids);
  const hourly = ids.filter((id) => plansOf(id).some(hourlyRate));
  const pay = new Map<number, number>();
  for (const some of chunksOf(hourly, DRIVERS_A_QUERY)) {
    const { rows } = await sql<{ driver: number; day: string; clocked: number }>`
      select driver, day, ${clockedSecondsOnDay(sql`driver`, zone, reading.now)} as clocked
      from unnest(${some}::int[]) as driver,
        (select ${from}::date + generate_series(0, ${to}::date - ${from}::date) as day) as days`.execute(
      reading.db,
    );
    for (const { driver, day, clocked } of rows)
      pay.set(driver, (pay.get(driver) ?? 0) + hourlyPay(planOn(plansOf(driver), day), clocked));
  }
  return pay;
}

const byId = (groups: Group[]): Map<number, Sums> =>
  new Map(groups.map(({ key, sums }) => [Number(key), sums]));

/** Clocked time belongs to no company or area, so what is measured against it covers all of a driver's work in the city. */
export async function driversReport(reading: Reading, filter: ReportFilter): Promise<DriversReport> {
  const { city_id, from, to } = filter;
  const { time_zone } = await readCity(reading, city_id);
  const isNarrowed = Boolean(filter.company_id ?? filter.service_area_id);
  const measures = ['delivered', 'on_time', 'metres', 'pay', 'offers', 'offers_accepted'] as const;
  const work = byId(await groupsOf(reading, filter, 'driver', { measures }));
  const allWork =
    isNarrowed || reading.actor?.areaIds
      ? byId(await groupsOf(asSystem(reading), { city_id, from, to }, 'driver', { measures: ['delivered'] }))
      : work;

  const users = await reading.db
    .selectFrom('users')
    .select(['id', fullName('users').as('name')])
    .where(
      sql<boolean>`(${isAnyOf('id', [...work.keys()])}
        or (${!isNarrowed} and user_type = 'driver' and city_id = ${city_id} and ${inScope(reading.actor, 'users')}))`,
    )
    .orderBy('name')
    .execute();
  const times = await timeOf(reading, idsOf(users), filter, time_zone);

  const forHours = await payForHours(reading, isNarrowed ? [] : idsOf(users), filter, time_zone);
  const drivers = users
    .map((user) => {
      const time = times.get(user.id) ?? {};
      const pay = forHours.get(user.id) ?? 0;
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
