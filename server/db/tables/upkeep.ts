import type { StoredBackup } from '../../../domain/platform/health.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

/** Why a duty runs: its time has come, its last turn failed, or an admin asked. */
export type TurnCause = 'scheduled' | 'retry' | 'asked';

interface DutyRow {
  name: string;
  id: string;
  due_at: Instant;
  next_turn: TurnCause;
  /** The turn under way. Its server keeps moving `held_until` on. */
  held_turn: TurnCause | null;
  held_until: Instant | null;
  /** Set from a failure until the next success. */
  failed_at: Instant | null;
  cause: string | null;
}

export interface UpkeepTables {
  backups: StoredBackup;
  /** One row, with what a server's clock last read. */
  'scheduler.clock': Table<{ id: number; seen_at: Instant }>;
  'scheduler.duties': Table<DutyRow>;
  /** Files that no row has. One is `awaited` from just before it is written until its row is. */
  'scheduler.loose_files': Table<{ file: string; awaited_until: Instant | null }>;
}
