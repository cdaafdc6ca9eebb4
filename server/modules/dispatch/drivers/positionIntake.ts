import { chunksOf } from '../../../../domain/collections/lists.ts';
import type { Fix } from '../../../../domain/geo/positions.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import type { App } from '../../platform/work/app.ts';
import { inBatches } from '../../platform/work/inBatches.ts';
import { paced } from '../../platform/work/stoppable.ts';
import { reading, transactOnce } from '../../platform/work/work.ts';
import { type ApproachedStop, arriveAt, headingsOf } from './arriveByPosition.ts';
import { type PositionInput, type PositionReport, phoneTime, recordPositions } from './recordPositions.ts';
import type { ReportedFix } from './screenPositions.ts';

const LARGEST_BATCH = 500;
/** In one transaction. A phone that was offline for hours sends more. */
const POSITIONS_AT_ONCE = 2000;

interface Recorded {
  fix?: Fix;
  headings: ApproachedStop[];
}

export type PositionIntake = (
  driverId: number,
  positions: PositionInput[],
  sentAt?: string | null,
) => Promise<void>;

/**
 * A large fleet reports a thousand times a second, so reports that arrive together are stored together.
 * A position that is older than `liveSeconds` joins the trail, and marks no arrival.
 */
export function positionIntake(app: App, liveSeconds = Number.POSITIVE_INFINITY): PositionIntake {
  const record = inBatches<PositionReport, Recorded>(
    (reports) =>
      transactOnce(app, null, async (work) => {
        const fixes = await recordPositions(work, reports);
        const headings = await headingsOf(work, [...fixes.keys()]);
        return reports.map(({ driverId }) => ({
          fix: fixes.get(driverId),
          headings: headings.filter(({ user_id }) => user_id === driverId),
        }));
      }),
    LARGEST_BATCH,
    ({ positions }) => Math.ceil((positions.length * LARGEST_BATCH) / POSITIONS_AT_ONCE),
  );
  return async (driverId, given, sentAt) => {
    const present = reading(app, null);
    const timed: ReportedFix[] = [];
    for await (const each of paced(given))
      timed.push({ ...each, recorded_at: phoneTime(present, each.recorded_at, 'recorded_at', sentAt) });
    timed.sort((a, b) => a.recorded_at.localeCompare(b.recorded_at));

    let last: Recorded | undefined;
    for (const positions of chunksOf(timed, POSITIONS_AT_ONCE))
      last = await record('all', { driverId, positions });
    if (!last?.fix || secondsBetween(last.fix.recorded_at, present.now) > liveSeconds) return;
    for (const heading of last.headings) await arriveAt(app, heading, last.fix);
  };
}
