import * as z from 'zod';
import { named } from '../api/shapes.ts';

/** What is added up across orders. Every figure is one of these, or one divided by another. */
export const MEASURES = [
  ...['orders', 'cancelled', 'accepts', 'accept_seconds', 'pickups', 'pickups_on_time', 'pickups_late'],
  ...['wait_seconds', 'delivered', 'on_time', 'late', 'attempted', 'first_time', 'failures'],
  ...[
    'ratings',
    'stars',
    'etas',
    'eta_error_seconds',
    'metres',
    'charges',
    'pay',
    'offers',
    'offers_accepted',
  ],
] as const;

export type Measure = (typeof MEASURES)[number];

/** What comes from clocks, routes and invoices, and not from one order. */
const OTHER_MEASURES = [
  ...['clocked_seconds', 'busy_seconds', 'all_drops', 'door_median', 'door_p90', 'routes', 'route_drops'],
  ...['drops_in_order', 'planned_seconds', 'actual_seconds', 'planned_metres', 'actual_metres'],
  ...['revenue', 'all_pay', 'vehicle_cost', 'margin'],
] as const;

export const sumsReply = named(
  'ReportSums',
  z.partialRecord(z.enum([...MEASURES, ...OTHER_MEASURES]), z.number().nullable()),
);
export type Sums = z.output<typeof sumsReply>;

export type Unit = 'count' | 'number' | 'share' | 'seconds' | 'hours' | 'metres' | 'money';

export interface Metric {
  unit: Unit;
  of: keyof Sums;
  per?: keyof Sums;
  times?: number;
  /** The orders behind it are those that add to this. `routes` stands for the orders on the routes counted, and `margin` for those of a margin's figure. */
  behind: Measure | 'routes' | 'margin';
  better?: 'more' | 'less';
}

const count = (of: Measure, better?: Metric['better']): Metric => ({ unit: 'count', of, behind: of, better });
const share = (of: Measure, per: Measure): Metric => ({
  unit: 'share',
  of,
  per,
  behind: per,
  better: 'more',
});
const meanTime = (of: Measure, per: Measure): Metric => ({
  unit: 'seconds',
  of,
  per,
  behind: per,
  better: 'less',
});

/** Each has its name and its definition in the texts, as `metrics.<name>.label` and `.help`. */
export const METRICS = {
  orders: count('orders'),
  cancelled: count('cancelled', 'less'),
  charges: { unit: 'money', of: 'charges', behind: 'charges' },
  pickups: count('pickups'),
  pickup_on_time: share('pickups_on_time', 'pickups'),
  pickups_late: count('pickups_late', 'less'),
  time_to_accept: meanTime('accept_seconds', 'accepts'),
  waiting: meanTime('wait_seconds', 'pickups'),
  delivered: count('delivered'),
  on_time: share('on_time', 'delivered'),
  late: count('late', 'less'),
  door_median: { unit: 'seconds', of: 'door_median', behind: 'delivered', better: 'less' },
  door_p90: { unit: 'seconds', of: 'door_p90', behind: 'delivered', better: 'less' },
  first_attempt: share('first_time', 'attempted'),
  failures: count('failures', 'less'),
  rating: { unit: 'number', of: 'stars', per: 'ratings', behind: 'ratings', better: 'more' },
  ratings: count('ratings'),
  eta_error: meanTime('eta_error_seconds', 'etas'),
  clocked: { unit: 'hours', of: 'clocked_seconds', behind: 'delivered' },
  drops_an_hour: {
    unit: 'number',
    of: 'all_drops',
    per: 'clocked_seconds',
    times: 3600,
    behind: 'delivered',
  },
  busy_share: { unit: 'share', of: 'busy_seconds', per: 'clocked_seconds', behind: 'delivered' },
  acceptance: share('offers_accepted', 'offers'),
  distance: { unit: 'metres', of: 'metres', behind: 'delivered' },
  pay: { unit: 'money', of: 'pay', behind: 'pay' },
  routes: { unit: 'count', of: 'routes', behind: 'routes' },
  planned_time: { unit: 'seconds', of: 'planned_seconds', per: 'routes', behind: 'routes' },
  actual_time: { unit: 'seconds', of: 'actual_seconds', per: 'routes', behind: 'routes' },
  planned_distance: { unit: 'metres', of: 'planned_metres', behind: 'routes' },
  actual_distance: { unit: 'metres', of: 'actual_metres', behind: 'routes' },
  in_order: { unit: 'share', of: 'drops_in_order', per: 'route_drops', behind: 'routes' },
  revenue: { unit: 'money', of: 'revenue', behind: 'margin' },
  all_pay: { unit: 'money', of: 'all_pay', behind: 'margin' },
  vehicle_cost: { unit: 'money', of: 'vehicle_cost', behind: 'margin' },
  margin: { unit: 'money', of: 'margin', behind: 'margin' },
  margin_share: { unit: 'share', of: 'margin', per: 'revenue', behind: 'margin' },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof METRICS;

/** Null where there is nothing to measure, which is not the same as 0. */
export function metricValue(name: MetricName, sums: Sums): number | null {
  const { of, per, times = 1 }: Metric = METRICS[name];
  const value = sums[of];
  if (!per) return value === undefined ? 0 : value;
  const base = sums[per];
  return base ? ((value ?? 0) * times) / base : null;
}

export function addSums(total: Sums, more: Sums, sign = 1): Sums {
  for (const [name, value] of Object.entries(more) as [keyof Sums, number | null][])
    total[name] = (total[name] ?? 0) + sign * (value ?? 0);
  return total;
}

export const sumAll = (all: readonly Sums[]): Sums =>
  all.reduce<Sums>((total, sums) => addSums(total, sums), {});

/** The least value that `share` of all that were counted are at or under. */
export function percentileOf(
  counts: readonly [value: number, count: number][],
  share: number,
): number | null {
  let left = share * counts.reduce((total, [, each]) => total + each, 0);
  for (const [value, each] of [...counts].sort(([a], [b]) => a - b)) {
    left -= each;
    if (each > 0 && left <= 0) return value;
  }
  return null;
}
