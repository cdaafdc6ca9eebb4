import type { PostgresPool } from 'kysely';

export const CHANNEL = 'waybill';

export interface Listener {
  onMessage: (payload: string) => void;
  /** The connection was lost and is back; messages in between were missed. */
  onGap: () => void;
}

/** The little that differs between the embedded store and PostgreSQL. */
export interface Connection {
  pool: PostgresPool;
  /** How many connections the pool has. */
  size: number;
  /** For one of them to come free. Without it, callers wait for as long as it takes. */
  longestWaitSeconds?: number;
  listen: (listener: Listener) => Promise<void>;
  /** Fails, with the cause, unless the store answers. It needs no free connection, but `listen` must have been called. */
  check: () => Promise<void>;
}

export const BYTEA = 17;
const INT8 = 20;
const DATE = 1082;
const TIMESTAMPTZ = 1184;
const NUMERIC = 1700;

/** By type id. Both stores use these, so that a row reads the same on either. */
export const PARSERS: Record<number, (text: string) => unknown> = {
  // PGlite's own goes a byte at a time.
  [BYTEA]: (text) => Buffer.from(text.slice('\\x'.length), 'hex'),
  [INT8]: Number,
  [NUMERIC]: Number,
  [DATE]: (text) => text,
  [TIMESTAMPTZ]: (text) => new Date(text).toISOString(),
};
