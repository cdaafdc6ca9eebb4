import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { DATE_ORDERS } from '../booking/import.ts';
import * as field from '../entities/fields.ts';
import { BANK_COLUMNS, MOST_BANK_COLUMNS } from './bankFile.ts';

const bankMatchReply = z.object({
  company_id: z.int(),
  /** In the order in which they are paid. With none, it all becomes credit. */
  statement_ids: z.array(z.int()),
  /** Only what is `sure` is ticked. */
  confidence: z.enum(['sure', 'likely', 'guess']),
  reasons: z.array(
    z.enum(['number', 'name', 'exact', 'sum', 'part', 'over', 'oldest', 'settled', 'other_payer']),
  ),
});
export type BankMatch = z.output<typeof bankMatchReply>;

const knownPaymentReply = z.object({
  id: z.int(),
  company_id: z.int(),
  paid_on: field.day(),
  statement_numbers: z.string().nullable(),
});

/** Money that came in. */
const bankLineReply = z.object({
  /** The same in every file that holds this line. */
  key: z.string(),
  row: z.int(),
  day: field.day(),
  amount: z.int(),
  currency: z.string(),
  payer: z.string(),
  text: z.string(),
  is_recorded: z.boolean(),
  /** The payment that it was recorded as. If it is not recorded, one that may be the same money. */
  payment: knownPaymentReply.nullable(),
  match: bankMatchReply.nullable(),
});
export type SeenBankLine = z.output<typeof bankLineReply>;
export type BankLine = Omit<SeenBankLine, 'is_recorded' | 'payment' | 'match'>;

const payableReply = z.object({
  id: z.int(),
  number: z.string(),
  company_id: z.int(),
  currency: z.string(),
  issued_on: field.day(),
  owed: z.int(),
});
export type Payable = z.output<typeof payableReply>;

export const bankFileReply = named(
  'BankFile',
  z.object({
    /** What the file leaves in doubt. It has no lines until that is answered. */
    question: z
      .object({ about: z.enum(['columns', 'date_order', 'decimal_mark']), message: z.string() })
      .nullable(),
    columns: z.array(z.object({ heading: z.string(), example: z.string(), holds: z.enum(BANK_COLUMNS) })),
    date_order: z.enum(DATE_ORDERS).nullable(),
    /** A date that could stand either way round, and the day that it was read as. */
    date_example: z.object({ text: z.string(), day: z.string().nullable() }).nullable(),
    lines: z.array(bankLineReply),
    /** How many lines are money going out, or not yet booked. */
    left_aside: z.int(),
    errors: z.array(z.object({ row: z.int(), message: z.string() })),
    /** What a line can be set against, oldest first. */
    invoices: z.array(payableReply),
  }),
);
export type BankFile = z.output<typeof bankFileReply>;

export const bankChoices = z.object({
  /** Whose currency and date order hold where the file shows none. */
  city_id: field.id().optional(),
  date_order: z.enum(DATE_ORDERS).optional(),
  decimal_mark: z.enum(['.', ',']).optional(),
  /** What each column holds, from the left, with commas between. */
  columns: z
    .string()
    .max(12 * MOST_BANK_COLUMNS)
    .optional(),
});
export type BankChoices = z.output<typeof bankChoices>;

export const chosenLineInput = z.object({
  key: z.string().min(1).max(64),
  day: field.day(),
  amount: field.largeMoney(1),
  currency: field.currency(),
  reference: field.optional(field.line()),
  company_id: field.id(),
  statement_ids: z.array(field.id()).max(500),
});
export type ChosenLine = z.output<typeof chosenLineInput>;
