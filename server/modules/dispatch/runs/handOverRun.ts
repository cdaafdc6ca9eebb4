import { idsOf } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { canMove, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { inHandOf } from '../../firm/workInHand/inHandOf.ts';
import { keepLoadingTime, putOnRun } from '../../lifecycle/commands/changeStops.ts';
import { leaveBehind } from '../../lifecycle/commands/giveRun.ts';
import { callOffWayBack, handOverWayBack } from '../../lifecycle/commands/handOverWayBack.ts';
import { whereIs } from '../../lifecycle/drivers/whereabouts.ts';
import { carrierOf } from '../../lifecycle/goods/custody.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrders.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { lockOpenRun, lockOrdersOn } from '../../lifecycle/runs/lockRun.ts';
import { openStopsOf, routeOf } from '../../lifecycle/runs/stops.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { loadRoundDrivers } from '../matching/loadRound.ts';
import type { DriverDetour } from './detours.ts';
import { detoursOf } from './detours.ts';
import { passOnLaterLoads } from './laterLoads.ts';
import { findDriver } from './runDriver.ts';

interface Relief {
  run: Run;
  driverIds: number[];
  /** A booking stays with one driver. */
  takerOfBooking: Map<number | null, number>;
}

async function bestTaker(
  work: Work,
  { driverIds, takerOfBooking }: Relief,
  order: OrderRow,
  to?: Point | null,
): Promise<DriverDetour> {
  const carrier = await carrierOf(work, order.id);
  const from = carrier ? await whereIs(work, carrier) : undefined;
  const detours = await detoursOf(work, order.id, await loadRoundDrivers(work, driverIds), { from, to });
  const preferred = [takerOfBooking.get(order.booking_id), carrier];
  const best = detours.find(({ driver }) => preferred.includes(driver.id)) ?? detours[0];
  if (!best) throw conflict('nobody_can_take', { number: order.number });
  if (order.booking_id) takerOfBooking.set(order.booking_id, best.driver.id);
  return best;
}

const giveTo = (work: Work, order: OrderRow, driverId: number, driver_name?: string): Promise<OrderRow> =>
  moveOrder(work, order, 'assigned', {
    driverId,
    forced: !canMove(order, 'assigned'),
    details: { driver_name },
  });

async function handOverOnward(work: Work, relief: Relief, order: OrderRow): Promise<void> {
  const { driver, runId } = await bestTaker(work, relief, order);
  const target = runId ? await lockOpenRun(work, runId) : null;
  const ready = await keepLoadingTime(work, relief.run, order);
  if (target?.destination_policy === 'multi') await putOnRun(work, target, ready, driver.name);
  else await giveTo(work, ready, driver.id, driver.name);
}

async function handOverOne(work: Work, relief: Relief, order: OrderRow, stop: RouteStop): Promise<void> {
  const carrier = await carrierOf(work, order.id);
  const isStranded = order.user_id === relief.run.user_id;
  if (needsDriver(order.status) && isStranded) return handOverOnward(work, relief, order);
  if (needsDriver(order.status) && order.user_id) {
    // Its next driver was to find the goods at the pickup, and fetches them instead.
    if (stop.kind !== 'return' || carrier !== relief.run.user_id) return;
    await callOffWayBack(work, order);
    await giveTo(work, order, order.user_id);
  } else if (carrier && (stop.kind === 'return' || !(await isToStartOver(work, order)))) {
    const back = stop.kind === 'return' ? stop : mainJob(await jobsOf(work, order.id), 'pickup');
    await handOverWayBack(
      work,
      order,
      carrier,
      (await bestTaker(work, relief, order, back.location)).driver.id,
    );
  } else {
    await leaveBehind(work, order);
  }
}

const isToStartOver = async (work: Work, { id }: OrderRow): Promise<boolean> =>
  mainJob(await jobsOf(work, id), 'pickup').status === 'pending';

/** Each order's drop-off or return on the run, and the returns of its goods that are on the driver's other runs. */
async function lastStopsOf(work: Work, runId: number, driverId: number): Promise<RouteStop[]> {
  const aboard = new Set(
    idsOf(await work.db.selectFrom('orders').select('id').where(inHandOf.runs(runId)).execute()),
  );
  const elsewhere = (await routeOf(work, driverId)).filter(
    ({ run_id, kind, order_id }) => run_id !== runId && kind === 'return' && aboard.has(order_id),
  );
  return [...(await openStopsOf(work, runId)).filter(({ kind }) => kind !== 'pickup'), ...elsewhere];
}

/**
 * Leaves the run with no stop. Each order goes to whichever of the drivers it costs least, and goods on board are
 * fetched from the stranded one, also those on their way back. An order on hold that was not collected waits with no driver.
 */
export async function handOverRun(work: Work, runId: number, driverIds: number[]): Promise<void> {
  await lockOrdersOn(work, runId);
  const run = await lockOpenRun(work, runId);
  if (!run.user_id) throw conflict('needs_driver');
  if (run.done_count === 0 && (run.release_due_at ?? work.now) > work.now) throw conflict('run_for_later');
  if (driverIds.includes(run.user_id)) throw invalid({ user_ids: 'own_driver' });
  for (const id of driverIds) await findDriver(work, id);
  await passOnLaterLoads(work, run, driverIds);
  const relief = { run, driverIds, takerOfBooking: new Map() };
  for (const stop of await lastStopsOf(work, runId, run.user_id)) {
    // It may have followed an earlier order of its booking.
    const isStillThere = (await jobsOf(work, stop.order_id)).some(
      ({ id, status, user_id }) => id === stop.job_id && status === 'pending' && user_id === run.user_id,
    );
    if (isStillThere) await handOverOne(work, relief, await lockOrder(work, stop.order_id), stop);
  }
}
