import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import type { StoreLocation } from '../db/connectStore.ts';

export const DEFAULT_PORT = 3000;

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export const dataOption = (): Option =>
  new Option('--data <dir>', 'holds the backups, and the embedded store unless DATABASE_URL is set').default(
    'data',
  );

export function storeLocation(dataDir: string): StoreLocation {
  const databaseUrl = process.env.DATABASE_URL || undefined;
  // pg reads any other text as a database's name, on a host that it makes up.
  if (databaseUrl && !/^(\w+:\/|socket:|\/)/.test(databaseUrl))
    throw new Error('DATABASE_URL must be an address such as postgres://user:password@localhost/waybill');
  return { dataDir, databaseUrl };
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
