import type { Db } from '../../../db/tables.ts';
import { decrypt, encrypt } from './cipher.ts';
import { storedKey, unlock } from './dataKey.ts';

/** By their ids. Settings are read with most commands, and unlocking is slow on purpose. */
const unlocked = new Map<string, Buffer>();

async function keyOf(db: Db, id: string): Promise<Buffer> {
  const key = unlocked.get(id) ?? unlock(await storedKey(db));
  unlocked.set(id, key);
  return key;
}

/** A secret as it is stored. */
export async function seal(db: Db, secret: string): Promise<string> {
  const { id } = await storedKey(db);
  return `${id}.${encrypt(await keyOf(db, id), Buffer.from(secret))}`;
}

export async function unseal(db: Db, sealed: string): Promise<string> {
  const [id = '', encrypted = ''] = sealed.split('.');
  return decrypt(await keyOf(db, id), encrypted).toString();
}
