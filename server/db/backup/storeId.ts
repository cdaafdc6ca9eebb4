import { sql } from 'kysely';
import type { Db } from '../tables.ts';
import type { Header } from './format.ts';

/** Backups carry it, so that one store never deletes or passes for another's. A restored store keeps its own. */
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
