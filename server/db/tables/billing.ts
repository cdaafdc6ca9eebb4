import type { BillingRun } from '../../../domain/billing/runs.ts';
import type { Party, Statement, StatementLine, StatementMail } from '../../../domain/billing/statements.ts';
import type { TaxRate } from '../../../domain/billing/tax.ts';
import type { Payment } from '../../../domain/entities/payment.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { RecordTable, Table } from './table.ts';

type Upload = { file: string; content: Uint8Array | null };

export type StoredStatement = Omit<Statement, 'state' | 'mail_state' | 'pay_url'> & {
  pay_token: string;
  /** Cards were taken when it was issued. */
  prints_pay_link: boolean;
  logo_id: number | null;
  awaits_print: boolean;
};

/** A line from before invoices has no rate of its own, and takes its statement's. */
type StoredLine = Omit<StatementLine, keyof TaxRate> & { [K in keyof TaxRate]: TaxRate[K] | null };

export type StoredMail = StatementMail & {
  id: number;
  statement_id: number;
  tries: number;
  due_at: Instant | null;
};

/** Credit set against a debt. It is undone by another, below 0. */
interface Allocation {
  id: number;
  from_payment_id: number | null;
  from_statement_id: number | null;
  to_payment_id: number | null;
  to_statement_id: number | null;
  amount: number;
  /** The refund for whose sake it took a payment back off a statement. */
  refund_id: number | null;
  created_at: Instant;
}

export type StoredRun = Pick<
  BillingRun,
  'id' | 'party' | 'city_id' | 'first_day' | 'last_day' | 'issuer_name' | 'created_at' | 'finished_at'
> & {
  tax_percent: number | null;
  sends_mail: boolean;
  /** Until then a server is at work on it, and others leave it alone. */
  held_until: Instant | null;
};

export interface RunItem {
  id: number;
  run_id: number;
  party_id: number;
  currency: string;
  is_done: boolean;
  statement_id: number | null;
  refusal: { code: string; params: Record<string, string | number>; fields: object } | null;
}

export interface BillingTables {
  statements: Table<StoredStatement>;
  statement_lines: Table<StoredLine & { id: number; statement_id: number }>;
  /** The PDF, as it was first printed. */
  statement_files: Table<Upload & { statement_id: number }>;
  statement_mails: Table<StoredMail>;
  /** Those no longer in use stay, for the statements that bear them. */
  firm_logos: Table<Upload & { id: number; in_use: boolean; content_type: string }>;
  payments: RecordTable<Payment>;
  allocations: Table<Allocation>;
  billing_runs: Table<StoredRun>;
  billing_run_items: Table<RunItem>;
  /** The first day that the next automatic run covers. */
  billing_schedules: Table<{ city_id: number; party: Party; next_from: string }>;
  /** The companies of whose passing their credit limit the office has been told. */
  credit_alerts: Table<{ company_id: number }>;
}
