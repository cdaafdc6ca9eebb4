import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { fileStoreAt } from '../db/files/places.ts';
import type { StoreLocation } from '../db/location.ts';

export const DEFAULT_PORT = 3000;

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export const dataOption = (): Option =>
  new Option(
    '--data <dir>',
    'holds the secret key and the backups, and the store unless DATABASE_URL is set',
  ).default('data');

function placeIn(variable: string): string | undefined {
  const place = process.env[variable] || undefined;
  if (place && /^\w+:\/\//.test(place) && !/^s3:\/\/[^/]/.test(place))
    throw new Error(`${variable} must be a folder, or a bucket such as s3://waybill/backups`);
  return place && fileStoreAt(place).place;
}

export function storeLocation(dataDir: string): StoreLocation {
  const databaseUrl = process.env.DATABASE_URL || undefined;
  // pg reads any other text as a database's name, on a host that it makes up.
  if (databaseUrl && !/^(\w+:\/|socket:|\/)/.test(databaseUrl))
    throw new Error('DATABASE_URL must be an address such as postgres://user:password@localhost/waybill');
  return {
    dataDir,
    databaseUrl,
    filesDir: placeIn('WAYBILL_FILES_DIR'),
    backupDir: placeIn('WAYBILL_BACKUP_DIR'),
  };
}

export function existingStore(dataDir: string): StoreLocation {
  const location = storeLocation(dataDir);
  if (location.databaseUrl || existsSync(join(dataDir, 'store'))) return location;
  throw new Error(`There is no store in ${dataDir}. Name its folder with --data.`);
}

export function publicUrl(): string | undefined {
  const url = process.env.WAYBILL_PUBLIC_URL;
  if (url && !(/^https?:\/\//.test(url) && URL.canParse(url))) {
    throw new Error('WAYBILL_PUBLIC_URL must be an address such as https://dispatch.example.com');
  }
  return url ? url.replace(/\/+$/, '') : undefined;
}
