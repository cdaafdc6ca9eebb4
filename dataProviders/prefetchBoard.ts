import { liveDriversQuery } from './liveDrivers.ts';
import { liveOrdersQuery } from './liveOrders.ts';
import { liveRoutesQuery } from './liveRoutes.ts';
import { queryClient } from './queryClient.ts';

/** Lets the server read what the live screens show while the browser is still busy with their code. */
export function prefetchBoard(): void {
  void queryClient.prefetchQuery(liveOrdersQuery);
  void queryClient.prefetchQuery(liveRoutesQuery);
  void queryClient.prefetchQuery(liveDriversQuery);
}
