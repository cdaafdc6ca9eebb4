import { type RawBuilder, sql } from 'kysely';
import { decrypt, encrypt } from '../../../db/secrets/cipher.ts';
import { IN_USE, keyInUse } from '../../../db/secrets/dataKeys.ts';
import type { Db } from '../../../db/tables.ts';

/** The data keys that this process opened at its start, by their ids. */
export const openKeys = new Map<string, Buffer>();

export const sealWith = (id: string, key: Buffer, secret: string): string =>
  `${id}.${encrypt(key, Buffer.from(secret))}`;

/** A secret as it is stored. A new column that holds one goes in `sealedValues.ts`. */
export async function seal(db: Db, secret: string): Promise<string> {
  const id = (await keyInUse(db))?.id ?? '';
  const key = openKeys.get(id);
  if (!key) throw new Error('The store has moved to another secret key. Start this server again with it.');
  return sealWith(id, key, secret);
}

/** Null for a secret whose key was lost. It stays as it is until it is entered again, or its key turns up. */
export function unseal(sealed: string, keys: ReadonlyMap<string, Buffer> = openKeys): string | null {
  const [id = '', encrypted = ''] = sealed.split('.');
  const key = keys.get(id);
  return key ? decrypt(key, encrypted).toString() : null;
}

/** Null where there is no secret. */
export const isLost = (sealed: RawBuilder<unknown>): RawBuilder<boolean> =>
  sql`(split_part(${sealed}, '.', 1) <> (select value ->> 'id' from server_keys where name = ${IN_USE}))`;
