import { sql } from 'kysely';
import type {
  Dimension,
  Group,
  Overview,
  ReportFilter,
  Summary,
} from '../../../../domain/reports/dashboard.ts';
import {
  addSums,
  MEASURES,
  type Measure,
  percentileOf,
  type Sums,
  sumAll,
} from '../../../../domain/reports/metrics.ts';
import { earlier } from '../../../../domain/time/instants.ts';
import { addDays } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import { inReport } from './filter.ts';

/** A long period is read in pieces, so that dispatch gets its turn at the embedded store between them. */
const DAYS_A_QUERY = 7;
/** More than a few seconds' work. */
const BACKLOG = 5000;

function piecesOf(filter: ReportFilter): ReportFilter[] {
  const pieces: ReportFilter[] = [];
  for (let from = filter.from; from <= filter.to; from = addDays(from, DAYS_A_QUERY))
    pieces.push({ ...filter, from, to: earlier(addDays(from, DAYS_A_QUERY - 1), filter.to) });
  return pieces;
}

export async function groupsOf(
  { db, actor }: Reading,
  filter: ReportFilter,
  dimension: Dimension,
  { by = 'key', measures = MEASURES }: { by?: 'key' | 'day'; measures?: readonly Measure[] } = {},
): Promise<Group[]> {
  const shown = measures.filter((name) => name !== 'pay' || may(actor, 'orders', 'read_pay'));
  const groups = new Map<string, Sums>();
  for (const piece of piecesOf(filter)) {
    const { rows } = await sql<Sums & { key: string }>`
      select ${sql.ref(by)}::text as key, ${sql.raw(shown.map((name) => `sum(${name}) as ${name}`).join())}
      from rollups where dimension = ${dimension} and ${inReport(actor, piece)} group by rollups.${sql.ref(by)}`.execute(
      db,
    );
    for (const { key, ...sums } of rows) groups.set(key, addSums(groups.get(key) ?? {}, sums));
  }
  return [...groups]
    .filter(([, sums]) => Object.values(sums).some(Boolean))
    .map(([key, sums]) => ({ key, sums }))
    .sort((a, b) => a.key.localeCompare(b.key));
}

async function summarise(reading: Reading, filter: ReportFilter, groups: readonly Group[]): Promise<Summary> {
  const { currency } = await readCity(reading, filter.city_id);
  const doors = await groupsOf(reading, filter, 'door', { measures: ['delivered'] });
  const counts = doors.map(({ key, sums }): [number, number] => [60 * Number(key), sums.delivered ?? 0]);
  const backlog = await reading.db.selectFrom('report_queue').select('id').offset(BACKLOG).limit(1).execute();
  const percentiles = { door_median: percentileOf(counts, 0.5), door_p90: percentileOf(counts, 0.9) };
  return {
    currency,
    is_ready: backlog.length === 0,
    total: { ...sumAll(groups.map(({ sums }) => sums)), ...percentiles },
  };
}

export async function summaryOf(reading: Reading, filter: ReportFilter): Promise<Summary> {
  return summarise(reading, filter, await groupsOf(reading, filter, 'site', { by: 'day' }));
}

export async function sitesOf(reading: Reading, filter: ReportFilter): Promise<Overview['sites']> {
  const sites = await groupsOf(reading, filter, 'site');
  const places = await reading.db
    .selectFrom('places')
    .select(['id', 'name', 'company_id'])
    .where(
      isAnyOf(
        'id',
        sites.map(({ key }) => Number(key)),
      ),
    )
    .execute();
  const named = new Map(places.map(({ id, ...place }) => [String(id), place]));
  return sites.map((site) => ({ ...site, ...named.get(site.key) }));
}

/** What the Pickup and Delivery parts show. */
export async function overviewOf(reading: Reading, filter: ReportFilter): Promise<Overview> {
  const days = await groupsOf(reading, filter, 'site', { by: 'day' });
  return {
    ...(await summarise(reading, filter, days)),
    days,
    sites: await sitesOf(reading, filter),
    reasons: await groupsOf(reading, filter, 'reason', { measures: ['failures'] }),
    stars: await groupsOf(reading, filter, 'stars', { measures: ['ratings'] }),
  };
}
