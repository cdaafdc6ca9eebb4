import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export interface TrackingTables {
  rate_limits: Table<{
    name: string;
    key_hash: string;
    attempts: number;
    resets_at: Instant;
    subjects: string[];
  }>;
  short_links: Table<{ code: string; order_id: number }>;
}
