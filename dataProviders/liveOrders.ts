import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { fieldsOf, replyShape } from '../domain/entities/entity.ts';
import { type Order, order } from '../domain/entities/order.ts';
import { query, subscribe } from './graphql.ts';
import { queryClient } from './queryClient.ts';

const LIVE_ORDERS = ['live_orders'];

const ORDER_FIELDS = fieldsOf(replyShape(order))
  .map(({ name, kind }) => (kind === 'point' ? `${name} { lat lng }` : name))
  .join(' ');

/** Changes that arrive while a snapshot is on its way, which the snapshot may be too old to hold. */
const overtaking = new Set<Order[]>();

function merge(known: readonly Order[], changed: readonly Order[]): Order[] {
  const byId = new Map(known.map((each) => [each.id, each]));
  for (const each of changed) if (each.version >= (byId.get(each.id)?.version ?? 0)) byId.set(each.id, each);
  return [...byId.values()].filter(({ live }) => live);
}

async function fetchLiveOrders(): Promise<Order[]> {
  const meanwhile: Order[] = [];
  overtaking.add(meanwhile);
  try {
    const { live_orders } = await query<{ live_orders: Order[] }>(`{ live_orders { ${ORDER_FIELDS} } }`);
    return merge(live_orders, meanwhile);
  } finally {
    overtaking.delete(meanwhile);
  }
}

/** Every live order in the user's scope: one snapshot, kept current by subscription. */
export function useLiveOrders(): UseQueryResult<Order[]> {
  return useQuery({
    queryKey: LIVE_ORDERS,
    queryFn: fetchLiveOrders,
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
  });
}

/** Puts changed orders wherever the cache holds them. */
export function applyOrderChanges(changed: readonly Order[]): void {
  for (const meanwhile of overtaking) meanwhile.push(...changed);
  queryClient.setQueryData<Order[]>(LIVE_ORDERS, (known) => known && merge(known, changed));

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
