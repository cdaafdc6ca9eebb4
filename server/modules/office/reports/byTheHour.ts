import { sql } from 'kysely';
import { range } from '../../../../domain/collections/lists.ts';
import type {
  DayOfDemand,
  HourOfDemand,
  IntraDay,
  ReportFilter,
} from '../../../../domain/reports/dashboard.ts';
import { sumAll } from '../../../../domain/reports/metrics.ts';
import { addDays, dayStart, localDay, mondayOf } from '../../../../domain/time/localTime.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { inScope } from '../../platform/records/scope.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import { inReport } from './filter.ts';
import { groupsOf } from './overview.ts';

export type ReportScope = Omit<ReportFilter, 'from' | 'to'>;
type ByHour = (hour: number) => number | null;

const USUAL_WEEKS = 4;
const HOURS = range(0, 23);

function byHour(rows: { hour: number; count: number }[]): ByHour {
  return (hour) => rows.find((row) => row.hour === hour)?.count ?? 0;
}

/** A day with no order at all, such as one before the firm began, does not pull the mean down. */
async function usualOrders(
  { db, actor, now }: Reading,
  where: ReportScope,
  day: string,
  zone: string,
): Promise<ByHour> {
  let to = addDays(day, -7);
  while (to >= localDay(now, zone)) to = addDays(to, -7);
  const days = range(0, USUAL_WEEKS - 1).map((weeks) => addDays(to, -7 * weeks));
  const { rows } = await sql<{ hour: number; count: number }>`
    with counted as (select day, key::int as hour, orders from rollups where dimension = 'hour' and orders > 0
      and day = any(${days}::date[]) and ${inReport(actor, { ...where, from: days.at(-1) ?? to, to })})
    select hour, round(sum(orders) / (select count(distinct day) from counted), 1) as count from counted group by hour`.execute(
    db,
  );
  return rows.length > 0 ? byHour(rows) : () => null;
}

/** How many drivers have a shift or a clocked period that reaches into each hour of the wall clock. */
async function driversByHour(
  { db, actor, now }: Reading,
  kind: 'rostered' | 'clocked',
  { city_id, service_area_id }: ReportScope,
  day: string,
  zone: string,
): Promise<ByHour> {
  if (!may(actor, 'reports', 'read_drivers')) return () => null;
  const [from, to] = [dayStart(day, zone), dayStart(addDays(day, 1), zone)];
  const periods =
    kind === 'rostered'
      ? sql`select user_id, starts_at, ends_at from shifts where archived_at is null and coalesce(city_id, ${city_id}) = ${city_id}`
      : sql`select user_id, started_at as starts_at, coalesce(ended_at, ${now}) as ends_at from clock_periods
          where user_id in (select id from users where coalesce(city_id, ${city_id}) = ${city_id})`;
  const inArea = service_area_id
    ? sql`(service_area_ids = '{}' or ${service_area_id} = any(service_area_ids))`
    : sql`true`;
  const { rows } = await sql<{ hour: number; count: number }>`
    with today as materialized (select * from (${periods}) as periods where starts_at < ${to} and ends_at > ${from}
      and user_id in (select id from users where ${inArea} and ${inScope(actor, 'users')}))
    select extract(hour from slot at time zone ${zone})::int as hour, count(distinct user_id) as count
    from generate_series(${from}::timestamptz, ${to}::timestamptz - interval '1 hour', interval '1 hour') as slot
    join today on starts_at < slot + interval '1 hour' and ends_at > slot group by 1`.execute(db);
  return byHour(rows);
}

async function demandOn(
  reading: Reading,
  where: ReportScope,
  day: string,
  zone: string,
): Promise<HourOfDemand[]> {
  const usual = await usualOrders(reading, where, day, zone);
  const rostered = await driversByHour(reading, 'rostered', where, day, zone);
  return HOURS.map((hour) => ({ hour, usual: usual(hour), rostered: rostered(hour) }));
}

export async function intraDay(reading: Reading, where: ReportScope): Promise<IntraDay> {
  const { time_zone: zone } = await readCity(reading, where.city_id);
  const day = localDay(reading.now, zone);
  const counted = await groupsOf(reading, { ...where, from: day, to: day }, 'hour');
  const clocked = await driversByHour(reading, 'clocked', where, day, zone);
  const hours = (await demandOn(reading, where, day, zone)).map((each) => ({
    ...each,
    sums: counted.find(({ key }) => Number(key) === each.hour)?.sums ?? {},
    clocked_in: clocked(each.hour),
  }));
  return { day, total: sumAll(counted.map(({ sums }) => sums)), hours };
}

/** For the rota: the week that holds `day`. */
export async function weekOfDemand(reading: Reading, city_id: number, day: string): Promise<DayOfDemand[]> {
  const { time_zone: zone } = await readCity(reading, city_id);
  const week: DayOfDemand[] = [];
  for (const each of range(0, 6).map((index) => addDays(mondayOf(day), index)))
    week.push({ day: each, hours: await demandOn(reading, { city_id }, each, zone) });
  return week;
}
