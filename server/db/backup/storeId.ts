import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { json } from '../expressions.ts';
import type { Db } from '../tables.ts';
import type { Header } from './format.ts';

/** Backups carry it, so that one store never deletes or passes for another's. A copy is another store. */
export interface StoreId {
  id: string;
  /** From before backups named their store. */
  had_backups: boolean;
}

export async function giveStoreAnId(db: Db): Promise<void> {
  await sql`insert into server_keys (name, value)
    values ('store', jsonb_build_object('id', gen_random_uuid(), 'had_backups', exists (select from backups)))
    on conflict do nothing`.execute(db);
}

export async function storeIdOf(db: Db): Promise<StoreId | undefined> {
  const row = await db
    .selectFrom('server_keys')
    .select('value')
    .where('name', '=', 'store')
    .executeTakeFirst();
  return row?.value as StoreId | undefined;
}

export const isBackupOf = (own: StoreId | undefined, { store }: Header): boolean =>
  store === own?.id || (store === undefined && Boolean(own?.had_backups));

/**
 * For a store that has just been restored. Unless it takes the place of the very store that made the backup, that one
 * may still be running, with the same place for its backups.
 */
export async function nameRestoredStore(
  db: Db,
  header: Header,
  replaced: StoreId | undefined,
): Promise<void> {
  const own = replaced && isBackupOf(replaced, header) ? replaced : { id: randomUUID(), had_backups: false };
  await db.deleteFrom('server_keys').where('name', '=', 'store').execute();
  await db
    .insertInto('server_keys')
    .values({ name: 'store', value: json(own) })
    .execute();
}
