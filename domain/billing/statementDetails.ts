import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day } from '../entities/fields.ts';
import { settlementReply } from './accounts.ts';
import { statementMailReply, statementPreviewReply, statementReply } from './statements.ts';

/** A statement with all that has happened to it. */
export const statementDetailsReply = named(
  'StatementDetails',
  statementReply.extend({
    prices: statementPreviewReply.shape.prices,
    settlements: z.array(settlementReply),
    /** An invoice's credit notes, or a credit note's invoice. */
    related: z.array(statementReply.pick({ id: true, number: true, kind: true, total: true })),
    /** Before tax. Null where it takes no credit note. */
    creditable: z.int().nullable(),
    /** The holder's credit that could be set against it. */
    credit: z.int(),
    mails: z.array(statementMailReply),
    email: z.string().nullable(),
  }),
);
export type StatementDetails = z.output<typeof statementDetailsReply>;

/** An order's lines on a statement, added up. */
export const statementJobReply = named(
  'StatementJob',
  z.object({
    id: z.int(),
    order_id: z.int().nullable(),
    day: day(),
    number: z.string().nullable(),
    reference: z.string().nullable(),
    reasons: z.array(z.string()),
    is_correction: z.boolean(),
    amount: z.int(),
    cash: z.int(),
    is_delivered: z.boolean(),
  }),
);
export type StatementJob = z.output<typeof statementJobReply>;
