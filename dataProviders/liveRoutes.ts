import { queryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { DriverRoute, LaneStop, SeenOrder } from '../domain/dispatch/board.ts';
import { call } from './http.ts';
import { queryClient } from './queryClient.ts';

export type Routes = ReadonlyMap<number, readonly LaneStop[]>;

const ROUTES = ['live_routes'];
const PAUSE_MILLISECONDS = 150;
/** More than this would make too long an address, and the rest follow in the next call. */
const DRIVERS_A_CALL = 300;

const entriesOf = (routes: readonly DriverRoute[]): [number, LaneStop[]][] =>
  routes.map(({ driver_id, stops }) => [driver_id, stops]);

export const liveRoutesQuery = queryOptions({
  queryKey: ROUTES,
  queryFn: async (): Promise<Routes> => new Map(entriesOf(await call('GET /board/routes'))),
  staleTime: Number.POSITIVE_INFINITY,
  // Keeping it current costs calls, so it goes soon after the last screen that shows it.
  gcTime: 10_000,
  structuralSharing: false,
});

/** Each driver's remaining stops: one snapshot, and after that only the routes whose orders change. */
export function useLiveRoutes(): UseQueryResult<Routes> {
  return useQuery(liveRoutesQuery);
}

/** A driver who was asked about and has no route in the answer has nothing left to do. */
export function applyRoutes(askedAbout: readonly number[], routes: readonly DriverRoute[]): void {
  queryClient.setQueryData<Routes>(
    ROUTES,
    (known) =>
      known && new Map([...known, ...askedAbout.map((id): [number, []] => [id, []]), ...entriesOf(routes)]),
  );
}

const changedOrders = new Set<number>();
const staleDrivers = new Set<number>();
let isRefreshing = false;

async function refreshSome(): Promise<void> {
  for (const [driverId, stops] of queryClient.getQueryData<Routes>(ROUTES) ?? [])
    if (stops.some(({ order_id }) => changedOrders.has(order_id))) staleDrivers.add(driverId);
  changedOrders.clear();
  const ids = [...staleDrivers].slice(0, DRIVERS_A_CALL);
  for (const id of ids) staleDrivers.delete(id);
  if (ids.length > 0)
    applyRoutes(ids, await call('GET /board/routes', { query: { driver_ids: ids.join() } }));
}

/** One call at a time, and none beside a snapshot, so that an older answer never replaces a newer. */
async function refreshAll(): Promise<void> {
  isRefreshing = true;
  while (changedOrders.size + staleDrivers.size > 0) {
    if (!queryClient.isFetching({ queryKey: ROUTES }))
      await refreshSome().catch(() => queryClient.invalidateQueries({ queryKey: ROUTES }));
    await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
  }
  isRefreshing = false;
}

/** Reads again each route that these orders are on, or were on. */
export function refreshRoutesOf(orders: readonly SeenOrder[]): void {
  if (!queryClient.getQueryState(ROUTES)) return;
  for (const { id, user_id } of orders) {
    changedOrders.add(id);
    if (user_id) staleDrivers.add(user_id);
  }
  if (!isRefreshing) void refreshAll();
}
