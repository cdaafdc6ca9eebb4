import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day, instant } from '../entities/fields.ts';

/** One driver's cash on one local day, in minor units. */
const cashRowReply = named(
  'CashRow',
  z.object({
    user_id: z.int(),
    name: z.string(),
    /** On the orders that they delivered. */
    due: z.int(),
    collected: z.int(),
    handed_in: z.int(),
    /** Handed in, less due: below 0 the firm is short. */
    difference: z.int(),
    /** Collected on any day, and not yet handed in. */
    in_hand: z.int(),
    /** The last day up to this one on which they took cash. */
    last_day: day().nullable(),
  }),
);
export type CashRow = z.output<typeof cashRowReply>;

export const cashUpReply = named(
  'CashUp',
  z.object({
    day: day(),
    currency: z.string(),
    drivers: z.array(cashRowReply),
  }),
);
export type CashUp = z.output<typeof cashUpReply>;

export const CASH_FIGURES = ['due', 'collected', 'handed_in', 'difference', 'in_hand'] as const;

export const cashHandInReply = named(
  'CashHandIn',
  z.object({
    id: z.int(),
    user_id: z.int(),
    amount: z.int(),
    currency: z.string(),
    /** The day that it cashes up. */
    day: day(),
    note: z.string().nullable(),
    receiver_name: z.string().nullable(),
    created_at: instant(),
  }),
);
export type CashHandIn = z.output<typeof cashHandInReply>;
