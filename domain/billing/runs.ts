import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day, instant } from '../entities/fields.ts';
import { PARTIES, statementReply } from './statements.ts';

/** What needs a look before a run. Only `awaits_roads` keeps a statement from being issued. */
const RUN_WARNINGS = [
  'awaits_roads',
  'unpriced',
  'estimated',
  'cash_out',
  'unfinished',
  'earlier',
  'no_email',
  'no_address',
  'no_bank',
  'unprintable',
] as const;

const runWarningReply = z.object({
  kind: z.enum(RUN_WARNINGS),
  /** Of orders or, for `cash_out`, of money. */
  count: z.int(),
  /** The first hundred. */
  order_ids: z.array(z.int()),
});
export type RunWarning = z.output<typeof runWarningReply>;

const reviewRowReply = named(
  'ReviewRow',
  statementReply
    .pick({ name: true, currency: true, order_count: true, net: true, tax: true, cash: true, due: true })
    .extend({
      party_id: z.int(),
      is_due: z.boolean(),
      warnings: z.array(runWarningReply),
    }),
);
export type ReviewRow = z.output<typeof reviewRowReply>;

export const reviewReply = named(
  'BillingReview',
  z.object({
    rows: z.array(reviewRowReply),
    /** The settings that an invoice needs, and that are empty. */
    missing: z.array(z.string()),
    can_mail: z.boolean(),
  }),
);
export type Review = z.output<typeof reviewReply>;

export const billingRunReply = named(
  'BillingRun',
  z.object({
    id: z.int(),
    party: z.enum(PARTIES),
    city_id: z.int(),
    first_day: day(),
    last_day: day(),
    /** Null for one that ran by itself. */
    issuer_name: z.string().nullable(),
    created_at: instant(),
    finished_at: instant().nullable(),
    parties: z.int(),
    /** How many of them it has been through, and how many of those got a statement. */
    done: z.int(),
    issued: z.int(),
    printed: z.int(),
    mails_waiting: z.int(),
    mails_sent: z.int(),
    mails_failed: z.int(),
    refused: z.array(z.object({ party_id: z.int(), name: z.string(), message: z.string() })),
  }),
);
export type BillingRun = z.output<typeof billingRunReply>;
