import {
  type Amounts,
  addTo,
  asSums,
  type Entry,
  firstRows,
  type Grouping,
  KEY_OF,
  type Key,
  type MarginMetric,
  NOTHING,
  type Row,
  tally,
} from '../../../../domain/margins/entries.ts';
import type { MarginOrders } from '../../../../domain/margins/report.ts';
import type { ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { metricValue } from '../../../../domain/reports/metrics.ts';
import type { Reading } from '../../platform/work/work.ts';
import { ROUTES_SHOWN, rowsBy } from './marginReport.ts';
import { namedGroups } from './names.ts';
import { entriesByDay } from './readEntries.ts';
import type { Crew } from './readWork.ts';

const ORDERS_SHOWN = 200;

/** One row of a grouping, or with no `by` the total. */
export interface Figure extends ReportFilter {
  by?: Grouping;
  key: string;
}

async function testFor(reading: Reading, crew: Crew, figure: Figure): Promise<(entry: Entry) => boolean> {
  const { by, key } = figure;
  if (by !== 'route' || key !== 'rest') return (entry) => !by || String(KEY_OF[by](entry)) === key;
  const [routes = []] = await rowsBy(reading, crew, figure, ['route']);
  const shown = new Map(firstRows(routes, ROUTES_SHOWN));
  return (entry) => !shown.has(KEY_OF.route(entry));
}

/** A row for each order with its part in the figure, given as soon as no later day can add to it. What is no order's comes last. */
export async function* rowsBehind(reading: Reading, crew: Crew, figure: Figure): AsyncGenerator<Row[]> {
  const counts = await testFor(reading, crew, figure);
  const open = new Map<Key, Amounts>();
  const lastDays = new Map<Key, string>();
  for await (const [day, entries] of entriesByDay(reading, crew, figure)) {
    for (const entry of entries.filter(counts)) {
      tally(open, entry.order?.order_id ?? entry.kind, entry);
      if (entry.order?.last_day) lastDays.set(entry.order.order_id, entry.order.last_day);
    }
    const whole = [...open].filter(([key]) => (lastDays.get(key) ?? '9') <= day);
    for (const [key] of whole) for (const map of [open, lastDays]) map.delete(key);
    if (whole.length > 0) yield whole;
  }
  yield [...open];
}

export async function marginOrders(
  reading: Reading,
  crew: Crew,
  figure: Figure & { sort: MarginMetric; order: 'asc' | 'desc' },
): Promise<MarginOrders> {
  const sign = figure.order === 'asc' ? 1 : -1;
  const rank = ([, amounts]: Row): number => {
    const value = metricValue(figure.sort, asSums(amounts));
    return value === null ? Number.MAX_VALUE : sign * value;
  };
  let kept: Row[] = [];
  for await (const rows of rowsBehind(reading, crew, figure)) {
    const ranked = [...kept, ...rows]
      .map((row) => ({ row, rank: rank(row) }))
      .sort((a, b) => a.rank - b.rank);
    kept = firstRows(
      ranked.map(({ row }) => row),
      ORDERS_SHOWN,
    );
  }
  return {
    currency: crew.city.currency,
    total: asSums(kept.reduce((total, [, amounts]) => addTo(total, amounts), { ...NOTHING })),
    orders: await namedGroups(reading, 'order', kept),
  };
}
