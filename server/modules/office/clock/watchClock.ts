import { type Instant, secondsBetween } from '../../../../domain/time/instants.ts';
import { log } from '../../../runtime/log.ts';
import type { App } from '../../platform/work/app.ts';
import { resumeDuties } from './resumeDuties.ts';

const NOTE_EVERY_SECONDS = 10;
/** A smaller step back has passed before it matters. */
const SMALLEST_SETBACK_SECONDS = 5;

/** By server, so that two whose clocks differ do not take each other's for a jump. */
const watches = new WeakMap<App, { seenAt: Instant; notedAt?: Instant }>();

const lastNoted = async ({ db }: App): Promise<Instant | undefined> =>
  (await db.selectFrom('scheduler.clock').select('seen_at').executeTakeFirst())?.seen_at;

/** Notices that the server's clock has been set back, also across a restart, and lets nothing wait for the old time. */
export async function watchClock(app: App): Promise<void> {
  const watch = watches.get(app) ?? { seenAt: (await lastNoted(app)) ?? app.clock() };
  watches.set(app, watch);
  const seen_at = app.clock();
  const seconds = secondsBetween(seen_at, watch.seenAt);
  if (seconds >= SMALLEST_SETBACK_SECONDS) {
    log.warn({ from: watch.seenAt, to: seen_at }, 'The clock was set back');
    await resumeDuties(app, seconds);
  }
  watch.seenAt = seen_at;
  if (watch.notedAt && Math.abs(secondsBetween(watch.notedAt, seen_at)) < NOTE_EVERY_SECONDS) return;
  await app.db
    .insertInto('scheduler.clock')
    .values({ id: 1, seen_at })
    .onConflict((clash) => clash.column('id').doUpdateSet({ seen_at }))
    .execute();
  watch.notedAt = seen_at;
}
