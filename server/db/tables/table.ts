import type { ColumnType } from 'kysely';

/** A table with rows of type `Row`. The database itself knows which columns an insert may leave out. */
export type Table<Row> = {
  [Column in keyof Row]: ColumnType<Row[Column], Row[Column] | undefined, Row[Column]>;
};

export type RecordTable<Row> = Table<Row & { search_text: string }>;
