import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day } from '../entities/fields.ts';
import type { Measure } from './metrics.ts';
import { sumsReply } from './metrics.ts';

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
export interface FigureFilter extends ReportFilter {
  measure: Measure | 'routes';
  dimension?: Dimension;
  key?: string;
}

export const groupReply = named(
  'ReportGroup',
  z.object({
    key: z.string(),
    name: z.string().nullable().optional(),
    sums: sumsReply,
  }),
);
export type Group = z.output<typeof groupReply>;

export const summaryReply = named(
  'ReportSummary',
  z.object({
    currency: z.string(),
    /** False while many changes have yet to be counted, as after an upgrade or a large import. */
    is_ready: z.boolean(),
    total: sumsReply,
  }),
);
export type Summary = z.output<typeof summaryReply>;

export const overviewReply = named(
  'ReportOverview',
  summaryReply.extend({
    days: z.array(groupReply),
    sites: z.array(groupReply.extend({ company_id: z.int().nullish() })),
    reasons: z.array(groupReply),
    stars: z.array(groupReply),
  }),
);
export type Overview = z.output<typeof overviewReply>;

export const driversReportReply = named(
  'DriversReport',
  z.object({
    total: sumsReply,
    drivers: z.array(groupReply),
  }),
);
export type DriversReport = z.output<typeof driversReportReply>;

export const routesReportReply = named(
  'RoutesReport',
  z.object({
    total: sumsReply,
    days: z.array(groupReply),
    /** Those furthest behind their plan. */
    routes: z.array(
      groupReply.extend({ day: day(), driver_name: z.string().nullable(), is_tracked: z.boolean() }),
    ),
  }),
);
export type RoutesReport = z.output<typeof routesReportReply>;

const hourOfDemandReply = named(
  'HourOfDemand',
  z.object({
    hour: z.int(),
    /** The mean of the same weekday over the four weeks before. Null with no history. */
    usual: z.number().nullable(),
    /** Null for a reader who may not see drivers. */
    rostered: z.number().nullable(),
  }),
);
export type HourOfDemand = z.output<typeof hourOfDemandReply>;

export const intraDayReply = named(
  'IntraDay',
  z.object({
    day: day(),
    total: sumsReply,
    hours: z.array(hourOfDemandReply.extend({ sums: sumsReply, clocked_in: z.number().nullable() })),
  }),
);
export type IntraDay = z.output<typeof intraDayReply>;

export const dayOfDemandReply = named(
  'DayOfDemand',
  z.object({
    day: day(),
    hours: z.array(hourOfDemandReply),
  }),
);
export type DayOfDemand = z.output<typeof dayOfDemandReply>;

export const LONGEST_REPORT_DAYS = 400;
