import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { groupReply } from '../reports/dashboard.ts';
import { sumsReply } from '../reports/metrics.ts';

/** A group's `key` is its record's id, its day, or one of `LOOSE_ROWS`. */
export const marginReportReply = named(
  'MarginReport',
  z.object({
    currency: z.string(),
    total: sumsReply,
    company: z.array(groupReply),
    service: z.array(groupReply),
    driver: z.array(groupReply),
    /** The worst, and one row for the `rest`. */
    route: z.array(groupReply),
    day: z.array(groupReply),
    has_vehicle_costs: z.boolean(),
    /** Orders of these days that were priced in another currency, and are left out. */
    other_currency_orders: z.int(),
    /** On these days, with its tax. It is in no figure. */
    written_off: z.int(),
  }),
);
export type MarginReport = z.output<typeof marginReportReply>;

export const marginOrdersReply = named(
  'MarginOrders',
  z.object({
    currency: z.string(),
    total: sumsReply,
    /** The first as they were sorted, what belongs to no order, and one row for the `rest`. */
    orders: z.array(groupReply),
  }),
);
export type MarginOrders = z.output<typeof marginOrdersReply>;
