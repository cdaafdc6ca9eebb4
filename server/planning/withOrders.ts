import { instantAt } from '../../domain/time/instants.ts';
import { type Start, type Stop, visitOf, walkRoute } from './routeTiming.ts';
import { withStops } from './sequencing.ts';

/** On a longer route, an order of a batch is tried only among these last stops. */
const OPEN_STOPS = 16;

/** The route with each order's stops in their cheapest places, one order after another. */
export function withOrders<S extends Stop>(start: Start, route: readonly S[], orders: readonly S[][]): S[] {
  let stops = [...route];
  for (const added of orders) {
    const settled = orders.length > 1 ? stops.slice(0, -OPEN_STOPS) : [];
    const at = instantAt(walkRoute(start, settled.map(visitOf)) * 1000);
    const from = { ...start, at, location: settled.at(-1)?.location ?? start.location };
    stops = [...settled, ...withStops(from, stops.slice(settled.length), added)];
  }
  return stops;
}
