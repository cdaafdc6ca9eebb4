import type { Instant } from '../time/instants.ts';
import type { IntegrationState } from './integrations.ts';

export interface FailedDuty {
  id: string;
  name: string;
  cause: string | null;
  failed_at: Instant;
}

export interface QueueHealth {
  name: 'dispatch' | 'webhooks' | 'messages' | 'jobs';
  waiting: number;
  /** How long the oldest has been past its time. */
  overdue_seconds: number;
}

export interface StoredBackup {
  file: string;
  bytes: number;
  created_at: Instant;
}

export interface Health {
  version: string;
  store: { kind: 'embedded' | 'postgres'; bytes: number; servers: number };
  /** Whether the key to the store's secrets is itself under WAYBILL_SECRET_KEY. */
  secrets_locked: boolean;
  queues: QueueHealth[];
  failed_jobs: FailedDuty[];
  integrations: IntegrationState[];
  /** With `every_hours` at 0, none is scheduled. */
  backups: { every_hours: number; folder: string; last: StoredBackup | null };
}
