import { sql } from 'kysely';
import { eachKind, overloadOf } from '../../../../domain/dispatch/loads.ts';
import type { RunOffer } from '../../../../domain/dispatch/planning.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import { later } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { detourFor } from '../../../planning/detour.ts';
import type { Candidate } from '../../../planning/eligibility.ts';
import { startOfRun } from '../../lifecycle/drivers/whereabouts.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { openStopsOf } from '../../lifecycle/runs/stops.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { loadWaitingOrder } from '../matching/waitingOrders.ts';
import {
  judgedAt,
  loadLimitsOf,
  peakLoadOver,
  type RoundDemand,
  roundDemands,
  roundObstacles,
} from './roundRules.ts';

async function canTake(
  reading: Reading,
  stops: RouteStop[],
  driver: Candidate,
  order: RoundDemand,
): Promise<boolean> {
  const held = await peakLoadOver(reading, stops);
  const load = eachKind((kind) => held[kind] + order[kind]);
  return roundObstacles(driver, order).length === 0 && !overloadOf(load, loadLimitsOf(driver));
}

/** What the order would add to each planned route of its day that has a driver, and if asked to those on the queue. The cheapest comes first. */
export async function offersFor(reading: Reading, orderId: number, withQueued: boolean): Promise<RunOffer[]> {
  const { city_id, day, time_zone } = await readOrder(reading, orderId);
  const [order, [demand]] = [
    await loadWaitingOrder(reading, orderId),
    await roundDemands(reading, [orderId]),
  ];
  if (!order || !demand) throw conflict('not_located');
  const today = localDay(reading.now, time_zone);
  const runs = await reading.db
    .selectFrom('runs')
    .selectAll()
    .where(
      sql<boolean>`kind = 'planned' and ended_at is null and destination_policy = 'multi' and city_id = ${city_id}`,
    )
    .where(sql<boolean>`(greatest(day, ${today}) = ${later(day, today)} or stop_count = 0)`)
    .where(withQueued ? sql<boolean>`true` : sql<boolean>`user_id is not null`)
    .where(inScope(reading.actor, 'runs'))
    .execute();
  const added = [{ ...order.pickup, ready_at: order.pickup.ready_at ?? reading.now }, order.delivery];

  const offers: [number, RunOffer][] = [];
  for (const run of runs) {
    const [driver] = run.user_id ? await loadCandidates(reading, [run.user_id], judgedAt(reading, run)) : [];
    const stops = await openStopsOf(reading, run.id);
    if (driver && !(await canTake(reading, stops, driver, demand))) continue;
    const start = await startOfRun(reading, run);
    const { cost, added_seconds, added_late_seconds } = detourFor(start, stops, added);
    const { id: run_id, route_alias } = run;
    offers.push([
      cost,
      { run_id, route_alias, driver_name: driver?.name ?? null, added_seconds, added_late_seconds },
    ]);
  }
  return offers.sort(([a], [b]) => a - b).map(([, offer]) => offer);
}
