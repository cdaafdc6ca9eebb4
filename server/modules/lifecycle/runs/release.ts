import { sql } from 'kysely';
import type { Run } from '../../../../domain/entities/run.ts';
import { addMinutes, earlier, type Instant, later } from '../../../../domain/time/instants.ts';
import { dayStart, hourOn, localDay } from '../../../../domain/time/localTime.ts';
import { nextVersion } from '../../../db/expressions.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import type { Work } from '../../platform/work/work.ts';
import { queuePlannedTimes } from '../events/queueMessages.ts';

/** A night round may start on the evening before its day, and its driver needs it by then. */
const NOTICE_MINUTES = 60;

type RunDay = Pick<Run, 'day' | 'starts_at' | 'released_at' | 'release_due_at'>;

/** The columns of a run that is for `day`, or else for the day that it starts on. One for today is released at once. */
export async function runDay(
  work: Work,
  cityId: number,
  starts_at: Instant | null,
  day?: string | null,
): Promise<RunDay> {
  const { now } = work;
  const zone = await zoneOfCity(work, cityId);
  const own = later(day ?? localDay(starts_at ?? now, zone), localDay(now, zone));
  const begins = dayStart(own, zone);
  const release_due_at = starts_at && starts_at < begins ? addMinutes(starts_at, -NOTICE_MINUTES) : begins;
  return { day: own, starts_at, release_due_at, released_at: release_due_at <= now ? now : null };
}

/** Customers are told their time once their route is both released and has a driver. */
export function tellTimes(work: Work, runId: number, at?: Instant): Promise<void> {
  const toTell = sql<boolean>`orders.run_id = ${runId} and live and not awaits_release
    and orders.status in ('assigned', 'order_arrived')
    and (select kind from runs where id = ${runId}) = 'planned'`;
  return queuePlannedTimes(work, toTell, at);
}

/** Nobody is woken by the message of a route that is released at midnight. */
const MORNING_HOUR = 7;

export const tellingTime = (run: Pick<Run, 'day' | 'starts_at'>, zone: string): Instant => {
  const morning = hourOn(run.day, MORNING_HOUR, zone);
  return earlier(morning, run.starts_at ?? morning);
};

/** Puts a locked run on its driver's phone. The caller settles it, which gives its orders their ETAs. */
export async function markReleased(work: Work, runId: number, tellAt?: Instant): Promise<void> {
  const changed = { version: nextVersion, updated_at: work.now };
  await work.db
    .updateTable('runs')
    .set({ released_at: work.now, ...changed })
    .where('id', '=', runId)
    .execute();
  const orders = await work.db
    .updateTable('orders')
    .set({ awaits_release: false, ...changed })
    .where((row) => row.and({ run_id: runId, awaits_release: true }))
    .returning('id')
    .execute();
  for (const { id } of orders) work.announce('orders', id);
  await tellTimes(work, runId, tellAt);
}
