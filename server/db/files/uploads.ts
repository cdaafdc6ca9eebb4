import { type RawBuilder, sql } from 'kysely';
import type { Db } from '../tables.ts';
import type { FileStore } from './fileStore.ts';

/** Each has the columns of `Upload`, and a trigger that leaves a dropped file in `loose_files`. */
export const UPLOAD_TABLES = [
  'proofs',
  'company_logos',
  'map_parts',
  'check_pictures',
  'driver_messages',
  'firm_logos',
  'statement_files',
] as const;

export interface Upload {
  /** A UUID. It never names other bytes, so a copy of a file is never out of date. */
  file: string;
  /** Set while the database holds the bytes. Otherwise they are in the store of uploads. */
  content: Uint8Array | null;
}

/** Spread over 256 folders, as two years of pictures would be too many for one. */
export const pathOf = (file: string): string => `${file.slice(0, 2)}/${file}`;

/** Every upload, as a table to select from. */
export const allUploads = (): RawBuilder<Upload> =>
  sql`(${sql.join(
    UPLOAD_TABLES.map((table) => sql`select file, content from ${sql.id(table)} where file is not null`),
    sql` union all `,
  )}) as uploads`;

export async function findUpload(db: Db, file: string): Promise<Upload | undefined> {
  return (await sql<Upload>`select * from ${allUploads()} where file = ${file}`.execute(db)).rows[0];
}

/** Gives nothing if the file has been lost. */
export async function bytesOf(
  files: FileStore | undefined,
  { file, content }: Upload,
): Promise<Buffer | undefined> {
  return content ? Buffer.from(content) : files?.read(pathOf(file));
}

/** With null, the bytes must be in the store of uploads already. Says whether any row has the file. */
export async function setContent(db: Db, { file, content }: Upload): Promise<boolean> {
  for (const table of UPLOAD_TABLES) {
    const { numUpdatedRows } = await db
      .updateTable(table)
      .set({ content })
      .where('file', '=', file)
      .executeTakeFirst();
    if (numUpdatedRows > 0) return true;
  }
  return false;
}

/** Each is deleted soon, unless a row has it. */
export async function loosenFiles(db: Db, files: readonly string[]): Promise<void> {
  await sql`insert into scheduler.loose_files (file) select unnest(${files}::uuid[])
    on conflict (file) do update set awaited_until = null`.execute(db);
}
