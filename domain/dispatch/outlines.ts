// Apart from the reply shapes in `drafts.ts`, which the console would otherwise load.

import { sum } from '../collections/lists.ts';
import type { DraftRoute, PlanTotals, PlanVisit, RouteOutline } from './drafts.ts';

/** Showing what a move costs places each order on every route, so it is done for no more than these. */
export const MOST_PREVIEWED = 60;

/** In the order of their drop-offs. */
export const orderIdsOn = ({ visits }: { visits: readonly PlanVisit[] }): number[] =>
  visits.flatMap(({ kind, order_id }) => (kind === 'delivery' ? order_id : []));

/** One load and its drop-offs. What is delivered last goes in first. */
export const oneLoad = (orderIds: readonly number[]): PlanVisit[] => [
  ...orderIds.toReversed().map((order_id) => ({ order_id, kind: 'pickup' as const })),
  ...orderIds.map((order_id) => ({ order_id, kind: 'delivery' as const })),
];

export const keepingOnly = <R extends { visits: PlanVisit[] }>(
  route: R,
  isKept: (id: number) => boolean,
): R => ({
  ...route,
  visits: route.visits.filter(({ order_id }) => isKept(order_id)),
});

export const isUsed = ({ visits }: { visits: readonly PlanVisit[] }): boolean => visits.length > 0;

/** A lock on a route that has been emptied holds nothing. */
export const isLocked = (route: RouteOutline): boolean => Boolean(route.locked) && isUsed(route);

/** A cost is given only if every route has one. */
export function totalsOf(routes: readonly DraftRoute[]): PlanTotals {
  const costs = routes.flatMap(({ cost }) => cost ?? []);
  return {
    routes: routes.length,
    orders: sum(routes.map(({ stops }) => stops.length)),
    distance: sum(routes.map(({ distance }) => distance)),
    work_seconds: sum(routes.map(({ work_seconds }) => work_seconds)),
    longest_seconds: Math.max(0, ...routes.map(({ work_seconds }) => work_seconds)),
    cost: costs.length > 0 && costs.length === routes.length ? sum(costs) : null,
  };
}
