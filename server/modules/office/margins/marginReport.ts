import { sql } from 'kysely';
import {
  type Amounts,
  addTo,
  asSums,
  firstRows,
  GROUPINGS,
  type Grouping,
  KEY_OF,
  type Key,
  marginOf,
  NOTHING,
  type Row,
  tally,
} from '../../../../domain/margins/entries.ts';
import type { MarginReport } from '../../../../domain/margins/report.ts';
import type { Group, ReportFilter } from '../../../../domain/reports/dashboard.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { inScope } from '../../platform/records/scope.ts';
import { withTightHeap } from '../../platform/sheets/tightHeap.ts';
import type { Reading } from '../../platform/work/work.ts';
import { inReport } from '../reports/filter.ts';
import { namedGroups } from './names.ts';
import { entriesByDay } from './readEntries.ts';
import type { Crew } from './readWork.ts';

export const ROUTES_SHOWN = 50;

/** For each of `groupings`, all of its rows: days in their order, and others with the worst margin first. */
export async function rowsBy(
  reading: Reading,
  crew: Crew,
  filter: ReportFilter,
  groupings: readonly Grouping[],
): Promise<Row[][]> {
  const tallies = groupings.map((by) => ({ by, totals: new Map<Key, Amounts>() }));
  for await (const [, entries] of withTightHeap(entriesByDay(reading, crew, filter)))
    for (const { by, totals } of tallies)
      for (const entry of entries) tally(totals, KEY_OF[by](entry), entry);
  const worstFirst = ([a, ofA]: Row, [b, ofB]: Row): number =>
    marginOf(ofA) - marginOf(ofB) || (String(a) < String(b) ? -1 : 1);
  return tallies.map(({ by, totals }) => (by === 'day' ? [...totals] : [...totals].sort(worstFirst)));
}

async function leftOut(
  { db, actor }: Reading,
  { city }: Crew,
  filter: ReportFilter,
): Promise<Pick<MarginReport, 'other_currency_orders' | 'written_off'>> {
  const { from, to, company_id, service_area_id } = filter;
  const { rows } = await sql<{ written_off: number }>`
    select coalesce(sum(amount), 0)::bigint as written_off from payments
    where kind = 'write_off' and reversed_at is null and paid_on between ${from} and ${to} and ${!service_area_id}
      and city_id = ${city.id} and currency = ${city.currency} and company_id = coalesce(${company_id ?? null}::int, company_id)
      and ${inScope(actor, 'payments')}`.execute(db);
  const others = await sql<{ count: number }>`
    select count(*) from orders where currency <> ${city.currency} and ended_at is not null and ${inReport(actor, filter)}`.execute(
    db,
  );
  return { written_off: rows[0]?.written_off ?? 0, other_currency_orders: others.rows[0]?.count ?? 0 };
}

export async function marginReport(
  reading: Reading,
  crew: Crew,
  filter: ReportFilter,
  language: Language,
): Promise<MarginReport> {
  const all = await rowsBy(reading, crew, filter, GROUPINGS);
  const rowsOf = (by: Grouping): Row[] => all[GROUPINGS.indexOf(by)] ?? [];
  const groups = (by: Grouping, most = Infinity): Promise<Group[]> =>
    namedGroups(reading, by, firstRows(rowsOf(by), most), language);
  return {
    currency: crew.city.currency,
    total: asSums(rowsOf('day').reduce((total, [, amounts]) => addTo(total, amounts), { ...NOTHING })),
    company: await groups('company'),
    service: await groups('service'),
    driver: await groups('driver'),
    route: await groups('route', ROUTES_SHOWN),
    day: await groups('day'),
    has_vehicle_costs: crew.costed.size > 0,
    ...(await leftOut(reading, crew, filter)),
  };
}
