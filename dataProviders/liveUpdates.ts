import type { Query } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { socket, subscribe } from './graphql.ts';
import { watchOrders } from './liveOrders.ts';
import { queryClient } from './queryClient.ts';

const REFETCH_MILLISECONDS = 1000;

/** A list depends on its own table. Any other query names the tables that it reads in `meta.tables`. */
function readsAnyOf(tables: ReadonlySet<string>, { queryKey: [resource, method], meta }: Query): boolean {
  const isList = method === 'getList' || method === 'getManyReference';
  if (isList && tables.has(String(resource).replace('choices/', ''))) return true;
  return Array.isArray(meta?.tables) && meta.tables.some((table) => tables.has(table));
}

/** Fetches again what changed, at most once a second however busy the day. */
function watchTables(): () => void {
  const changed = new Set<string>();
  const timer = setInterval(() => {
    if (changed.size === 0) return;
    queryClient.invalidateQueries(
      { predicate: (query) => readsAnyOf(changed, query) },
      { cancelRefetch: false },
    );
    changed.clear();
  }, REFETCH_MILLISECONDS);
  const unsubscribe = subscribe<{ tables_changed: string[] }>('subscription { tables_changed }', (data) => {
    for (const table of data.tables_changed) changed.add(table);
  });
  return () => {
    clearInterval(timer);
    unsubscribe();
  };
}

/** A first read that is under way is not restarted, and may be from before the socket, so another follows it. */
export async function readAllAgain(): Promise<void> {
  const underWay = queryClient
    .getQueryCache()
    .findAll({ fetchStatus: 'fetching', predicate: ({ state }) => state.data === undefined });
  await queryClient.invalidateQueries();
  await queryClient.invalidateQueries({ predicate: (query) => underWay.includes(query) });
}

/** Keeps the whole cache current, and says whether the connection is lost. For the shell, once. */
export function useLiveUpdates(): { isLost: boolean } {
  const [isLost, setLost] = useState(false);
  useEffect(() => {
    const stops = [
      socket.on('closed', () => setLost(true)),
      socket.on('error', () => setLost(true)),
      // Anything may have changed while there was no socket, the moment before the first one included.
      socket.on('connected', () => {
        setLost(false);
        void readAllAgain();
      }),
      watchOrders(),
      watchTables(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return { isLost };
}
