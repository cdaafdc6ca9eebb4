import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { namesItsUploads } from '../../../db/backup/backupLines.ts';
import { listTables } from '../../../db/backup/catalogue.ts';
import { json } from '../../../db/expressions.ts';
import { type FileStore, PlaceDown } from '../../../db/files/fileStore.ts';
import { uploadStoreOf } from '../../../db/files/places.ts';
import { allUploads } from '../../../db/files/uploads.ts';
import type { StoreLocation } from '../../../db/location.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import { hasServers } from '../../../db/postgres.ts';
import type { Db } from '../../../db/tables.ts';
import { liftTimeouts } from '../../../db/timeouts.ts';
import { log } from '../../../runtime/log.ts';

/** An empty file that the store names, by which a server knows that it has been given the right folder or bucket. */
interface Marker {
  name: string;
  place: string;
}

const KEY = 'uploads';
const MARKER_START = 'waybill-';

async function storedMarker(db: Db): Promise<Marker | undefined> {
  const row = await db.selectFrom('server_keys').select('value').where('name', '=', KEY).executeTakeFirst();
  return row?.value as Marker | undefined;
}

/** Makes `files` the place of the store's uploads. With none, the database is. */
export async function markUploadStore(db: Db, files: FileStore | undefined): Promise<void> {
  const name = (await storedMarker(db))?.name ?? MARKER_START + randomUUID();
  await db.deleteFrom('server_keys').where('name', '=', KEY).execute();
  if (!files) return;
  await files.put(name, new Uint8Array());
  await db
    .insertInto('server_keys')
    .values({ name: KEY, value: json({ name, place: files.place }) })
    .execute();
}

/** A bucket that is down stops no deliveries, so it is given the benefit of the doubt. */
const hasMarker = (files: FileStore, { name }: Marker): Promise<boolean> =>
  files.read(name).then(Boolean, (err: unknown) => {
    if (!(err instanceof PlaceDown)) throw err;
    log.error({ err }, 'The place for uploads does not answer. The database keeps them meanwhile');
    return true;
  });

const hasUploadsOutside = async (db: Db): Promise<boolean> =>
  (await sql`select from ${allUploads()} where content is null limit 1`.execute(db)).rows.length > 0;

function notHere(files: FileStore | undefined, { name, place }: Marker): Error {
  const fault =
    files?.place === place
      ? `This store's uploads are gone from ${place}. Mount or copy them back`
      : `This store's uploads are not in ${files?.place ?? 'its database'}. They were in ${place}. Set WAYBILL_FILES_DIR to that place, or to a whole copy of it`;
  return new Error(`${fault}. To go on without them, make an empty file there named ${name}`);
}

async function claim(db: Db, location: StoreLocation): Promise<void> {
  const files = uploadStoreOf(location);
  const marker = await storedMarker(db);
  if (marker ? files && (await hasMarker(files, marker)) : !files) return;
  const isServed = await hasServers(db, location);
  if (!marker && isServed)
    throw new Error(
      'The servers that are running have no WAYBILL_FILES_DIR. Stop them all, then start each with it.',
    );
  if (marker && (isServed || (await hasUploadsOutside(db)))) throw notHere(files, marker);
  await markUploadStore(db, files);
}

/** For a backup, which would otherwise leave out every upload. */
export async function refuseOtherUploadStore(db: Db, location: StoreLocation): Promise<void> {
  if (!(await listTables(db)).some(namesItsUploads)) return;
  const files = uploadStoreOf(location);
  const marker = await storedMarker(db);
  if (marker && !(files && (await hasMarker(files, marker))) && (await hasUploadsOutside(db)))
    throw notHere(files, marker);
}

/** For a restore. Two stores in one place would delete each other's pictures. */
export async function refuseTakenUploadStore(location: StoreLocation): Promise<void> {
  const files = uploadStoreOf(location);
  if (!files || files.place === uploadStoreOf({ dataDir: location.dataDir })?.place) return;
  if ((await files.list()).some((name) => name.startsWith(MARKER_START)))
    throw new Error(
      `${files.place} holds another store's uploads. Give a copy its own WAYBILL_FILES_DIR. If that store is gone, add --force.`,
    );
}

/** Refuses a server that would not find the store's uploads, or would put new ones where the others do not look. */
export function claimUploadStore(db: Db, location: StoreLocation): Promise<void> {
  return db.transaction().execute(async (inTurn) => {
    await liftTimeouts(inTurn);
    await lockNamed(inTurn, 'uploads');
    await claim(inTurn, location);
  });
}
