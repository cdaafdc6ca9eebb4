import type { Permission } from '../../../domain/access/account.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export type TokenPurpose = 'first_admin' | 'password_reset' | 'driver_sign_in';

export interface AccessTables {
  user_permissions: Table<Permission>;
  sessions: Table<{
    id: number;
    user_id: number;
    token_hash: string;
    refresh_hash: string;
    expires_at: Instant;
    refresh_expires_at: Instant;
    wiped: boolean;
    address: string | null;
    user_agent: string | null;
    created_at: Instant;
  }>;
  /** `last_step` is the half minute of the last code taken, so that no code works twice. */
  two_steps: Table<{ user_id: number; secret: string; confirmed: boolean; last_step: number }>;
  one_time_tokens: Table<{
    token_hash: string;
    /** Of a driver's sign-in code as it is typed. */
    short_hash: string | null;
    purpose: TokenPurpose;
    user_id: number | null;
    /** Who made it for them. */
    maker_id: number | null;
    expires_at: Instant;
  }>;
  idempotency_keys: Table<{
    caller: string;
    path: string;
    key_hash: string;
    body_hash: string | null;
    reply: unknown;
    created_at: Instant;
  }>;
}
