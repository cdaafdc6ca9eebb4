import type { SecretsHealth } from '../../../../domain/platform/health.ts';
import { IN_USE, keyInUse, openKey, storeKey } from '../../../db/secrets/dataKeys.ts';
import { keyFileOf, keyFromEnvironment } from '../../../db/secrets/secretKey.ts';
import { invalid } from '../refusals/refusal.ts';
import type { App } from '../work/app.ts';
import { secretsToEnter } from './forgetSecrets.ts';

/** A key in the environment was the operator's before it was Waybill's, so only a key file needs saving. */
export async function secretsHealth({ db, location }: App): Promise<SecretsHealth> {
  const key_file = keyFromEnvironment() ? null : keyFileOf(location);
  const saved = key_file === null || Boolean((await keyInUse(db))?.saved);
  return { key_file, saved, lost: await secretsToEnter(db) };
}

/** The key is never sent to a browser. An admin pastes their copy, which shows that it is whole and the right one. */
export async function confirmKeyCopy({ db }: App, copy: string): Promise<void> {
  const stored = await keyInUse(db);
  if (!stored || !(await openKey(stored, [copy.trim()]))) throw invalid({ key: 'not_the_key' });
  await storeKey(db, IN_USE, { ...stored, saved: true });
}
