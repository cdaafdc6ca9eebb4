import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Group, ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { METRICS, type MetricName, metricValue, type Unit } from '../../../../domain/reports/metrics.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { readCity } from '../../firm/network/readCity.ts';
import type { Sheet } from '../../platform/sheets/sheet.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';
import { driversReport } from './driversReport.ts';
import { groupsOf, sitesOf } from './overview.ts';

export interface ReportTable {
  /** The action on `reports` that it takes. */
  needs: 'read' | 'read_drivers';
  heading: string;
  metrics: MetricName[];
  groups: (reading: Reading, filter: ReportFilter) => Promise<Group[]>;
}

const ORDER_METRICS: MetricName[] = [
  ...(['orders', 'cancelled', 'pickups', 'pickup_on_time', 'time_to_accept', 'waiting'] as const),
  ...([
    'delivered',
    'on_time',
    'late',
    'first_attempt',
    'failures',
    'rating',
    'eta_error',
    'charges',
  ] as const),
];

export const REPORT_TABLES: Record<string, ReportTable> = {
  sites: { needs: 'read', heading: 'fields.place_id', metrics: ORDER_METRICS, groups: sitesOf },
  days: {
    needs: 'read',
    heading: 'people.day',
    metrics: ORDER_METRICS,
    groups: async (reading, filter) =>
      (await groupsOf(reading, filter, 'site', { by: 'day' })).map((day) => ({ ...day, name: day.key })),
  },
  drivers: {
    needs: 'read_drivers',
    heading: 'fields.user_id',
    metrics: [
      'delivered',
      'on_time',
      'clocked',
      'drops_an_hour',
      'busy_share',
      'acceptance',
      'distance',
      'pay',
    ],
    groups: async (reading, filter) => (await driversReport(reading, filter)).drivers,
  },
};

/** Each unit's sign for the heading, and how many of ours make one of the sheet's. */
const unitsIn = (currency: string): Record<Unit, [sign: string, size: number]> => ({
  count: ['', 1],
  number: ['', 1],
  share: [' (%)', 0.01],
  seconds: [' (min)', 60],
  hours: [' (h)', 3600],
  metres: [' (km)', 1000],
  money: [` (${currency})`, minorUnitsPerMajor(currency)],
});

/** The metrics' headings, and a group's cells in plain numbers that a spreadsheet can add up. */
export function metricColumns(
  metrics: readonly MetricName[],
  currency: string,
  language: Language,
): { labels: string[]; cellsOf: (group: Group) => (number | null)[] } {
  const units = unitsIn(currency);
  const cell = (name: MetricName, { sums }: Group): number | null => {
    const value = metricValue(name, sums);
    return value === null ? null : Number((value / units[METRICS[name].unit][1]).toFixed(3));
  };
  return {
    labels: metrics.map(
      (name) => translate(language, `metrics.${name}.label`) + units[METRICS[name].unit][0],
    ),
    cellsOf: (group) => metrics.map((name) => cell(name, group)),
  };
}

/** One of the dashboard's tables. */
export async function reportSheet(
  reading: Reading,
  { heading, metrics, groups }: ReportTable,
  filter: ReportFilter,
  language: Language,
): Promise<Sheet> {
  const { labels, cellsOf } = metricColumns(
    metrics,
    (await readCity(reading, filter.city_id)).currency,
    language,
  );
  const rows = (await groups(reading, filter)).map((group) => [
    group.name ?? translate(language, 'reports.no_site'),
    ...cellsOf(group),
  ]);
  return { headings: [translate(language, heading), ...labels], batches: [rows] };
}
