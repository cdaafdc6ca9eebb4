import type { Move } from '../../../dataProviders/dispatch.ts';
import type { Routes } from '../../../dataProviders/liveRoutes.ts';
import type { Assignment, LaneStop, Reordering, SeenOrder } from '../../../domain/dispatch/board.ts';

/** What is being dragged: some orders, and the stop by which they were taken hold of, if any. */
export interface Load {
  orders: SeenOrder[];
  jobId?: number;
}

/** Where it is held: over a driver, before one of their stops or after all, or over the unassigned orders. */
export type Target = { driverId: number; beforeJobId?: number } | 'unassigned';

export const assignmentOf = (orders: readonly SeenOrder[], driver_id: number | null): Assignment => ({
  orders: orders.map(({ id, user_id }) => ({ id, user_id })),
  driver_id,
});

/** Puts a stop at a new place. Its partner goes along as far as needed to keep the pickup before the drop-off. */
export function reorderingOf(
  driver_id: number,
  stops: readonly LaneStop[],
  from: number,
  to: number,
): Reordering | null {
  const stop = stops[from];
  if (!stop || to === from || to < 0 || to >= stops.length) return null;
  const rest = stops.toSpliced(from, 1);
  const passed = to < from ? rest.slice(to, from) : rest.slice(from, to);
  const partners = passed.filter(({ order_id }) => order_id === stop.order_id);
  const others = (part: LaneStop[]): LaneStop[] => part.filter((each) => !partners.includes(each));
  const carried = to < from ? [...partners, stop] : [stop, ...partners];
  const job_ids = [...others(rest.slice(0, to)), ...carried, ...others(rest.slice(to))].map(
    ({ job_id }) => job_id,
  );
  const seen_job_ids = stops.map(({ job_id }) => job_id);
  return job_ids.join() === seen_job_ids.join() ? null : { driver_id, job_ids, seen_job_ids };
}

/** One place earlier or later, or two if the next stop is its own partner. */
export function nudgeOf(
  driverId: number,
  stops: readonly LaneStop[],
  jobId: number,
  step: 1 | -1,
): Reordering | null {
  const from = stops.findIndex(({ job_id }) => job_id === jobId);
  return (
    reorderingOf(driverId, stops, from, from + step) ?? reorderingOf(driverId, stops, from, from + 2 * step)
  );
}

/** What a drop would do, or null if nothing. */
export function moveOf({ orders, jobId }: Load, target: Target | null, routes: Routes): Move | null {
  if (!target) return null;
  const driverId = target === 'unassigned' ? null : target.driverId;
  const moving = orders.filter(({ user_id }) => user_id !== driverId);
  if (moving.length > 0) return assignmentOf(moving, driverId);
  if (target === 'unassigned') return null;

  const stops = routes.get(target.driverId) ?? [];
  const from = stops.findIndex(({ job_id }) => job_id === jobId);
  const before = target.beforeJobId
    ? stops.findIndex(({ job_id }) => job_id === target.beforeJobId)
    : stops.length;
  return reorderingOf(target.driverId, stops, from, before > from ? before - 1 : before);
}
