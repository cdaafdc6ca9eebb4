import { pick, type Random } from '../../../../domain/collections/random.ts';
import type { Part } from './annealer.ts';
import type { SearchModel } from './buildModel.ts';
import type { Routes } from './Solution.ts';
import { ordersOn } from './Solution.ts';
import type { Node, Tour } from './Tour.ts';

type Route = [Tour, Node[]];

/** Cuts again and again along the line between two stops, into sets with about as many stops each. */
function cutUp(model: SearchModel, routes: Route[], count: number, random: Random): Route[][] {
  if (count === 1) return [routes];
  const stops = routes.flatMap(([, nodes]) => nodes);
  if (stops.length === 0) return Array.from({ length: count }, () => []);
  const [one, other] = [pick(stops, random).place, pick(stops, random).place];
  const home = model.vehicleTypes[0]!;
  const sideOf = ([, nodes]: Route): number =>
    nodes.reduce((sum, { place }) => sum + home.cost(one, place) - home.cost(other, place), 0) / nodes.length;
  const sorted = routes
    .map((route) => ({ route, side: sideOf(route) }))
    .sort((a, b) => a.side - b.side)
    .map(({ route }) => route);
  const half = Math.floor(count / 2);
  let cut = 0;
  for (let left = (stops.length * half) / count; left > sorted[cut]![1].length / 2; cut++)
    left -= sorted[cut]![1].length;
  return [
    ...cutUp(model, sorted.slice(0, cut), half, random),
    ...cutUp(model, sorted.slice(cut), count - half, random),
  ];
}

/** Parts of a plan that can be searched side by side, as they share no order and no vehicle. */
export function divide(model: SearchModel, routes: Routes, count: number, random: Random): Part[] {
  const parts = cutUp(model, [...routes], count, random).map(
    (own): Part => ({
      routes: new Map(own),
      orders: own.flatMap(([, nodes]) => ordersOn(nodes)),
      tours: own.map(([tour]) => tour),
    }),
  );
  const planned = new Set(parts.flatMap(({ orders }) => orders));
  pick(parts, random).orders.push(...model.orders.filter((order) => !planned.has(order)));
  const turns = model.vehicleTypes.map(() => Math.floor(random() * count));
  for (const tour of model.tours)
    if (!routes.has(tour)) parts[turns[tour.vehicleType.index]!++ % count]!.tours.push(tour);
  return parts;
}
