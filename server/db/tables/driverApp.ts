import type { Proof } from '../../../domain/field/proofReplies.ts';
import type { CashHandIn } from '../../../domain/money/cashUp.ts';
import type { Language } from '../../../domain/text/languages.ts';
import type { Table } from './table.ts';

export interface DriverAppTables {
  proofs: Table<Proof & { file: string | null; content: Uint8Array | null; client_id: string | null }>;
  cash_handins: Table<CashHandIn & { statement_id: number | null }>;
  push_subscriptions: Table<{
    endpoint: string;
    user_id: number;
    p256dh: string;
    auth: string;
    language: Language;
  }>;
  /** Keys that the installation makes once and all its servers share. */
  server_keys: Table<{ name: string; value: unknown }>;
}
