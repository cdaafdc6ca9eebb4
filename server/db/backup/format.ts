// A backup is gzipped lines of JSON: the header, then each table followed by its rows, then the ending.
// It holds no pages or indexes, so it opens in either store and outlives their versions.

export interface Header {
  waybill_backup: 1;
  version: string;
  store?: string;
  created_at: string;
  /** Those that the store had run. The rows fit the tables that they make. */
  migrations: string[];
}

export interface TableStart {
  table: string;
  columns: string[];
}

/** Each value as PostgreSQL writes it, which loses nothing of any type. */
export type BackupRow = (string | null)[];

export interface BackupEnd {
  rows: number;
  /** How many uploads had lost their files, and are left out. */
  missing_uploads?: number;
  sequences: Record<string, string>;
}

export type BackupLine = Header | TableStart | BackupRow | BackupEnd;

/**
 * Comes first, as if it were a table. Its rows have the name and the bytes of each upload, which the tables' own
 * rows leave out. The bytes are null in a scheduled backup, which has them in a folder beside it.
 */
export const UPLOADS: TableStart = { table: 'uploads', columns: ['file', 'content'] };
