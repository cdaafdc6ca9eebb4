import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { uploadStoreOf } from '../../../db/files/places.ts';
import { pathOf, type Upload } from '../../../db/files/uploads.ts';
import { log } from '../../../runtime/log.ts';
import type { App } from '../work/app.ts';
import type { Work } from '../work/work.ts';

/** Gives the columns for the row that is to have the upload. Unless that transaction commits, the file is deleted. */
export type KeepUpload = (work: Work) => Promise<Upload>;

/**
 * The file is on the disk before any row names it, and noted as loose before that, so a crash leaves neither a row
 * without its file nor a file for good without its row.
 */
export async function saveUpload<T>(
  { db, location }: App,
  content: Uint8Array,
  use: (keep: KeepUpload) => Promise<T>,
): Promise<T> {
  const file = randomUUID();
  const files = uploadStoreOf(location);
  const inDatabase = { file, content };
  if (!files) return use(async () => inDatabase);

  const LOOSE = 'scheduler.loose_files';
  await db.insertInto(LOOSE).values({ file, awaited_until: sql`now() + interval '15 minutes'` }).execute();
  try {
    const isWritten = await files.put(pathOf(file), content).then(
      () => true,
      (err: unknown) =>
        void log.warn({ err }, 'An upload stays in the database until its folder or bucket takes it'),
    );
    return await use(async (work) => {
      const awaited = work.db
        .deleteFrom(LOOSE)
        .where('file', '=', file)
        .where('awaited_until', 'is not', null);
      const isKept = isWritten && (await awaited.returning('file').executeTakeFirst());
      // Under another name, as this one's file may be being deleted.
      return isKept ? { file, content: null } : { ...inDatabase, file: randomUUID() };
    });
  } finally {
    await db.updateTable(LOOSE).set({ awaited_until: null }).where('file', '=', file).execute();
  }
}
