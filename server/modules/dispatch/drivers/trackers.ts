import { sql } from 'kysely';
import type { DriverDay, LinkCode } from '../../../../domain/field/driverDay.ts';
import { addMinutes, type Instant, secondsBetween } from '../../../../domain/time/instants.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { linkCode } from '../../platform/pdf/linkCode.ts';
import { notFound, Refusal } from '../../platform/refusals/refusal.ts';
import { hashToken, newToken } from '../../platform/secrets/tokens.ts';
import type { App } from '../../platform/work/app.ts';
import { type Reading, reading, type Work } from '../../platform/work/work.ts';
import { readOsmAnd } from './osmAnd.ts';
import type { PositionIntake } from './positionIntake.ts';
import { phoneTime, positionsInput } from './recordPositions.ts';

/** Left to itself, Traccar Client sends nothing while the phone stands still. */
const STEADILY = 'accuracy=high&distance=0&interval=30&stop_detection=false&buffer=true';
const QUIET_MINUTES = 5;
/** Noting each report would double a fleet's writes. */
const NOTE_SECONDS = 60;

/** A tracker that has not been heard since this time has gone quiet. */
export const quietBefore = (now: Instant): Instant => addMinutes(now, -QUIET_MINUTES);

interface Tracker {
  tracker_hash: string | null;
  tracker_heard_at: Instant | null;
}

/** It stays the same for as long as positions keep coming, so the day's ETag does too. */
export function trackerState(
  { tracker_hash, tracker_heard_at }: Tracker,
  now: Instant,
): Pick<DriverDay, 'has_tracker' | 'is_tracker_heard' | 'tracker_quiet_since'> {
  const is_tracker_heard = tracker_heard_at !== null && tracker_heard_at > quietBefore(now);
  return {
    has_tracker: tracker_hash !== null,
    is_tracker_heard,
    tracker_quiet_since: is_tracker_heard ? null : tracker_heard_at,
  };
}

/** A new secret, which ends the one before. Traccar Client sets itself up from the code. */
export async function setUpTracker(work: Work, driverId: number): Promise<LinkCode> {
  const secret = newToken(18);
  await lockDriver(work, driverId);
  await work.db
    .updateTable('driver_states')
    .set({ tracker_hash: hashToken(secret), tracker_heard_at: null })
    .where('user_id', '=', driverId)
    .execute();
  return linkCode(`${work.publicUrl}/api/mobile/v1/osmand?id=${secret}&${STEADILY}`);
}

/** Null for a driver who is off duty. A route that is planned and not yet released is no work. */
const WORKING_SINCE = sql<Instant | null>`least(clocked_in_at,
  (select min(released_at) from runs where runs.user_id = users.id and ended_at is null))`;

async function noteHeard({ db, now }: Reading, { tracker_hash, tracker_heard_at }: Tracker): Promise<void> {
  if (tracker_heard_at && Math.abs(secondsBetween(tracker_heard_at, now)) < NOTE_SECONDS) return;
  await db
    .updateTable('driver_states')
    .set({ tracker_heard_at: now })
    .where('tracker_hash', '=', tracker_hash)
    .execute();
}

/** A tracker resends for ever whatever is refused, so a known one's bad or off-duty position is dropped with a 200. */
export async function hearTracker(
  app: App,
  record: PositionIntake,
  fields: Record<string, unknown>,
): Promise<void> {
  const { secret, positions } = readOsmAnd(fields);
  const driver = await app.db
    .selectFrom('driver_states')
    .innerJoin('users', 'users.id', 'driver_states.user_id')
    .select(['id', 'tracker_hash', 'tracker_heard_at', WORKING_SINCE.as('working_since')])
    .where((row) => row.and({ tracker_hash: hashToken(secret), status: 'active', user_type: 'driver' }))
    .where('archived_at', 'is', null)
    .executeTakeFirst();
  if (!driver) throw notFound();
  const [position] = positionsInput.safeParse(positions).data ?? [];
  if (!position) return;
  const present = reading(app, null);
  try {
    const recordedAt = phoneTime(present, position.recorded_at, 'timestamp');
    await noteHeard(present, driver);
    // What it kept through a gap in the signal may be from before the shift.
    if (driver.working_since && recordedAt >= driver.working_since) await record(driver.id, [position]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
