import { randomBytes, scryptSync } from 'node:crypto';
import type { Db } from '../../../db/tables.ts';
import { decrypt, encrypt } from './cipher.ts';

const SHORTEST_PASSPHRASE = 16;

/** The key of every secret in the store. When `locked`, it is itself encrypted with WAYBILL_SECRET_KEY. */
interface StoredKey {
  id: string;
  key: string;
  locked: boolean;
}

const lockOf = (passphrase: string, id: string): Buffer => scryptSync(passphrase, id, 32);

function asStored(id: string, key: Buffer): StoredKey {
  const passphrase = process.env.WAYBILL_SECRET_KEY;
  if (!passphrase) return { id, key: key.toString('base64'), locked: false };
  if (passphrase.length < SHORTEST_PASSPHRASE)
    throw new Error(`WAYBILL_SECRET_KEY must have at least ${SHORTEST_PASSPHRASE} characters.`);
  return { id, key: encrypt(lockOf(passphrase, id), key), locked: true };
}

function unlockWith(passphrase: string | undefined, { id, key }: StoredKey): Buffer | undefined {
  try {
    return passphrase ? decrypt(lockOf(passphrase, id), key) : undefined;
  } catch {
    return undefined;
  }
}

export function unlock(stored: StoredKey): Buffer {
  if (!stored.locked) return Buffer.from(stored.key, 'base64');
  const { WAYBILL_SECRET_KEY, WAYBILL_OLD_SECRET_KEY } = process.env;
  const key = unlockWith(WAYBILL_SECRET_KEY, stored) ?? unlockWith(WAYBILL_OLD_SECRET_KEY, stored);
  if (key) return key;
  throw new Error(
    `This store's secrets are locked, and WAYBILL_SECRET_KEY is ${WAYBILL_SECRET_KEY ? 'not their key' : 'not set'}. If the key is lost, run: waybill forget-secrets`,
  );
}

export async function storedKey(db: Db): Promise<StoredKey> {
  const row = db.selectFrom('server_keys').select('value').where('name', '=', 'data');
  return (await row.executeTakeFirstOrThrow()).value as StoredKey;
}

/** Makes the store's key if it has none, and puts it under the WAYBILL_SECRET_KEY of today. */
export async function prepareDataKey(db: Db): Promise<void> {
  await db
    .insertInto('server_keys')
    .values({ name: 'data', value: asStored(randomBytes(9).toString('base64'), randomBytes(32)) })
    .onConflict((clash) => clash.doNothing())
    .execute();
  const stored = await storedKey(db);
  const value = asStored(stored.id, unlock(stored));
  if (value.locked !== stored.locked || process.env.WAYBILL_OLD_SECRET_KEY)
    await db.updateTable('server_keys').set({ value }).where('name', '=', 'data').execute();
}
