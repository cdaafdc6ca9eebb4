import { sql } from 'kysely';
import pLimit from 'p-limit';
import { FILES_AT_ONCE } from '../../../db/files/fileStore.ts';
import { uploadStoreOf } from '../../../db/files/places.ts';
import { allUploads, pathOf } from '../../../db/files/uploads.ts';
import { isUnderWay } from '../../../db/soleTask.ts';
import type { App } from '../work/app.ts';

const FILES_A_TURN = 1000;

/** Those of proofs and logos that were replaced, erased or expired, and of uploads that came to nothing. */
export async function deleteLooseFiles({ db, location }: App): Promise<void> {
  await sql`update scheduler.loose_files set awaited_until = null where awaited_until < now()`.execute(db);
  const { rows } = await sql<{ file: string; is_wanted: boolean }>`
    select file, exists (select from ${allUploads()} where file = loose.file) as is_wanted
    from scheduler.loose_files as loose where awaited_until is null limit ${FILES_A_TURN}`.execute(db);
  // A backup under way may have seen their rows. One that starts from now on cannot.
  if (rows.length === 0 || (await isUnderWay(db, 'backup'))) return;
  const files = uploadStoreOf(location);
  const unwanted = rows.filter(({ is_wanted }) => !is_wanted);
  const limit = pLimit(FILES_AT_ONCE);
  await Promise.all(unwanted.map(({ file }) => limit(() => files?.remove(pathOf(file)))));
  await sql`delete from scheduler.loose_files where file = any(${rows.map(({ file }) => file)}::uuid[])`.execute(
    db,
  );
}
