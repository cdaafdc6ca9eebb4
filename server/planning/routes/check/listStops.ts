import type { Order, Vehicle, Visit } from '../problem.ts';
import type { UntimedStop } from './timeStops.ts';

/** All that follows a route's start, with the reloads and the end, and when the first trip's goods are ready. */
export function listStops(
  vehicle: Vehicle,
  visits: Visit[],
  reloads: number[],
  orders: Map<number, Order>,
): { ready: number; stops: UntimedStop[] } {
  const readyFrom = (index: number): number => {
    const trip = visits.slice(
      index,
      reloads.find((next) => next > index),
    );
    return Math.max(...trip.map(({ order }) => orders.get(order)?.availableAt ?? -Infinity));
  };
  const { start, reloadService = 0 } = vehicle;
  const stops: UntimedStop[] = [];
  for (const [index, { order, kind }] of visits.entries()) {
    if (reloads.includes(index)) {
      const opens = readyFrom(index) - reloadService;
      stops.push({ kind: 'reload', place: start, service: reloadService, windows: [[opens, Infinity]] });
    }
    const stop = orders.get(order)?.[kind];
    const isThere = (stops.at(-1)?.place ?? start) === stop?.place;
    stops.push({ kind, id: order, ...stop, setup: isThere ? 0 : stop?.setup });
  }
  stops.push({ kind: 'end', place: vehicle.end, windows: vehicle.shift && [vehicle.shift] });
  return { ready: readyFrom(0), stops };
}
