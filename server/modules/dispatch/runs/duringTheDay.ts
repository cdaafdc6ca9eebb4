import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { RunOffer } from '../../../../domain/dispatch/planning.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { canMove } from '../../../../domain/orders/lifecycle.ts';
import type { Detour } from '../../../planning/detour.ts';
import { detourFor } from '../../../planning/detour.ts';
import { type Candidate, isSuited } from '../../../planning/eligibility.ts';
import type { Stop } from '../../../planning/routeTiming.ts';
import { putOnRun } from '../../lifecycle/commands/changeStops.ts';
import { startFrom, startOfRun } from '../../lifecycle/drivers/whereabouts.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrders.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { lockOpenRun, lockOrdersOn } from '../../lifecycle/runs/lockRun.ts';
import { openStopsOf, routesOf } from '../../lifecycle/runs/stops.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { loadWaitingOrder } from '../matching/waitingOrders.ts';
import { findDriver } from './runDriver.ts';

interface DriverDetour extends Detour {
  driver: Candidate;
  /** The run that they are making, if any. */
  runId: number | undefined;
}

/** Those of the drivers who may carry the order and have room for it, the cheapest first. */
async function detoursOf(
  reading: Reading,
  orderId: number,
  drivers: Candidate[],
  from?: Stop['location'],
): Promise<DriverDetour[]> {
  const order = await loadWaitingOrder(reading, orderId);
  if (!order) throw conflict('not_located');
  const hasRoom = ({ capacity, load }: Candidate): boolean =>
    capacity === null || load + order.demand.weight <= capacity;
  const able = drivers.filter((driver) => isSuited(driver, order.demand) && hasRoom(driver));
  const routes = await routesOf(reading, idsOf(able));
  const pickup = {
    ...order.pickup,
    location: from ?? order.pickup.location,
    ready_at: order.pickup.ready_at ?? reading.now,
  };
  return able
    .map((driver) => {
      const route = routes.get(driver.id) ?? [];
      const runId = route[0]?.run_id;
      const start = startFrom(reading, driver);
      const stops = route.filter((stop) => stop.run_id === runId);
      return { driver, runId, ...detourFor(start, stops, [pickup, order.delivery]) };
    })
    .sort((a, b) => a.cost - b.cost);
}

/** What the order would add to a run that has no driver yet. */
async function detourOnQueue(
  reading: Reading,
  run: Pick<Run, 'id' | 'user_id' | 'starts_at'>,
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
    .select(['id', 'user_id', 'route_alias', 'starts_at'])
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

/** Each unfinished order goes to whichever of the drivers it costs least. Goods on board are fetched from the stranded one. */
export async function handOverRun(work: Work, runId: number, driverIds: number[]): Promise<void> {
  await lockOrdersOn(work, runId);
  const run = await lockOpenRun(work, runId);
  if (!run.user_id) throw conflict('needs_driver');
  if (driverIds.includes(run.user_id)) throw invalid({ user_ids: 'own_driver' });
  for (const id of driverIds) await findDriver(work, id);
  const [stranded] = await loadCandidates(work, [run.user_id]);
  const stops = await openStopsOf(work, runId);
  for (const { order_id } of stops.filter(({ kind }) => kind === 'delivery')) {
    const order = await lockOrder(work, order_id);
    // It may have followed an earlier order of its booking.
    if (order.user_id !== run.user_id || order.status === 'on_hold') continue;
    const isOnBoard = !stops.some((stop) => stop.order_id === order_id && stop.kind === 'pickup');
    const drivers = await loadCandidates(work, driverIds);
    const [best] = await detoursOf(work, order_id, drivers, isOnBoard ? stranded?.location : undefined);
    if (!best) throw conflict('nobody_can_take', { number: order.number });
    const { id: driverId, name: driver_name } = best.driver;
    const target = best.runId ? await lockOpenRun(work, best.runId) : null;
    if (target?.destination_policy === 'multi') await putOnRun(work, target, order, driver_name);
    else
      await moveOrder(work, order, 'assigned', {
        driverId,
        forced: !canMove(order, 'assigned'),
        details: { driver_name },
      });
  }
}
