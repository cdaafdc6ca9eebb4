import * as z from 'zod';
import { named } from '../api/shapes.ts';

/** What an email address or a phone number leads to. */
export const personFoundReply = named(
  'PersonFound',
  z.object({
    /** Each name that the records give them, so that a shared phone is noticed before an erasure. */
    names: z.array(z.string()),
    contacts: z.array(z.string()),
    accounts: z.int(),
    customers: z.int(),
    standing_orders: z.int(),
    orders: z.int(),
    live_orders: z.int(),
  }),
);
export type PersonFound = z.output<typeof personFoundReply>;

/** Stands where something personal was. */
export const ERASED = '—';
