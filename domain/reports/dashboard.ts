import type { Measure, Sums } from './metrics.ts';

/** Days are local to the city, and both count. */
export interface ReportFilter {
  city_id: number;
  service_area_id?: number;
  company_id?: number;
  from: string;
  to: string;
}

/** What orders are added up by, within a day, an area and a company. */
export const DIMENSIONS = ['site', 'hour', 'door', 'reason', 'stars', 'driver'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** The orders behind a figure: the `behind` filter of the orders' list. */
export interface Behind extends ReportFilter {
  measure: Measure | 'routes';
  dimension?: Dimension;
  key?: string;
}

export interface Group {
  key: string;
  name?: string | null;
  sums: Sums;
}

export interface Summary {
  currency: string;
  /** False while many changes have yet to be counted, as after an upgrade or a large import. */
  is_ready: boolean;
  total: Sums;
}

export interface Overview extends Summary {
  days: Group[];
  sites: (Group & { company_id?: number })[];
  reasons: Group[];
  stars: Group[];
}

export interface DriversReport {
  total: Sums;
  drivers: Group[];
}

export interface RoutesReport {
  total: Sums;
  days: Group[];
  /** Those furthest behind their plan. */
  routes: (Group & { day: string; driver_name: string | null; is_tracked: boolean })[];
}

export interface HourOfDemand {
  hour: number;
  /** The mean of the same weekday over the four weeks before. Null with no history. */
  usual: number | null;
  /** Null for a reader who may not see drivers. */
  rostered: number | null;
}

export interface IntraDay {
  day: string;
  total: Sums;
  hours: (HourOfDemand & { sums: Sums; clocked_in: number | null })[];
}

export interface DayOfDemand {
  day: string;
  hours: HourOfDemand[];
}

export const LONGEST_REPORT_DAYS = 400;

export const daysBetween = (from: string, to: string): number =>
  (Date.parse(to) - Date.parse(from)) / 86_400_000;
