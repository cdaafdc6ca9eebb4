import { eachKind, type LoadLimits, overloadOf } from '../../../../domain/dispatch/loads.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { later } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { addToRun } from '../../lifecycle/commands/changeStops.ts';
import { lockOpenRun } from '../../lifecycle/runs/lockRun.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { judgedAt, loadLimitsOf, peakLoadOf } from './roundRules.ts';

/** Its driver's vehicle's, or else the usual weight of its warehouse. */
async function limitsOfRun(work: Work, run: Run): Promise<LoadLimits> {
  const { user_id, place_id } = run;
  const [driver] = user_id ? await loadCandidates(work, [user_id], judgedAt(work, run)) : [];
  const own = driver ? loadLimitsOf(driver) : eachKind(() => null);
  const site = work.db.selectFrom('places').select('vehicle_capacity').where('id', '=', place_id);
  return { ...own, weight: own.weight ?? (await site.executeTakeFirst())?.vehicle_capacity ?? null };
}

/** Puts an order on a run by hand. Unless forced, one for another day or past the vehicle's load is refused. */
export async function loadOntoRun(
  work: Work,
  runId: number,
  order: OrderRow,
  force?: boolean | null,
): Promise<OrderRow> {
  const added = await addToRun(work, runId, order);
  if (force || order.run_id === runId) return added;

  const run = await lockOpenRun(work, runId);
  const today = localDay(work.now, await zoneOfCity(work, run.city_id));
  const { number } = order;
  if (later(order.day, today) !== later(run.day, today))
    throw conflict('run_other_day', { number, order_day: order.day, run_day: run.day });
  const limits = await limitsOfRun(work, run);
  const hasLimit = Object.values(limits).some((limit) => limit !== null);
  if (hasLimit && overloadOf(await peakLoadOf(work, runId), limits))
    throw conflict('run_overloaded', { number });
  return added;
}
