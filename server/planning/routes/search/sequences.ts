// Between the problem's sequences and the search's routes.

import type { Sequence } from '../problem.ts';
import type { SearchModel } from './buildModel.ts';
import type { Routes } from './Solution.ts';

export function asRoutes({ tours, nodeOf }: SearchModel, sequences: Sequence[]): Routes {
  const toursById = new Map(tours.map((tour) => [tour.vehicle.id, tour]));
  return new Map(
    sequences.map(({ vehicle, visits, reloads }) => {
      const tour = toursById.get(vehicle)!;
      const nodes = visits.flatMap((visit, index) =>
        reloads?.includes(index) ? [tour.vehicleType.newReload(), nodeOf(visit)] : [nodeOf(visit)],
      );
      return [tour, nodes];
    }),
  );
}

export function asSequences(routes: Routes): Sequence[] {
  return [...routes]
    .sort(([a], [b]) => a.index - b.index)
    .map(([tour, nodes]) => {
      const sequence: Sequence = { vehicle: tour.vehicle.id, visits: [] };
      for (const { order, kind } of nodes) {
        if (order) sequence.visits.push({ order: order.given.id, kind });
        else sequence.reloads = [...(sequence.reloads ?? []), sequence.visits.length];
      }
      return sequence;
    });
}

/** Without favours and the prices of work. */
export function realCost(routes: Routes): number {
  let cost = 0;
  for (const [{ vehicle, vehicleType, start, end }, nodes] of routes) {
    const places = [start, ...nodes, end].map(({ place }) => place);
    const length = places
      .slice(1)
      .reduce((sum, place, index) => sum + vehicleType.cost(places[index]!, place), 0);
    cost += (vehicle.fixedCost ?? 0) + vehicleType.rate * length;
  }
  return cost;
}
