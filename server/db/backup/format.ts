// A backup is gzipped lines of JSON: the header, then each table followed by its rows, then the ending.
// It holds no pages or indexes, so it opens in either store and outlives their versions.

export interface Header {
  waybill_backup: 1;
  version: string;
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
  sequences: Record<string, string>;
}

export type BackupLine = Header | TableStart | BackupRow | BackupEnd;
