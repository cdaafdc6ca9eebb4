import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { memoize } from '../../../domain/collections/memoize.ts';
import type { FileStore } from '../files/fileStore.ts';
import { pathOf } from '../files/uploads.ts';

// Scheduled backups share one copy of each upload. It is gzipped only for the checksum, as pictures do not shrink.

const FOLDER = 'uploads';
const COPY = /^[\da-f-]{36}(?=\.gz(\.partial)?$)/;
const SHARDS = Array.from({ length: 256 }, (_, shard) => shard.toString(16).padStart(2, '0'));

export const nameOfCopy = (file: string): string => `${FOLDER}/${pathOf(file)}.gz`;

export async function putCopy(backups: FileStore, file: string, bytes: Buffer): Promise<void> {
  await backups.put(nameOfCopy(file), await promisify(gzip)(bytes, { level: 0 }));
}

/** Gives nothing if it is missing or damaged. */
export async function readCopy(backups: FileStore, file: string): Promise<Buffer | undefined> {
  const copy = await backups.read(nameOfCopy(file));
  return copy && promisify(gunzip)(copy).catch(() => undefined);
}

/** Lists each folder once, rather than ask for every file. */
export function copiesIn(backups: FileStore): (file: string) => Promise<boolean> {
  const namesIn = memoize(async (shard: string) => new Set(await backups.list(`${FOLDER}/${shard}`)));
  return async (file) => (await namesIn(file.slice(0, 2))).has(`${file}.gz`);
}

export async function removeCopiesBut(backups: FileStore, wanted: ReadonlySet<string>): Promise<void> {
  for (const shard of SHARDS)
    for (const name of await backups.list(`${FOLDER}/${shard}`)) {
      const [file] = COPY.exec(name) ?? [];
      if (file && !(wanted.has(file) && name.endsWith('.gz')))
        await backups.remove(`${FOLDER}/${shard}/${name}`);
    }
}
