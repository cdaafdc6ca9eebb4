import { scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { json } from '../expressions.ts';
import type { Db } from '../tables.ts';
import { decrypt, encrypt } from './cipher.ts';

/** The key of the secrets in a store, as it is kept there. */
export interface DataKey {
  /** Each sealed value begins with it. */
  id: string;
  key: string;
  /** Whether `key` is encrypted with the secret key. */
  locked: boolean;
  /** Without this it may be in the open in a backup, and must seal nothing more. */
  always_locked?: boolean;
  /** An admin has shown a copy of the key file. */
  saved?: boolean;
  /** It came from a backup, and no secret key at hand opened it. */
  restored_shut?: boolean;
  /** While it is lost, no mail goes through a server that asks for no password, as the store may be a trial copy. */
  pauses_mail?: boolean;
}

/** Names in `server_keys`. A key that could not be opened is kept, in case its secret key turns up. */
export const IN_USE = 'data';
export const lostName = ({ id }: DataKey): string => `lost ${id}`;

const lockOf = (secretKey: string, id: string): Promise<Buffer> =>
  promisify<string, string, number, Buffer>(scrypt)(secretKey, id, 32);

export const lockKey = async (id: string, key: Buffer, secretKey: string): Promise<DataKey> => ({
  id,
  key: encrypt(await lockOf(secretKey, id), key),
  locked: true,
});

export interface OpenedKey {
  key: Buffer;
  secretKey?: string;
}

export async function openKey(
  stored: DataKey,
  secretKeys: readonly string[],
): Promise<OpenedKey | undefined> {
  if (!stored.locked) return { key: Buffer.from(stored.key, 'base64') };
  for (const secretKey of secretKeys) {
    try {
      return { key: decrypt(await lockOf(secretKey, stored.id), stored.key), secretKey };
    } catch {
      // It is another store's, or another time's.
    }
  }
  return undefined;
}

export async function keyInUse(db: Db): Promise<DataKey | undefined> {
  const row = await db
    .selectFrom('server_keys')
    .select('value')
    .where('name', '=', IN_USE)
    .executeTakeFirst();
  return row?.value as DataKey | undefined;
}

export async function lostKeys(db: Db): Promise<DataKey[]> {
  const rows = await db.selectFrom('server_keys').select('value').where('name', 'like', 'lost %').execute();
  return rows.map(({ value }) => value as DataKey);
}

export async function storeKey(db: Db, name: string, key: DataKey): Promise<void> {
  await db
    .insertInto('server_keys')
    .values({ name, value: json(key) })
    .onConflict((clash) => clash.column('name').doUpdateSet({ value: json(key) }))
    .execute();
}
