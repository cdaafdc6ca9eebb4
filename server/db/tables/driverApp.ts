import type { Proof } from '../../../domain/field/proofReplies.ts';
import type { Language } from '../../../domain/text/languages.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export interface DriverAppTables {
  proofs: Table<Proof & { content: Uint8Array | null; client_id: string | null }>;
  cash_handins: Table<{
    id: number;
    user_id: number;
    amount: number;
    currency: string;
    note: string | null;
    receiver_name: string | null;
    created_at: Instant;
  }>;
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
