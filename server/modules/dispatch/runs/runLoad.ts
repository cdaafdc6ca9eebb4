import { eachKind, type LoadLimits, overloadOf } from '../../../../domain/dispatch/loads.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { judgedAt, loadLimitsOf, peakLoadOver } from './roundRules.ts';

type Driven = Pick<Run, 'user_id' | 'place_id' | 'starts_at'>;

/** Its driver's vehicle's, or else the usual weight of its warehouse. */
async function limitsOfRun(reading: Reading, run: Driven): Promise<LoadLimits> {
  const { user_id, place_id } = run;
  const [driver] = user_id ? await loadCandidates(reading, [user_id], judgedAt(reading, run)) : [];
  const own = driver ? loadLimitsOf(driver) : eachKind(() => null);
  const site = reading.db.selectFrom('places').select('vehicle_capacity').where('id', '=', place_id);
  return { ...own, weight: own.weight ?? (await site.executeTakeFirst())?.vehicle_capacity ?? null };
}

export async function isOverloaded(
  reading: Reading,
  run: Driven,
  stops: readonly RouteStop[],
): Promise<boolean> {
  const limits = await limitsOfRun(reading, run);
  const hasLimit = Object.values(limits).some((limit) => limit !== null);
  return hasLimit && overloadOf(await peakLoadOver(reading, stops), limits) !== undefined;
}

/** A planned route may fit its van only because it goes back to load again. */
export async function refuseUndoingReload(
  reading: Reading,
  before: readonly RouteStop[],
  after: readonly RouteStop[],
): Promise<void> {
  const runs = await reading.db
    .selectFrom('runs')
    .select(['id', 'user_id', 'place_id', 'starts_at'])
    .where(isAnyOf('id', [...new Set(before.map(({ run_id }) => run_id))]))
    .where('kind', '=', 'planned')
    .execute();
  for (const run of runs) {
    const overloads = (stops: readonly RouteStop[]): Promise<boolean> =>
      isOverloaded(
        reading,
        run,
        stops.filter(({ run_id }) => run_id === run.id),
      );
    if ((await overloads(after)) && !(await overloads(before))) throw conflict('board_overloaded');
  }
}
