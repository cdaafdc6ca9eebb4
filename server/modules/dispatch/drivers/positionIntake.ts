import type { Fix } from '../../../../domain/geo/positions.ts';
import type { App } from '../../platform/work/app.ts';
import { inBatches } from '../../platform/work/inBatches.ts';
import { reading, transactOnce } from '../../platform/work/work.ts';
import { type ApproachedStop, arriveAt, headingsOf } from './arriveByPosition.ts';
import { type PositionInput, type PositionReport, phoneTime, recordPositions } from './recordPositions.ts';

const LARGEST_BATCH = 500;

export type PositionIntake = (
  driverId: number,
  positions: PositionInput[],
  sentAt?: string | null,
) => Promise<void>;

/** A large fleet reports a thousand times a second, so reports that arrive together are stored together. */
export function positionIntake(app: App): PositionIntake {
  const record = inBatches<PositionReport, { fix?: Fix; headings: ApproachedStop[] }>(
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
  );
  return async (driverId, given, sentAt) => {
    const present = reading(app, null);
    const positions = given.map((each) => ({
      ...each,
      recorded_at: phoneTime(present, each.recorded_at, 'recorded_at', sentAt),
    }));
    const { fix, headings } = await record('all', { driverId, positions });
    for (const heading of headings) if (fix) await arriveAt(app, heading, fix);
  };
}
