import type { Insertable } from 'kysely';
import { type Kysely, type RawBuilder, sql } from 'kysely';
import type { Database, Db } from './tables.ts';

/** Needed for any JSON value but a plain object: pg would send an array as a SQL array. */
export const json = <T>(value: T): RawBuilder<T> => sql`${JSON.stringify(value)}::jsonb`;

/** Unlike `in`, takes an empty list, and any length as one parameter. One value is far quicker to plan for. */
export const isAnyOf = (column: string, values: readonly unknown[]): RawBuilder<boolean> =>
  values.length === 1 ? sql`${sql.ref(column)} = ${values[0]}` : sql`${sql.ref(column)} = any(${values})`;

/** Records as rows of `table`'s own type, in one parameter. A column that a record lacks is null. */
export const rowsLike = (table: keyof Database, records: readonly object[]): RawBuilder<unknown> =>
  sql`jsonb_populate_recordset(null::${sql.table(table)}, ${json(records)})`;

/**
 * One statement whose text does not depend on how many rows there are, so it is quick to build and is prepared once.
 * A column that only some rows have is null in the rest, not its default.
 */
export function insertRows<T extends keyof Database>(
  table: T,
  rows: readonly Insertable<Database[T]>[],
): RawBuilder<unknown> {
  const names = new Set(rows.flatMap((row) => Object.keys(row)));
  const columns = sql.raw(
    [...names]
      .sort()
      .map((name) => `"${name}"`)
      .join(),
  );
  return sql`insert into ${sql.table(table)} (${columns}) select ${columns} from ${rowsLike(table, rows)}`;
}

export const overlaps = (column: string, values: readonly unknown[]): RawBuilder<boolean> =>
  sql`${sql.ref(column)} && ${values}`;

export const fullName = (table: string): RawBuilder<string> =>
  sql`nullif(concat_ws(' ', ${sql.ref(`${table}.first_name`)}, ${sql.ref(`${table}.last_name`)}), '')`;

export const nextVersion = sql<number>`version + 1`;

export type Row = Record<string, unknown>;
export type AnyTables = Record<string, Row>;

/** For the code that serves every entity, and so learns its table only when it runs. */
export const untyped = (db: Db): Kysely<AnyTables> => db as unknown as Kysely<AnyTables>;
