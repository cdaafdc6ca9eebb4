import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { RunOffer } from '../../../../domain/dispatch/planning.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import type { Detour } from '../../../planning/detour.ts';
import { detourFor } from '../../../planning/detour.ts';
import { type Candidate, hasRoomFor, isSuited } from '../../../planning/eligibility.ts';
import type { Stop } from '../../../planning/routeTiming.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import { startFrom, startOfRun } from '../../lifecycle/drivers/whereabouts.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { openStopsOf, routesOf } from '../../lifecycle/runs/stops.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { loadWaitingOrder } from '../matching/waitingOrders.ts';

export interface DriverDetour extends Detour {
  driver: Candidate;
  /** The run that they are making, if any. */
  runId: number | undefined;
}

/** Those of the drivers who may carry the order and have room for it, the cheapest first. Goods on a van are fetched `from` it, and may be going back `to` a site. */
export async function detoursOf(
  reading: Reading,
  orderId: number,
  drivers: Candidate[],
  { from, to }: { from?: Stop['location']; to?: Stop['location'] } = {},
): Promise<DriverDetour[]> {
  const order = await loadWaitingOrder(reading, orderId);
  if (!order) throw conflict('not_located');
  const able = drivers.filter((driver) => isSuited(driver, order.demand) && hasRoomFor(driver, order.demand));
  const routes = await routesOf(reading, idsOf(able));
  const travelIn = await loadTravel(reading);
  const pickup = {
    ...order.pickup,
    location: from ?? order.pickup.location,
    ready_at: from ? reading.now : (order.pickup.ready_at ?? reading.now),
    ...(from && { window_start_at: null }),
  };
  const delivery = to
    ? { ...order.delivery, kind: 'return' as const, location: to, window_start_at: null }
    : order.delivery;
  return able
    .map((driver) => {
      const route = routes.get(driver.id) ?? [];
      const runId = route[0]?.run_id;
      const start = startFrom(travelIn, driver);
      const stops = route.filter((stop) => stop.run_id === runId);
      return { driver, runId, ...detourFor(start, stops, [pickup, delivery]) };
    })
    .sort((a, b) => a.cost - b.cost);
}

/** What the order would add to a run that has no driver yet. */
async function detourOnQueue(
  reading: Reading,
  run: Pick<Run, 'id' | 'user_id' | 'city_id' | 'starts_at'>,
  orderId: number,
): Promise<Detour> {
  const order = await loadWaitingOrder(reading, orderId);
  if (!order) throw conflict('not_located');
  const pickup = { ...order.pickup, ready_at: order.pickup.ready_at ?? reading.now };
  return detourFor(await startOfRun(reading, run), await openStopsOf(reading, run.id), [
    pickup,
    order.delivery,
  ]);
}

/** What the order would add to each planned route that has a driver, and if asked to those on the queue. The cheapest comes first. */
export async function offersFor(reading: Reading, orderId: number, withQueued: boolean): Promise<RunOffer[]> {
  const { city_id } = await readOrder(reading, orderId);
  const runs = await reading.db
    .selectFrom('runs')
    .select(['id', 'user_id', 'city_id', 'route_alias', 'starts_at'])
    .where(
      sql<boolean>`kind = 'planned' and ended_at is null and destination_policy = 'multi' and city_id = ${city_id}`,
    )
    .where(inScope(reading.actor, 'runs'))
    .execute();
  const drivers = await loadCandidates(
    reading,
    runs.flatMap(({ user_id }) => user_id ?? []),
  );
  // A driver is given a route before they clock in, and so may be given more.
  const detours = await detoursOf(
    reading,
    orderId,
    drivers.map((driver) => ({ ...driver, is_clocked_in: true })),
  );
  const offers: [number, RunOffer][] = [];
  for (const run of runs) {
    const withDriver = detours.find(({ runId }) => runId === run.id);
    const detour = withQueued && !run.user_id ? await detourOnQueue(reading, run, orderId) : withDriver;
    if (!detour) continue;
    const { cost, added_seconds, added_late_seconds } = detour;
    const driver_name = withDriver?.driver.name ?? null;
    offers.push([
      cost,
      { run_id: run.id, route_alias: run.route_alias, driver_name, added_seconds, added_late_seconds },
    ]);
  }
  return offers.sort(([a], [b]) => a - b).map(([, offer]) => offer);
}
