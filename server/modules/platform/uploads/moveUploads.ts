import { sql } from 'kysely';
import pLimit from 'p-limit';
import { FILES_AT_ONCE, type FileStore } from '../../../db/files/fileStore.ts';
import { uploadStoreOf } from '../../../db/files/places.ts';
import { allUploads, loosenFiles, pathOf, setContent, UPLOAD_TABLES } from '../../../db/files/uploads.ts';
import { tryAlone } from '../../../db/soleTask.ts';
import type { Db } from '../../../db/tables.ts';
import type { App } from '../work/app.ts';

/** The embedded store tidies up after each turn, and everyone waits for that. */
const BATCHES_A_TURN = 16;

const AT_A_TIME = { files: 40, bytes: 4 * 2 ** 20 };

const held = sql`${allUploads()} where content is not null`;

export async function countInDatabase(db: Db): Promise<number> {
  return (await sql<{ count: number }>`select count(*) from ${held}`.execute(db)).rows[0]?.count ?? 0;
}

async function readSome(db: Db): Promise<{ file: string; content: Uint8Array }[]> {
  const { rows } = await sql<{ file: string; content: Uint8Array }>`
    select file, content from (
      select *, sum(length(content)) over (rows unbounded preceding) - length(content) as bytes_before
      from (select * from ${held} limit ${sql.lit(AT_A_TIME.files)}) as some_files
    ) as counted where bytes_before < ${sql.lit(AT_A_TIME.bytes)}`.execute(db);
  return rows;
}

/** A row gives up its bytes only once the file has them, so this can be cut off anywhere. Says whether any was left. */
async function moveSome(db: Db, files: FileStore): Promise<boolean> {
  const rows = await readSome(db);
  const limit = pLimit(FILES_AT_ONCE);
  await Promise.all(rows.map(({ file, content }) => limit(files.put, pathOf(file), content)));
  await db.transaction().execute(async (together) => {
    for (const { file } of rows) {
      const isStillWanted = await setContent(together, { file, content: null });
      if (!isStillWanted) await loosenFiles(together, [file]);
    }
  });
  return rows.length > 0;
}

/** Takes out of the database the uploads from before it had a place for them, or from while that place was down. */
export async function moveUploads({ db, location }: App): Promise<void> {
  const files = uploadStoreOf(location);
  if (!files || (await sql`select from ${held} limit 1`.execute(db)).rows.length === 0) return;
  await tryAlone(db, location, 'move uploads', async (session) => {
    for (let batch = 0; batch < BATCHES_A_TURN; batch++) if (!(await moveSome(session, files))) break;
    if (location.databaseUrl) return;
    for (const table of UPLOAD_TABLES) await sql`vacuum ${sql.id(table)}`.execute(session);
    await sql`checkpoint`.execute(session);
  });
}
