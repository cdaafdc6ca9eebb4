import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Account, SessionTokens } from '../../../domain/access/account.ts';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { Language } from '../../../domain/text/languages.ts';
import type { News } from './news.ts';
import type { UnsentReport } from './outbox.ts';

/** What the phone keeps between visits. */
export interface Kept {
  session?: Account & SessionTokens;
  /** Stays when the session ends, so that the sign-in form can offer it. */
  email?: string;
  day?: DriverDay;
  /** The server's, for as long as `day` is as it gave it. */
  etag?: string;
  /** The server's clock less the phone's. */
  skewMilliseconds?: number;
  language?: Language;
  hasSeenTracker?: boolean;
  /** The messages that have been shown. */
  readIds?: number[];
  /** The last notice to stop that the driver has acknowledged. */
  seenStopId?: number;
  /** By job, the barcodes that have been scanned at it. */
  scans?: Record<number, string[]>;
  /** By order, the number that its stop had when it was loaded. */
  numbers?: Record<number, number>;
  /** Changes to the route that the driver has not acknowledged. */
  news?: News[];
}

/** A released format: a phone may hold reports from any earlier release, so no stored name or value may change. */
interface Schema extends DBSchema {
  /** The day is large, so it is written apart from the rest. Both are read. */
  kept: { key: 'all' | 'day'; value: Kept };
  outbox: { key: number; value: UnsentReport & { key?: number } };
}

type Store = IDBPDatabase<Schema>;

const open = (): Promise<Store> =>
  openDB<Schema>('waybill-driver', 1, {
    upgrade(fresh) {
      fresh.createObjectStore('kept');
      fresh.createObjectStore('outbox', { keyPath: 'key', autoIncrement: true });
    },
  });

let store: Promise<Store> | undefined;

/** An iPhone may drop the connection while the app is in the background. `use` must be one transaction, as it may run twice. */
export async function withStore<T>(use: (store: Store) => Promise<T>): Promise<T> {
  store ??= open();
  const used = store;
  try {
    return await use(await used);
  } catch {
    if (store === used) store = open();
    return use(await store);
  }
}
