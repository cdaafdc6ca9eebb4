import type { LostSecret } from '../../../../domain/platform/health.ts';
import type { StoreLocation } from '../../../db/location.ts';
import { IN_USE, keyInUse, lostKeys, storeKey } from '../../../db/secrets/dataKeys.ts';
import type { Db } from '../../../db/tables.ts';
import { hasMailWithoutPassword } from '../mail/pausedMail.ts';
import { openAll, startOnNewKey } from './prepareDataKey.ts';
import { openKeys } from './seal.ts';
import { lostSecrets } from './sealedValues.ts';

export async function secretsToEnter(db: Db): Promise<LostSecret[]> {
  return lostSecrets(db, [(await keyInUse(db))?.id ?? '']);
}

/** For a key that is lost or stolen. Nothing that it sealed can be opened here again. */
export async function forgetSecrets(db: Db, location: StoreLocation): Promise<LostSecret[]> {
  const forgotten = await keyInUse(db);
  await db.transaction().execute(async (together) => {
    await together.deleteFrom('server_keys').where('name', 'like', 'lost %').execute();
    await startOnNewKey(together, location, new Map());
  });
  if (forgotten) openKeys.delete(forgotten.id);
  return secretsToEnter(db);
}

/**
 * Lets a restored store start though no key at hand opens its secrets, and lists them. Nothing is dropped, so the
 * key can still be put in place. Gives nothing if the key is here.
 */
export async function allowStartWithoutKey(
  db: Db,
  location: StoreLocation,
): Promise<LostSecret[] | undefined> {
  const stored = await keyInUse(db);
  if (!stored) return undefined;
  const keys = await openAll([stored, ...(await lostKeys(db))], location);
  if (keys.has(stored.id)) return undefined;
  await storeKey(db, IN_USE, {
    ...stored,
    restored_shut: true,
    pauses_mail: await hasMailWithoutPassword(db),
  });
  return lostSecrets(db, [...keys.keys()]);
}
