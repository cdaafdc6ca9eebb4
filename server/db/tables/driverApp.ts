import type { Proof } from '../../../domain/field/proofReplies.ts';
import type { RouteNewsKind } from '../../../domain/field/talk.ts';
import type { DriverMessage } from '../../../domain/field/talkReplies.ts';
import type { CashHandIn } from '../../../domain/money/cashUp.ts';
import type { Language } from '../../../domain/text/languages.ts';
import type { Instant } from '../../../domain/time/instants.ts';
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
  /** `user_id` is the driver whose conversation it is. A broadcast has a row for each driver that it reached. */
  driver_messages: Table<
    Omit<DriverMessage, 'sender_name' | 'has_picture'> & {
      user_id: number;
      sender_id: number | null;
      content_type: string | null;
      file: string | null;
      content: Uint8Array | null;
      received_at: Instant;
      awaits_push: boolean;
    }
  >;
  /** Changes to drivers' routes, for the few seconds until they are pushed. */
  'scheduler.route_news': Table<{
    id: number;
    user_id: number;
    order_id: number;
    kind: RouteNewsKind;
    created_at: Instant;
  }>;
  /** Keys that the installation makes once and all its servers share. */
  server_keys: Table<{ name: string; value: unknown }>;
}
