import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { useSyncExternalStore } from 'react';
import type { Account, SessionTokens } from '../../../domain/access/account.ts';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { Language } from '../../../domain/text/languages.ts';
import type { DriverReport, QueuedReport, UnsentReport } from './outbox.ts';

/** What the phone keeps between visits. */
interface Kept {
  session?: Account & SessionTokens;
  /** Stays when the session ends, so that the sign-in form can offer it. */
  email?: string;
  day?: DriverDay;
  /** The server's clock less the phone's. */
  skewMilliseconds?: number;
  language?: Language;
  hasSeenTracker?: boolean;
  /** The messages that have been shown. */
  readIds?: number[];
  /** The last notice to stop that the driver has acknowledged. */
  seenStopId?: number;
}

export interface PhoneState extends Kept {
  outbox: QueuedReport[];
  /** Reports whose answer the driver is waiting for. The screen stays as it is until it comes. */
  awaited?: QueuedReport[];
  isOnline: boolean;
  /** Why the server refused something that was sent in the background, or signed us out. */
  notice?: string;
}

/** A released format: a phone may hold reports from any earlier release, so no stored name or value may change. */
interface Schema extends DBSchema {
  kept: { key: 'all'; value: Kept };
  outbox: { key: number; value: UnsentReport & { key?: number } };
}

let db: IDBPDatabase<Schema>;
let state: PhoneState = { outbox: [], isOnline: true };
const listeners = new Set<() => void>();

export const phone = (): PhoneState => state;

/** Changes what is shown, and stores nothing. */
export function show(changes: Partial<PhoneState>): void {
  state = { ...state, ...changes };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const usePhone = (): PhoneState => useSyncExternalStore(subscribe, phone);

export async function openPhone(): Promise<void> {
  db = await openDB<Schema>('waybill-driver', 1, {
    upgrade(fresh) {
      fresh.createObjectStore('kept');
      fresh.createObjectStore('outbox', { keyPath: 'key', autoIncrement: true });
    },
  });
  show({ ...(await db.get('kept', 'all')), outbox: (await db.getAll('outbox')) as QueuedReport[] });
}

/** Stores `changes` and takes `sent` out of the outbox, both or neither. */
export async function keep(changes: Kept, sent: readonly QueuedReport[] = []): Promise<void> {
  const writing = db.transaction(['kept', 'outbox'], 'readwrite');
  const kept = writing.objectStore('kept');
  kept.put({ ...(await kept.get('all')), ...changes }, 'all');
  for (const { key } of sent) writing.objectStore('outbox').delete(key);
  await writing.done;
  show({ ...changes, outbox: state.outbox.filter((report) => !sent.includes(report)) });
}

export const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join('');

/** A report is on disk before the screen shows it as done. */
export async function enqueue(reports: readonly DriverReport[], isAwaited = false): Promise<QueuedReport[]> {
  const stamp = { driver_id: state.session?.id ?? 0, at: new Date().toISOString() };
  const writing = db.transaction('outbox', 'readwrite');
  const unsent = reports.map((report) => ({ ...report, ...stamp, client_id: newId() }));
  const queued = await Promise.all(
    unsent.map(async (report) => ({ ...report, key: await writing.store.add(report) })),
  );
  await writing.done;
  show({ outbox: [...state.outbox, ...queued], ...(isAwaited && { awaited: queued }) });
  return queued;
}

/** What waits in the name of whoever is signed in. Another driver's reports wait for them. */
export const ownReports = ({ outbox, session }: PhoneState): QueuedReport[] =>
  outbox.filter(({ driver_id, isStuck }) => driver_id === session?.id && !isStuck);

export const stuckReports = ({ outbox, session }: PhoneState): QueuedReport[] =>
  outbox.filter(({ driver_id, isStuck }) => driver_id === session?.id && isStuck);

/** Sets reports aside, or puts them back in their old places. */
export async function markStuck(reports: readonly QueuedReport[], isStuck: boolean): Promise<void> {
  const marked = reports.map((report) => ({ ...report, isStuck }));
  await Promise.all(marked.map((report) => db.put('outbox', report)));
  show({ outbox: state.outbox.map((report) => marked.find(({ key }) => key === report.key) ?? report) });
}

export async function wipePhone(notice: string): Promise<void> {
  await Promise.all([db.clear('kept'), db.clear('outbox')]);
  state = { outbox: [], isOnline: true };
  show({ notice });
}
