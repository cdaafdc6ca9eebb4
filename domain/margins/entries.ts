import type { Sums } from '../reports/metrics.ts';

export const GROUPINGS = ['company', 'service', 'driver', 'route', 'day'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const MARGIN_METRICS = ['revenue', 'all_pay', 'vehicle_cost', 'margin', 'margin_share'] as const;
export type MarginMetric = (typeof MARGIN_METRICS)[number];

/** Rows that stand for no record. Each is named by the text `margins.rows.<key>`. */
const LOOSE_ROWS = ['idle', 'unfinished', 'credit', 'elsewhere', 'none', 'rest'] as const;
type LooseRow = (typeof LOOSE_ROWS)[number];
export const isLoose = (key: string): boolean => LOOSE_ROWS.includes(key as LooseRow);

export interface Amounts {
  revenue: number;
  pay: number;
  vehicle: number;
}

export interface EntryOrder {
  order_id: number;
  company_id: number;
  service_id: number | null;
  service_area_id: number | null;
  /** The last day that it can have an entry on. Null until it has ended. */
  last_day: string | null;
}

/** Money of one day. Every grouping adds up the same entries, so all have the same total. */
export interface Entry extends Amounts {
  /** `credit` is for no one order, and `elsewhere` is work on an order of another city or currency. */
  kind: 'order' | 'idle' | 'credit' | 'elsewhere';
  order: EntryOrder | null;
  company_id: number | null;
  driver_id: number | null;
  run_id: number | null;
  day: string;
}

export const NOTHING: Amounts = { revenue: 0, pay: 0, vehicle: 0 };

export type Key = string | number;

const looseKey = ({ kind }: Entry): LooseRow => (kind === 'order' ? 'none' : kind);

/** An order that has costs and no revenue yet must not make its customer look like a loss. */
const unfinished = ({ order }: Entry): LooseRow | null => (order && !order.last_day ? 'unfinished' : null);

export const KEY_OF: Record<Grouping, (entry: Entry) => Key> = {
  company: (entry) => unfinished(entry) ?? entry.company_id ?? looseKey(entry),
  service: (entry) => unfinished(entry) ?? entry.order?.service_id ?? looseKey(entry),
  driver: (entry) => entry.driver_id ?? looseKey(entry),
  route: (entry) => unfinished(entry) ?? entry.run_id ?? looseKey(entry),
  day: ({ day }) => day,
};

export function addTo(total: Amounts, { revenue, pay, vehicle }: Amounts): Amounts {
  total.revenue += revenue;
  total.pay += pay;
  total.vehicle += vehicle;
  return total;
}

export function tally<K>(totals: Map<K, Amounts>, key: K, amounts: Amounts): void {
  const total = totals.get(key);
  if (total) addTo(total, amounts);
  else totals.set(key, addTo({ ...NOTHING }, amounts));
}

export const marginOf = ({ revenue, pay, vehicle }: Amounts): number => revenue - pay - vehicle;

export const asSums = (amounts: Amounts): Sums => ({
  revenue: amounts.revenue,
  all_pay: amounts.pay,
  vehicle_cost: amounts.vehicle,
  margin: marginOf(amounts),
});

export type Row = [Key, Amounts];

/** The first `most` records of rows that are sorted, and all the loose rows. The other records join the `rest`. */
export function firstRows(rows: readonly Row[], most: number): Row[] {
  const kept = new Map<Key, Amounts>();
  let records = 0;
  for (const [key, amounts] of rows)
    tally(kept, typeof key === 'number' && ++records > most ? 'rest' : key, amounts);
  return [...kept];
}
