import { sql } from 'kysely';
import type { Db } from '../tables.ts';
import { foreignKeys, listTables, type Table } from './catalogue.ts';
import type { BackupRow, TableStart } from './format.ts';
import { UPLOADS } from './format.ts';
import { readBackup } from './readBackup.ts';

const BATCH_CHARACTERS = 1_000_000;

/** Gathers one table's rows, and inserts them a batch at a time. */
class TableLoad {
  private rows: string[] = [];
  private characters = 0;

  constructor(
    private readonly db: Db,
    private readonly start: TableStart,
    private readonly table: Table | undefined,
  ) {}

  async add(row: BackupRow): Promise<void> {
    const json = JSON.stringify(row);
    this.rows.push(json);
    this.characters += json.length;
    if (this.characters >= BATCH_CHARACTERS) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.rows.length === 0) return;
    const { table, columns } = this.start;
    const values = columns.map((column, index) => {
      const type = this.table?.types[column];
      if (!type) throw new Error(`The backup holds ${table}.${column}, which Waybill has no place for.`);
      return sql`(row ->> ${sql.lit(index)})::${sql.raw(type)}`;
    });
    await sql`insert into ${sql.id(table)} (${sql.join(columns.map((column) => sql.id(column)))})
      overriding system value
      select ${sql.join(values)} from jsonb_array_elements(${`[${this.rows.join(',')}]`}::text::jsonb) as row`.execute(
      this.db,
    );
    this.rows = [];
    this.characters = 0;
  }
}

async function insertAll(db: Db, tables: Table[], file: string): Promise<void> {
  let load: TableLoad | undefined;
  for await (const line of readBackup(file)) {
    if (Array.isArray(line)) {
      await load?.add(line);
      continue;
    }
    await load?.flush();
    load = undefined;
    if ('table' in line && line.table !== UPLOADS.table) {
      const table = tables.find(({ name }) => name === line.table);
      load = new TableLoad(db, line, table);
    }
    if ('sequences' in line)
      for (const [name, value] of Object.entries(line.sequences))
        await sql`select setval(quote_ident(${name}), ${value}::text::bigint)`.execute(db);
  }
}

/**
 * Fills tables that are at the backup's own migration. `db` is a transaction. Tables refer to each other in
 * circles, so the foreign keys are taken off meanwhile. Putting them back checks every reference.
 */
export async function loadRows(db: Db, file: string): Promise<void> {
  const tables = await listTables(db);
  const keys = await foreignKeys(db);
  const onEachTable = async (change: string): Promise<void> => {
    for (const { name } of tables) await sql`alter table ${sql.id(name)} ${sql.raw(change)}`.execute(db);
  };
  for (const { table, name } of keys)
    await sql`alter table ${sql.id(table)} drop constraint ${sql.id(name)}`.execute(db);
  await onEachTable('disable trigger user');
  await sql`truncate ${sql.join(tables.map(({ name }) => sql.id(name)))}`.execute(db);
  await insertAll(db, tables, file);
  await onEachTable('enable trigger user');
  for (const { table, name, definition } of keys)
    await sql`alter table ${sql.id(table)} add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(db);
}
