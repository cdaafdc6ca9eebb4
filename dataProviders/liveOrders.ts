import { queryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { LiveOrder } from '../domain/dispatch/board.ts';
import { LIVE_ORDER_FIELDS } from '../domain/dispatch/liveFields.ts';
import { isTodays } from '../domain/dispatch/today.ts';
import { fieldsOf, replyShape } from '../domain/entities/entity.ts';
import { type Order, order } from '../domain/entities/order.ts';
import { subscribe } from './graphql.ts';
import { call } from './http.ts';
import { refreshRoutesOf } from './liveRoutes.ts';
import { queryClient } from './queryClient.ts';

const LIVE_ORDERS = ['live_orders'];

const ORDER_FIELDS = fieldsOf(replyShape(order))
  .map(({ name, kind }) => (kind === 'point' ? `${name} { lat lng }` : name))
  .join(' ');

/** Changes that arrive while a snapshot is on its way, which the snapshot may be too old to hold. */
const overtaking = new Set<LiveOrder[]>();

/** Orders become today's with no change to announce. They are loaded two hours ahead, so this is soon enough. */
const REFETCH_MILLISECONDS = 30 * 60_000;

/** Keeps the live orders of `day`, or without one today's. An edit is judged at its own time, as this clock may be wrong. */
function merge(known: readonly LiveOrder[], changed: readonly LiveOrder[], day?: string): LiveOrder[] {
  const byId = new Map(known.map((each) => [each.id, each]));
  for (const each of changed) {
    const version = byId.get(each.id)?.version ?? 0;
    if (each.version < version) continue;
    const belongs = day ? each.day === day : each.version === version || isTodays(each, each.updated_at);
    if (each.live && belongs) byId.set(each.id, each);
    else byId.delete(each.id);
  }
  return [...byId.values()];
}

async function fetchLiveOrders(day?: string): Promise<LiveOrder[]> {
  const meanwhile: LiveOrder[] = [];
  overtaking.add(meanwhile);
  try {
    return merge(await call('GET /board/orders', { query: { day } }), meanwhile, day);
  } finally {
    overtaking.delete(meanwhile);
  }
}

export const liveOrdersQuery = queryOptions({
  queryKey: LIVE_ORDERS,
  queryFn: () => fetchLiveOrders(),
  staleTime: Number.POSITIVE_INFINITY,
  structuralSharing: false,
});

/** Today's live orders in the user's scope: one snapshot, kept current by subscription. */
export function useLiveOrders(): UseQueryResult<LiveOrder[]> {
  return useQuery({
    ...liveOrdersQuery,
    refetchInterval: REFETCH_MILLISECONDS,
    refetchIntervalInBackground: true,
  });
}

/** The same for a later day, once one is chosen. */
export function useOrdersOf(day: string | undefined): UseQueryResult<LiveOrder[]> {
  const queryFn = (): Promise<LiveOrder[]> => fetchLiveOrders(day);
  return useQuery({
    ...liveOrdersQuery,
    queryKey: [...LIVE_ORDERS, day ?? ''],
    queryFn,
    enabled: Boolean(day),
    gcTime: 0,
  });
}

/** The orders that ended in the last hours, for a map that asks for them. */
export function useCompletedOrders(enabled: boolean): LiveOrder[] | undefined {
  const queryFn = (): Promise<LiveOrder[]> => call('GET /board/completed');
  const { data } = useQuery({ queryKey: ['completed_orders'], queryFn, enabled, refetchInterval: 30_000 });
  return enabled ? data : undefined;
}

export function applyLiveOrders(changed: readonly LiveOrder[]): void {
  for (const meanwhile of overtaking) meanwhile.push(...changed);
  for (const [key, known] of queryClient.getQueriesData<LiveOrder[]>({ queryKey: LIVE_ORDERS }))
    if (known) queryClient.setQueryData(key, merge(known, changed, key[1] as string | undefined));
  refreshRoutesOf(changed);
}

/** Thousands stay in the tab all day, so they keep no more than the snapshot gave them. */
const briefOf = (whole: Order): LiveOrder =>
  Object.fromEntries(LIVE_ORDER_FIELDS.map((name) => [name, whole[name]])) as LiveOrder;

/** Puts changed orders wherever the cache holds them. */
export function applyOrderChanges(changed: readonly Order[]): void {
  applyLiveOrders(changed.map(briefOf));

  const byId = new Map(changed.map((each) => [String(each.id), each]));
  queryClient.setQueriesData<Order>({ queryKey: ['orders', 'getOne'] }, (known) => {
    const fresh = byId.get(String(known?.id));
    return known && fresh && fresh.version >= known.version ? fresh : undefined;
  });
  // Whatever else is loaded for one order has the key ['order', id, …].
  queryClient.invalidateQueries({
    queryKey: ['order'],
    predicate: ({ queryKey }) => byId.has(String(queryKey[1])),
  });
}

export function watchOrders(): () => void {
  const operation = `subscription { orders_changed { ${ORDER_FIELDS} } }`;
  return subscribe<{ orders_changed: Order[] }>(operation, (data) => applyOrderChanges(data.orders_changed));
}
