import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { useSyncExternalStore } from 'react';
import type { Account, SessionTokens } from '../../../domain/access/account.ts';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { Language } from '../../../domain/text/languages.ts';
import type { Deed, Letter, Queued } from './outbox.ts';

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
}

export interface Phone extends Kept {
  outbox: Queued[];
  /** Letters whose answer the driver is waiting for. The screen stays as it is until it comes. */
  awaited?: Queued[];
  isOnline: boolean;
  /** Why the server refused something that was sent in the background, or signed us out. */
  notice?: string;
}

interface Schema extends DBSchema {
  kept: { key: 'all'; value: Kept };
  outbox: { key: number; value: Letter & { key?: number } };
}

let db: IDBPDatabase<Schema>;
let state: Phone = { outbox: [], isOnline: true };
const listeners = new Set<() => void>();

export const phone = (): Phone => state;

/** Changes what is shown, and stores nothing. */
export function show(changes: Partial<Phone>): void {
  state = { ...state, ...changes };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const usePhone = (): Phone => useSyncExternalStore(subscribe, phone);

export async function openPhone(): Promise<void> {
  db = await openDB<Schema>('waybill-driver', 1, {
    upgrade(fresh) {
      fresh.createObjectStore('kept');
      fresh.createObjectStore('outbox', { keyPath: 'key', autoIncrement: true });
    },
  });
  show({ ...(await db.get('kept', 'all')), outbox: (await db.getAll('outbox')) as Queued[] });
}

/** Stores `changes` and takes `sent` out of the outbox, both or neither. */
export async function keep(changes: Kept, sent: readonly Queued[] = []): Promise<void> {
  const writing = db.transaction(['kept', 'outbox'], 'readwrite');
  const kept = writing.objectStore('kept');
  kept.put({ ...(await kept.get('all')), ...changes }, 'all');
  for (const { key } of sent) writing.objectStore('outbox').delete(key);
  await writing.done;
  show({ ...changes, outbox: state.outbox.filter((letter) => !sent.includes(letter)) });
}

const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join('');

/** A deed is on disk before the screen shows it as done. */
export async function enqueue(deeds: readonly Deed[], isAwaited = false): Promise<Queued[]> {
  const stamp = { driver_id: state.session?.id ?? 0, at: new Date().toISOString() };
  const writing = db.transaction('outbox', 'readwrite');
  const letters = deeds.map((deed) => ({ ...deed, ...stamp, client_id: newId() }));
  const queued = await Promise.all(
    letters.map(async (letter) => ({ ...letter, key: await writing.store.add(letter) })),
  );
  await writing.done;
  show({ outbox: [...state.outbox, ...queued], ...(isAwaited && { awaited: queued }) });
  return queued;
}

/** What waits in the name of whoever is signed in. Another driver's letters wait for them. */
export const ownLetters = ({ outbox, session }: Phone): Queued[] =>
  outbox.filter(({ driver_id, isStuck }) => driver_id === session?.id && !isStuck);

export const stuckLetters = ({ outbox, session }: Phone): Queued[] =>
  outbox.filter(({ driver_id, isStuck }) => driver_id === session?.id && isStuck);

/** Sets letters aside, or puts them back in their old places. */
export async function markStuck(letters: readonly Queued[], isStuck: boolean): Promise<void> {
  const marked = letters.map((letter) => ({ ...letter, isStuck }));
  await Promise.all(marked.map((letter) => db.put('outbox', letter)));
  show({ outbox: state.outbox.map((letter) => marked.find(({ key }) => key === letter.key) ?? letter) });
}

export async function wipePhone(notice: string): Promise<void> {
  await Promise.all([db.clear('kept'), db.clear('outbox')]);
  state = { outbox: [], isOnline: true };
  show({ notice });
}
