import { useSyncExternalStore } from 'react';
import type { Instant } from '../../../domain/time/instants.ts';
import { addSeconds } from '../../../domain/time/instants.ts';
import type { DriverReport, QueuedReport, UnsentReport } from './outbox.ts';
import type { Kept, StoreFault } from './store.ts';
import { withStore } from './store.ts';

/** The driver's last press, which is not sent for as long as it can be undone. */
interface Held {
  reports: QueuedReport[];
  label: string;
}

export interface PhoneState extends Kept {
  outbox: QueuedReport[];
  held?: Held;
  isOnline: boolean;
  /** Why the server signed us out. */
  notice?: string;
  storeFault?: StoreFault;
}

let state: PhoneState = { outbox: [], isOnline: true };
const listeners = new Set<() => void>();

export const phone = (): PhoneState => state;

/** Changes what is shown, and stores nothing. */
export function show(changes: Partial<PhoneState>): void {
  const names = Object.keys(changes) as (keyof PhoneState)[];
  if (names.every((name) => changes[name] === state[name])) return;
  state = { ...state, ...changes };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const usePhone = (): PhoneState => useSyncExternalStore(subscribe, phone);

export async function openPhone(): Promise<void> {
  const [all, day, outbox] = await withStore((store) =>
    Promise.all([store.get('kept', 'all'), store.get('kept', 'day'), store.getAll('outbox')]),
  );
  show({ ...all, ...day, outbox: outbox as QueuedReport[] });
}

/** Stores `changes` and takes `sent` out of the outbox, both or neither. They are shown at once. */
export function keep(changes: Kept, sent: readonly QueuedReport[] = []): Promise<void> {
  const gone = new Set(sent.map(({ key }) => key));
  show({ ...changes, ...(gone.size > 0 && { outbox: state.outbox.filter(({ key }) => !gone.has(key)) }) });
  return withStore(async (store) => {
    const writing = store.transaction(['kept', 'outbox'], 'readwrite');
    const kept = writing.objectStore('kept');
    const { day, ...all } = { ...(await kept.get('all')), ...changes };
    await Promise.all([
      kept.put(all, 'all'),
      (day || 'day' in changes) && kept.put({ day }, 'day'),
      ...[...gone].map((key) => writing.objectStore('outbox').delete(key)),
      writing.done,
    ]);
  });
}

export const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join('');

export const stamped = (report: DriverReport): UnsentReport => ({
  ...report,
  client_id: newId(),
  driver_id: state.session?.id ?? 0,
  at: new Date().toISOString(),
  about:
    'order_id' in report
      ? state.day?.stops.findLast(({ order_id }) => order_id === report.order_id)?.address_line_1
      : undefined,
});

/** With a `label`, the reports are held. They are shown only once they are safely stored. */
export async function enqueue(reports: readonly DriverReport[], label?: string): Promise<void> {
  const at = new Date().toISOString();
  const unsent = reports.map((report) => ({ ...stamped(report), at }));
  const queued = await withStore(async (store) => {
    const writing = store.transaction('outbox', 'readwrite');
    const adding = Promise.all(
      unsent.map(async (report) => ({ ...report, key: await writing.store.add(report) })),
    );
    return (await Promise.all([adding, writing.done]))[0];
  });
  show({ outbox: [...state.outbox, ...queued], ...(label && { held: { reports: queued, label } }) });
}

/** What waits in the name of whoever is signed in. Another driver's reports wait for them. */
export const ownReports = ({ outbox, session }: PhoneState): QueuedReport[] =>
  outbox.filter(({ driver_id, isStuck }) => driver_id === session?.id && !isStuck);

export const stuckReports = ({ outbox, session }: PhoneState): QueuedReport[] =>
  outbox.filter(({ driver_id, isStuck }) => driver_id === session?.id && isStuck);

/** Sets reports aside, or puts them back in their old places. */
export async function markStuck(
  reports: readonly QueuedReport[],
  isStuck: boolean,
  refusal?: UnsentReport['refusal'],
): Promise<void> {
  const marked = reports.map((report) => ({ ...report, isStuck, refusal }));
  await withStore((store) => Promise.all(marked.map((report) => store.put('outbox', report))));
  show({ outbox: state.outbox.map((report) => marked.find(({ key }) => key === report.key) ?? report) });
}

export async function wipePhone(notice: string): Promise<void> {
  state = { outbox: [], isOnline: true };
  await withStore((store) => Promise.all([store.clear('kept'), store.clear('outbox')]));
  show({ notice });
}

/** What the server's clock showed when the phone's showed `at`, as far as the phone can tell. */
export const serverTime = (at: Instant = new Date().toISOString()): Instant =>
  addSeconds(at, (state.skewMilliseconds ?? 0) / 1000);
