import { later } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { addToRun } from '../../lifecycle/commands/changeStops.ts';
import { lockOpenRun } from '../../lifecycle/runs/lockRun.ts';
import { openStopsOf } from '../../lifecycle/runs/stops.ts';
import { todayIn } from '../../platform/records/region.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { isOverloaded } from './runLoad.ts';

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
  const today = await todayIn(work, run.city_id);
  const { number } = order;
  if (later(order.day, today) !== later(run.day, today))
    throw conflict('run_other_day', { number, order_day: order.day, run_day: run.day });
  if (await isOverloaded(work, run, await openStopsOf(work, runId)))
    throw conflict('run_overloaded', { number });
  return added;
}
