import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { folderStore } from '../files/folder.ts';
import type { StoreLocation } from '../location.ts';

// The secret key is the operator's. It is in no store and no backup, and it locks the data key, which is in both.

const NAME = 'secret.key';
const SHORTEST = 16;

export const keyFileOf = ({ dataDir }: StoreLocation): string => resolve(dataDir, NAME);

function longEnough(key: string | undefined, source: string): string | undefined {
  if (key === undefined || key.length >= SHORTEST) return key;
  throw new Error(`${source} must have at least ${SHORTEST} characters.`);
}

export const keyFromEnvironment = (): string | undefined =>
  longEnough(process.env.WAYBILL_SECRET_KEY || undefined, 'WAYBILL_SECRET_KEY');

function keyFromFile(location: StoreLocation): string | undefined {
  const file = keyFileOf(location);
  return existsSync(file) ? longEnough(readFileSync(file, 'utf8').trim(), file) : undefined;
}

/** The one that the store should be locked with, if there is one yet. */
export const currentKey = (location: StoreLocation): string | undefined =>
  keyFromEnvironment() ?? keyFromFile(location);

/** All that a store or a backup may have been locked with, the current one first. */
export const keysAtHand = (location: StoreLocation): string[] =>
  [currentKey(location), process.env.WAYBILL_OLD_SECRET_KEY, keyFromFile(location)].flatMap(
    (key) => key || [],
  );

export async function currentOrNewKey(location: StoreLocation): Promise<string> {
  const current = currentKey(location);
  if (current) return current;
  const key = randomBytes(32).toString('base64url');
  await folderStore(location.dataDir)
    .put(NAME, Buffer.from(`${key}\n`))
    .catch((cause: Error) => {
      throw new Error(
        `The secret key could not be saved: ${cause.message}. Name a folder for it with --data, or set WAYBILL_SECRET_KEY.`,
      );
    });
  return key;
}
