// What the booking routes answer, for the API reference.
import { z } from 'zod';
import { id, line, money, optional } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { batchResult } from '../../platform/routes/act.ts';

const ofOrder = (...names: string[]): z.ZodObject =>
  z.object(Object.fromEntries(Object.entries(orderReply.shape).filter(([name]) => names.includes(name))));

const prices = ofOrder('price_for_company', 'price_for_driver');
const region = ofOrder('currency', 'time_zone');
const quoted = ofOrder('address_line_1', 'distance', 'distance_estimated', 'deadline_at').extend({
  ...prices.shape,
  lines: z.array(z.object({ reason: line(), amount: money(), note: optional(line()) })),
});

export const orderQuoteReply: z.ZodType = quoted.extend(region.shape);

export const bookingQuoteReply: z.ZodType = prices.extend({ ...region.shape, orders: z.array(quoted) });

export const bookingReply: z.ZodType = z.object({ id: id().nullable(), orders: z.array(orderReply) });

const created = batchResult.extend({
  id: id().nullable(),
  order: orderReply.optional(),
  code: z.string().optional(),
  errors: z.record(z.string(), z.string()).optional(),
});
export const batchCreateReply: z.ZodType = z.object({ results: z.array(created) });
