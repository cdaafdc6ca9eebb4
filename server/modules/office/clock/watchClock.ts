import { sql } from 'kysely';
import { addSeconds, type Instant, secondsBetween } from '../../../../domain/time/instants.ts';
import { log } from '../../../runtime/log.ts';
import type { Setback } from '../../platform/duties/setback.ts';
import type { App } from '../../platform/work/app.ts';
import { restampAllOrders, restampRecords, resumeDuties } from './mendTimes.ts';

// The store keeps the spells of time that the servers' clocks have run through. A clock that is set back to a time
// between two of them had jumped over it, and is now right. One that goes back into a spell, or to before there was
// a Waybill, is now wrong, and no record is changed on its word.

const NOTE_EVERY_SECONDS = 10;
/** A longer silence begins a new spell: the clock has jumped, or no server was running. */
const GAP_SECONDS = 30;
/** A smaller step back has passed before it matters. */
const SMALLEST_SETBACK_SECONDS = 5;
const SPELLS_KEPT = 50;
const EARLIEST: Instant = '2026-01-01T00:00:00.000Z';

interface Watch {
  seenAt: Instant;
  notedAt?: Instant;
  /** A setback that is still being followed. With `afterEventId`, it was a correction. */
  unfinished?: { seconds: number; afterEventId?: number; isResumed?: boolean };
}

/** By server, so that two whose clocks differ do not take each other's for a jump. */
const watches = new WeakMap<App, Watch>();

async function lastSeen({ db }: App): Promise<Instant | undefined> {
  const spells = db.selectFrom('scheduler.clock_spells').select('seen_at');
  return (await spells.orderBy('id', 'desc').limit(1).executeTakeFirst())?.seen_at;
}

async function note({ db }: App, now: Instant): Promise<void> {
  const lastEvent = sql<number>`(select coalesce(max(id), 0) from order_events)`;
  const extended = await db
    .updateTable('scheduler.clock_spells')
    .set({ seen_at: sql`greatest(seen_at, ${now})`, last_event_id: lastEvent })
    .where('seen_at', '>', addSeconds(now, -GAP_SECONDS))
    .where('seen_at', '<', addSeconds(now, GAP_SECONDS))
    .returning('id')
    .execute();
  if (extended.length > 0) return;
  const { id } = await db
    .insertInto('scheduler.clock_spells')
    .values({
      began_at: now,
      seen_at: now,
      after_event_id: sql`(select coalesce(max(last_event_id), 0) from scheduler.clock_spells)`,
      last_event_id: lastEvent,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await db
    .deleteFrom('scheduler.clock_spells')
    .where('id', '<=', id - SPELLS_KEPT)
    .execute();
}

/** The last event from before the clock jumped ahead, or nothing if it is not now known to be right. */
async function lastTrueEvent({ db }: App, now: Instant): Promise<number | undefined> {
  const spells = await db.selectFrom('scheduler.clock_spells').selectAll().orderBy('seen_at').execute();
  const ahead = spells.filter(({ began_at }) => began_at > now);
  const before = spells.findLast(({ began_at }) => began_at <= now);
  const wasJumpedOver = before ? before.seen_at < addSeconds(now, SMALLEST_SETBACK_SECONDS) : now >= EARLIEST;
  return wasJumpedOver && ahead.length > 0
    ? Math.min(...ahead.map(({ after_event_id }) => after_event_id))
    : undefined;
}

async function follow(app: App, unfinished: NonNullable<Watch['unfinished']>): Promise<boolean> {
  const now = app.clock();
  const setback: Setback = { from: addSeconds(now, unfinished.seconds), now };
  const { afterEventId, isResumed } = unfinished;
  const isWhole = afterEventId === undefined || (await restampAllOrders(app, setback, afterEventId));
  if (!isResumed) {
    if (afterEventId !== undefined) await restampRecords(app, setback);
    await resumeDuties(app, setback);
    unfinished.isResumed = true;
  }
  if (isWhole && afterEventId !== undefined)
    await app.db.deleteFrom('scheduler.clock_spells').where('began_at', '>', now).execute();
  return isWhole;
}

/** Notices that the server's clock has been set back, also across a restart, and lets nothing wait for the old time. */
export async function watchClock(app: App): Promise<void> {
  const now = app.clock();
  const watch = watches.get(app) ?? { seenAt: (await lastSeen(app)) ?? now };
  watches.set(app, watch);
  const seconds = secondsBetween(now, watch.seenAt);
  if (seconds >= SMALLEST_SETBACK_SECONDS) {
    log.warn({ from: watch.seenAt, to: now }, 'The clock was set back');
    watch.unfinished = { seconds, afterEventId: await lastTrueEvent(app, now) };
  }
  watch.seenAt = now;
  if (watch.unfinished && !(await follow(app, watch.unfinished))) return;
  watch.unfinished = undefined;
  if (watch.notedAt && Math.abs(secondsBetween(watch.notedAt, now)) < NOTE_EVERY_SECONDS) return;
  await note(app, now);
  watch.notedAt = now;
}
