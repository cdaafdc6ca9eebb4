import { join } from 'node:path';
import type { StoreLocation } from '../location.ts';
import { bucketStore } from './bucket.ts';
import type { FileStore } from './fileStore.ts';
import { folderStore } from './folder.ts';

export const isBucket = (place: string): boolean => place.startsWith('s3://');

const buckets = new Map<string, FileStore>();

export function fileStoreAt(place: string): FileStore {
  if (!isBucket(place)) return folderStore(place);
  const bucket = buckets.get(place) ?? bucketStore(place);
  buckets.set(place, bucket);
  return bucket;
}

/** Where uploads go. Servers on PostgreSQL may have no disk in common, so unless they are given a place, it keeps them. */
export function uploadStoreOf({ dataDir, databaseUrl, filesDir }: StoreLocation): FileStore | undefined {
  if (filesDir) return fileStoreAt(filesDir);
  return databaseUrl ? undefined : fileStoreAt(join(dataDir, 'files'));
}

export const backupStoreOf = ({ dataDir, backupDir }: StoreLocation): FileStore =>
  fileStoreAt(backupDir ?? join(dataDir, 'backups'));
