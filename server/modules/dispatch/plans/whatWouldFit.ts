import { range } from '../../../../domain/collections/lists.ts';
import type { RouteOutline, Unplanned } from '../../../../domain/dispatch/drafts.ts';
import { isUsed } from '../../../../domain/dispatch/outlines.ts';
import type { Remedy } from '../../../../domain/dispatch/remedies.ts';
import type { Plan, UnplannedReason } from '../../../planning/routes/plan.ts';
import type { PlanModel } from './PlanModel.ts';
import { searchDay } from './searchDay.ts';

type LeftOut = Plan['unplanned'][number];

const BY_REASON: Partial<Record<UnplannedReason, Remedy['kind']>> = {
  time_window: 'window',
  shift: 'shift',
  max_distance: 'distance',
  max_stops: 'stops',
};

const needsVans = ({ reason }: LeftOut): boolean => reason === 'no_room' || reason === 'no_vehicle';

/** Plans what was left out on more vehicles like the busiest of the plan. */
async function vansNeeded(
  model: PlanModel,
  day: string,
  routes: readonly RouteOutline[],
  orderIds: number[],
  signal?: AbortSignal,
): Promise<number> {
  if (orderIds.length < 2) return 1;
  const [busiest] = routes.toSorted((a, b) => b.visits.length - a.visits.length);
  const spare = range(1, Math.min(orderIds.length, 100)).map((number) => ({
    ...busiest,
    number,
    visits: [],
  }));
  const found = await searchDay(
    model,
    { day, orderIds, routes: spare, balance: false },
    { seconds: 0.5, signal },
  );
  return found.routes.filter(isUsed).length + Number(found.unplanned.length > 0);
}

function remedyFor(model: PlanModel, left: LeftOut, vans: number): Remedy | null {
  const { reason, by: amount = 0, dimension = 0 } = left;
  if (needsVans(left)) return { kind: 'vans', amount: vans };
  if (reason === 'skills') return { kind: 'driver', amount };
  if (reason === 'unreachable') return { kind: 'pin', amount };
  const kind = reason === 'over_capacity' ? model.dimensions[dimension] : BY_REASON[reason];
  return kind && kind !== 'seats' && amount > 0 ? { kind, amount } : null;
}

/** Says of each order that a search left out why, and what would get it planned. */
export async function whatWouldFit(
  model: PlanModel,
  day: string,
  { routes, unplanned }: { routes: readonly RouteOutline[]; unplanned: readonly LeftOut[] },
  signal?: AbortSignal,
): Promise<Unplanned[]> {
  const crowdedOut = unplanned.filter(needsVans).map(({ order }) => order);
  const vans = await vansNeeded(model, day, routes, crowdedOut, signal);
  return unplanned.map((left) => ({
    order_id: left.order,
    reason: left.reason,
    remedy: remedyFor(model, left, vans),
  }));
}
