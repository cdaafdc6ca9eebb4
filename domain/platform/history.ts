import type { Instant } from '../time/instants.ts';

/** By field name. A setting's name is `settings.<code>`. */
export type Changes = Record<string, { before: unknown; after: unknown }>;

/** One line of a record's audit log. With no actor, the system made the change. */
export interface HistoryEntry {
  id: number;
  action: 'created' | 'updated' | 'archived' | 'deleted';
  actor_id: number | null;
  actor_name: string | null;
  changes: Changes;
  created_at: Instant;
}

/** Stands in the log for a password or a token. */
export const HIDDEN = '••••••';
