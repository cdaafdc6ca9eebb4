import type { InputArguments, Operation } from '../../../domain/api/calls.ts';
import { awaitPulse, call, fetchDay, NoAnswer } from './api.ts';
import { keptFor, nearIdsOf } from './keptFor.ts';
import { newsBetween, withNews } from './news.ts';
import { keep, phone, show } from './phone.ts';
import { sendOutbox } from './sendOutbox.ts';
import { dayOf } from './useDay.ts';

const RETRY_MILLISECONDS = 3000;
/** ETAs, shifts and terms change without the pulse. */
const REFRESH_MILLISECONDS = 240_000;

let refreshedAt = 0;
/** The server's, as last heard. */
let pulse: string | undefined;
let turn = Promise.resolve();

/** What the driver brought about by `isOwnDoing` is no news to them. */
async function refreshDay(isOwnDoing: boolean): Promise<void> {
  const asker = phone().session?.id;
  const { day, etag } = await fetchDay(phone().day && phone().etag);
  const state = phone();
  refreshedAt = Date.now();
  pulse = (day ?? state.day)?.pulse;
  if (!day || state.session?.id !== asker) return;
  const [before, after] = [dayOf(state), dayOf({ ...state, day })];
  const fresh =
    before && after ? newsBetween(before, after).filter(({ kind }) => !isOwnDoing || kind !== 'added') : [];
  await keep({
    ...{ day, etag, skewMilliseconds: Date.parse(day.now) - Date.now() },
    news: withNews(state.news ?? [], fresh),
    nearIds: before && after && nearIdsOf(state, before, after),
    ...keptFor(state, day),
  });
}

const isStale = (): boolean =>
  !phone().day || pulse !== phone().day?.pulse || Date.now() - refreshedAt > REFRESH_MILLISECONDS;

async function syncOnce(isForced: boolean, isOwnDoing: boolean): Promise<void> {
  if (!phone().session) return;
  try {
    const hasSent = await sendOutbox();
    if (hasSent || isForced || isStale() || !phone().isOnline) await refreshDay(isOwnDoing);
    show({ isOnline: true });
  } catch (error) {
    show({ isOnline: !(error instanceof NoAnswer) });
  }
}

function inTurn(task: () => Promise<void>): Promise<void> {
  const done = turn.then(task);
  turn = done.catch(() => undefined);
  return done;
}

/** Sends the outbox, then fetches the day if it may have changed. Turns never overlap, so a stale day cannot undo a step. */
export const sync = (isForced = false): Promise<void> => inTurn(() => syncOnce(isForced, false));

/** For what needs the server's answer, such as accepting an offer. */
export function command<O extends Operation>(operation: O, ...input: InputArguments<O>): Promise<void> {
  show({ held: undefined });
  return inTurn(async () => {
    await syncOnce(false, false);
    await call(operation, ...input).finally(() => syncOnce(true, true));
  });
}

const pause = (): Promise<unknown> => new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));

/** One question at a time stays open, which costs far less data than to ask every few seconds. */
async function followPulse(): Promise<never> {
  for (;;) {
    const { session, day, isOnline } = phone();
    const asked = session && day && isOnline && !isStale() ? day.pulse : undefined;
    const heard = asked ? await awaitPulse(asked).catch(() => ({ pulse: undefined })) : undefined;
    if (heard && heard.pulse !== asked && phone().day?.pulse === asked) {
      pulse = heard.pulse;
      await sync();
    }
    if (!heard?.pulse) await pause();
  }
}

async function keepTrying(): Promise<never> {
  for (;;) {
    await sync();
    await pause();
  }
}

export function keepInSync(): void {
  keepTrying();
  followPulse();
  addEventListener('online', () => sync(true));
  addEventListener('offline', () => show({ isOnline: false }));
  // A page that is hidden may not run again until the next stop.
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) show({ held: undefined });
    sync(!document.hidden);
  });
}
