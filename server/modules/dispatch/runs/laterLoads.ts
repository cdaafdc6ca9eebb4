import { nth } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { isToCollect } from '../../../../domain/orders/lifecycle.ts';
import { later } from '../../../../domain/time/instants.ts';
import { createPlannedRun, takeOffRuns } from '../../lifecycle/commands/plannedRuns.ts';
import { lockOrders } from '../../lifecycle/orders/orderRows.ts';
import { openStopsOf } from '../../lifecycle/runs/stops.ts';
import type { Work } from '../../platform/work/work.ts';
import { assignIfEligible } from './runDriver.ts';

/** The stops from where the run next goes back to its site, empty, to load again. */
function afterReload({ place_id }: Run, stops: readonly RouteStop[]): RouteStop[] {
  const isWhole = (rest: RouteStop[]): boolean =>
    rest.filter(({ kind }) => kind === 'pickup').length === rest.length / 2 &&
    rest.every(
      ({ kind, order_status }) => (kind === 'pickup' || kind === 'delivery') && isToCollect(order_status),
    );
  const first = stops.findIndex(
    (stop, index) =>
      stop.kind === 'pickup' && stops[index - 1]?.kind === 'delivery' && isWhole(stops.slice(index)),
  );
  return place_id && first > 0 ? stops.slice(first) : [];
}

/** No van could take a route's later loads beside its first, so they become a route of their own, for the first driver who may have it. */
export async function passOnLaterLoads(work: Work, run: Run, driverIds: readonly number[]): Promise<void> {
  const stops = run.kind === 'planned' ? afterReload(run, await openStopsOf(work, run.id)) : [];
  if (stops.length === 0) return;
  const ids = stops.map(({ order_id }) => order_id);
  const orders = await takeOffRuns(work, [...(await lockOrders(work, ids)).values()]);
  const { city_id, place_id, service_area_id, way_point_id, route_alias } = run;
  const visits = stops.map(({ order_id, kind, ready_at }) => ({
    order_id,
    kind: kind === 'pickup' ? kind : ('delivery' as const),
    ready_at,
  }));
  const starts_at = later(work.now, nth(stops, 0).eta_at ?? work.now);
  const home = { city_id, place_id, service_area_id, way_point_id, route_alias };
  const id = await createPlannedRun(work, home, { starts_at, stops: visits }, orders);
  for (const driverId of driverIds) if (await assignIfEligible(work, id, driverId)) return;
}
