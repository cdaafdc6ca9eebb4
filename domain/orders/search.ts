import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { ORDER_STATUSES } from './lifecycle.ts';

export const SEARCHED = ['orders', 'customers', 'users', 'places'] as const;

/** One record that the console's search box found. */
export const searchHitReply = named(
  'SearchHit',
  z.object({
    resource: z.enum(SEARCHED),
    id: z.int(),
    title: z.string(),
    detail: z.string(),
    order_status: z.enum(ORDER_STATUSES).nullable(),
  }),
);
export type SearchHit = z.output<typeof searchHitReply>;
