import { randomBytes } from 'node:crypto';
import type { StoreLocation } from '../../../db/location.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import { hasServers } from '../../../db/postgres.ts';
import {
  type DataKey,
  IN_USE,
  keyInUse,
  lockKey,
  lostKeys,
  lostName,
  openKey,
  storeKey,
} from '../../../db/secrets/dataKeys.ts';
import {
  currentKey,
  currentOrNewKey,
  keyFileOf,
  keyFromEnvironment,
  keysAtHand,
} from '../../../db/secrets/secretKey.ts';
import type { Db } from '../../../db/tables.ts';
import { liftTimeouts } from '../../../db/timeouts.ts';
import { openKeys, sealWith, unseal } from './seal.ts';
import { changeSealedValues } from './sealedValues.ts';

function wrongKey(location: StoreLocation): Error {
  const file = keyFileOf(location);
  const fault = keyFromEnvironment()
    ? 'WAYBILL_SECRET_KEY is not their key'
    : currentKey(location)
      ? `${file} is not their key`
      : `WAYBILL_SECRET_KEY is not set and there is no ${file}`;
  return new Error(
    `This store's secrets are locked, and ${fault}. Copy secret.key from the --data folder of the server that first ran it, or use that server's WAYBILL_SECRET_KEY. To change the key, stop every server first. If it is lost, run: waybill forget-secrets`,
  );
}

/** Makes a data key, and moves to it every secret that `keys` open. A backup from before then opens no later secret. */
export async function startOnNewKey(
  db: Db,
  location: StoreLocation,
  keys: ReadonlyMap<string, Buffer>,
): Promise<void> {
  const [id, key] = [randomBytes(9).toString('base64'), randomBytes(32)];
  const locked = await lockKey(id, key, await currentOrNewKey(location));
  await storeKey(db, IN_USE, { ...locked, always_locked: true });
  await changeSealedValues(db, (sealed) => {
    const secret = unseal(sealed, keys);
    return secret === null ? null : sealWith(id, key, secret);
  });
  openKeys.set(id, key);
}

/** Those of `stored` that a secret key at hand opens, by their ids. */
export async function openAll(
  stored: readonly DataKey[],
  location: StoreLocation,
): Promise<Map<string, Buffer>> {
  const keys = new Map<string, Buffer>();
  for (const each of stored) {
    const opened = await openKey(each, keysAtHand(location));
    if (opened) keys.set(each.id, opened.key);
  }
  return keys;
}

async function prepare(db: Db, location: StoreLocation): Promise<void> {
  const stored = await keyInUse(db);
  if (!stored) return startOnNewKey(db, location, new Map());
  const opened = await openKey(stored, keysAtHand(location));
  const lost = await lostKeys(db);
  const found = await openAll(lost, location);
  const isCurrent = opened !== undefined && opened.secretKey === currentKey(location);
  const isServed = await hasServers(db, location);

  if (isCurrent && stored.always_locked && (isServed || found.size === 0)) {
    if (stored.restored_shut) await storeKey(db, IN_USE, { ...stored, restored_shut: undefined });
    openKeys.set(stored.id, opened.key);
    return;
  }
  // Servers that are running could not open a new key.
  if (isServed && stored.always_locked) throw wrongKey(location);
  if (!opened && !stored.restored_shut && found.size === 0) throw wrongKey(location);

  for (const key of lost.filter(({ id }) => found.has(id)))
    await db.deleteFrom('server_keys').where('name', '=', lostName(key)).execute();
  if (opened) found.set(stored.id, opened.key);
  else await storeKey(db, lostName(stored), stored);
  await startOnNewKey(db, location, found);
  openKeys.delete(stored.id);
}

/** Opens the store's data key. It is replaced when the secret key has changed, or a backup may hold it in the open. */
export function prepareDataKey(db: Db, location: StoreLocation): Promise<void> {
  return db.transaction().execute(async (inTurn) => {
    await liftTimeouts(inTurn);
    await lockNamed(inTurn, 'data key');
    await prepare(inTurn, location);
  });
}
