import type { Run } from '../../../../domain/entities/run.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import type { Work } from '../../platform/work/work.ts';
import { changing } from '../runs/change.ts';
import { markReleased, tellingTime } from '../runs/release.ts';

/** Sends a locked run to its driver's phone, and tells its customers their times. */
export async function releaseRun(work: Work, run: Run): Promise<void> {
  const tellAt = work.actor ? work.now : tellingTime(run, await zoneOfCity(work, run.city_id));
  await changing(work, async (change) => {
    await markReleased(change, run.id, tellAt);
    change.unsettled.runIds.add(run.id);
  });
}
