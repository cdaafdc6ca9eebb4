import { sql } from 'kysely';
import { FILES_AT_ONCE, type FileStore } from '../../../db/files/fileStore.ts';
import { uploadStoreOf } from '../../../db/files/places.ts';
import { allUploads, loosenFiles, pathOf, setContent, UPLOAD_TABLES } from '../../../db/files/uploads.ts';
import { tryAlone } from '../../../db/soleTask.ts';
import type { Db } from '../../../db/tables.ts';
import type { App } from '../work/app.ts';

/** The embedded store tidies up after each turn, and everyone waits for that. */
const BYTES_A_TURN = 64 * 2 ** 20;

const held = sql`${allUploads()} where content is not null`;

export async function countInDatabase(db: Db): Promise<number> {
  return (await sql<{ count: number }>`select count(*) from ${held}`.execute(db)).rows[0]?.count ?? 0;
}

/** A row gives up its bytes only once the file has them, so this can be cut off anywhere. Gives the bytes moved. */
async function moveSome(db: Db, files: FileStore): Promise<number> {
  const { rows } = await sql<{ file: string; content: Uint8Array }>`
    select * from ${held} limit ${FILES_AT_ONCE}`.execute(db);
  await Promise.all(rows.map(({ file, content }) => files.put(pathOf(file), content)));
  await db.transaction().execute(async (together) => {
    for (const { file } of rows) {
      const isStillWanted = await setContent(together, { file, content: null });
      if (!isStillWanted) await loosenFiles(together, [file]);
    }
  });
  return rows.reduce((bytes, { content }) => bytes + Math.max(content.length, 2 ** 16), 0);
}

/** Takes out of the database the uploads from before it had a place for them, or from while that place was down. */
export async function moveUploads({ db, location }: App): Promise<void> {
  const files = uploadStoreOf(location);
  if (!files || (await sql`select from ${held} limit 1`.execute(db)).rows.length === 0) return;
  await tryAlone(db, location, 'move uploads', async (session) => {
    for (let total = 0, moved = 1; moved > 0 && total < BYTES_A_TURN; total += moved)
      moved = await moveSome(session, files);
    if (location.databaseUrl) return;
    for (const table of UPLOAD_TABLES) await sql`vacuum ${sql.id(table)}`.execute(session);
    await sql`checkpoint`.execute(session);
  });
}
