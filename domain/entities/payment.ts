import type { RecordOf } from './entity.ts';
import { defineEntity } from './entity.ts';
import * as field from './fields.ts';

const { optional, preset } = field;

/**
 * A `payment` settles statements, and so goes to a driver or comes from a company. A `refund` gives credit back, and a
 * `payout` hands a company its customers' cash. `cash_held` is such cash that an invoice was not set against.
 */
const PAYMENT_KINDS = ['payment', 'refund', 'payout', 'write_off', 'cash_held'] as const;
export const PAYMENT_METHODS = ['bank', 'cash', 'card', 'other'] as const;

/** An entry in a company's or a driver's account. Only its words can be edited, and deleting it reverses it. */
export const payment = defineEntity({
  name: 'payments',
  bodyKey: 'payment',
  writable: {
    kind: preset(field.choice(PAYMENT_KINDS), 'payment'),
    amount: field.largeMoney(1),
    method: optional(field.choice(PAYMENT_METHODS)),
    paid_on: preset(field.day(), undefined),
    /** The statement that it was for, or the first of several. */
    statement_id: optional(field.id()),
    /** The payment that a refund gives back. */
    payment_id: optional(field.id()),
    reference: optional(field.line()),
    note: optional(field.note()),
  },
  readOnly: {
    company_id: optional(field.ref('companies')),
    user_id: optional(field.ref('users')),
    city_id: field.ref('cities'),
    currency: field.currency(),
    /** The numbers of the statements that it went to when it was recorded. */
    statement_numbers: optional(field.note()),
    /** What it has not been set against yet. Of a payment, that is credit. */
    unallocated: field.largeMoney(),
    /** Its name at the bank or the card service, by which it is recorded only once. */
    external_id: optional(field.line()),
    recorder_name: optional(field.line()),
    reversed_at: optional(field.instant()),
    reverser_name: optional(field.line()),
    reversed_on: optional(field.day()),
  },
  title: ['statement_numbers'],
  columns: ['paid_on', 'company_id', 'kind', 'method', 'statement_numbers', 'reference', 'amount'],
  filters: ['company_id', 'kind', 'method'],
  search: ['reference', 'note', 'statement_numbers', 'company_id', 'user_id'],
});

export type Payment = RecordOf<typeof payment>;

/** The rest count in the holder's favour. */
export const DEBIT_KINDS: readonly Payment['kind'][] = ['refund', 'payout'];
