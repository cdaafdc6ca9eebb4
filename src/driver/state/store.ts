import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Account, SessionTokens } from '../../../domain/access/account.ts';
import type { Payslip } from '../../../domain/billing/payRuns.ts';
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
  /** The first-run sheet has been closed. */
  hasSeenTracker?: boolean;
  /** The server has taken this phone's push subscription, in this session. */
  hasPush?: boolean;
  /** The messages that have been shown. */
  readIds?: number[];
  /** The last notice to stop that the driver has acknowledged. */
  seenStopId?: number;
  /** By job, the barcodes that have been scanned at it. */
  scans?: Record<number, string[]>;
  /** The parcels that are marked as missing at a pickup that is still to finish. */
  missingIds?: number[];
  /** The orders at whose door only a position has put the driver so far. */
  nearIds?: number[];
  /** By order, the number that its stop had when it was loaded. */
  numbers?: Record<number, number>;
  /** Changes to the route that the driver has not acknowledged. */
  news?: News[];
  /** The latest few, as they were when the driver last looked. */
  payslips?: Payslip[];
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

/** Why nothing can be saved: the phone has no room, or its store cannot be reached. */
export type StoreFault = 'full' | 'lost';

export class StoreFailure extends Error {
  readonly fault: StoreFault;
  constructor(cause: unknown) {
    super('The phone’s store failed', { cause });
    this.fault = cause instanceof DOMException && cause.name === 'QuotaExceededError' ? 'full' : 'lost';
  }
}

let store: Promise<Store> | undefined;
let tell: (fault?: StoreFault) => void = () => undefined;

/** `listener` hears how each use of the store ends. */
export function watchStore(listener: typeof tell): void {
  tell = listener;
}

async function attempt<T>(use: (store: Store) => Promise<T>): Promise<T> {
  store ??= open();
  const used = store;
  try {
    return await use(await used);
  } catch (error) {
    if (store === used) store = undefined;
    // Closing waits for the transactions that are under way.
    used.then((broken) => broken.close()).catch(() => undefined);
    throw error;
  }
}

/** An iPhone may drop the connection while the app is in the background. `use` must be one transaction, as it may run twice. */
export async function withStore<T>(use: (store: Store) => Promise<T>): Promise<T> {
  try {
    const result = await attempt(use).catch(() => attempt(use));
    tell();
    return result;
  } catch (cause) {
    const failure = new StoreFailure(cause);
    tell(failure.fault);
    throw failure;
  }
}
