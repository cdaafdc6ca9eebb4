// Two plans of one problem often differ in several parts that share no order. Each part can be taken from either.

import type { Scored } from './annealer.ts';
import { isBetter, type Score } from './Best.ts';
import type { Routes, Solution } from './Solution.ts';
import { ordersOn } from './Solution.ts';
import type { SearchOrder, Tour } from './Tour.ts';

const holdersIn = (routes: Routes): Map<SearchOrder, Tour> =>
  new Map([...routes].flatMap(([tour, nodes]) => ordersOn(nodes).map((order) => [order, tour])));

/** Among interchangeable vehicles, gives each route to the one that has most of its orders in `model`. */
function align(routes: Routes, model: Routes, tours: Tour[]): Routes {
  const holders = holdersIn(model);
  const claims = [...routes].flatMap(([tour, nodes]) => {
    const counts = new Map<Tour, number>();
    for (const order of ordersOn(nodes)) {
      const holder = holders.get(order);
      if (holder?.vehicleType === tour.vehicleType) counts.set(holder, (counts.get(holder) ?? 0) + 1);
    }
    return [...counts].map(([holder, count]) => ({ tour, holder, count }));
  });
  const aligned: Routes = new Map();
  const waiting = new Map(routes);
  const give = (tour: Tour, holder: Tour): void => {
    aligned.set(holder, waiting.get(tour)!);
    waiting.delete(tour);
  };
  for (const { tour, holder } of claims.sort((a, b) => b.count - a.count)) {
    if (waiting.has(tour) && !aligned.has(holder)) give(tour, holder);
  }
  for (const tour of waiting.keys()) {
    const free = tours.filter((each) => each.vehicleType === tour.vehicleType && !aligned.has(each));
    give(tour, free.find((each) => !model.has(each)) ?? free[0]!);
  }
  return aligned;
}

/** The sets of tours that trade orders between the two plans. */
function partsOf(one: Routes, other: Routes): Set<Tour>[] {
  const holders = [holdersIn(one), holdersIn(other)];
  const unseen = new Set([...one.keys(), ...other.keys()]);
  const parts: Set<Tour>[] = [];
  for (const first of unseen) {
    const part = new Set([first]);
    for (const tour of part) {
      unseen.delete(tour);
      for (const order of [...ordersOn(one.get(tour)), ...ordersOn(other.get(tour))]) {
        for (const each of holders) part.add(each.get(order) ?? tour);
      }
    }
    parts.push(part);
  }
  return parts;
}

/** What each tour counts for: less loss by the orders it serves, and its price. */
function scoresOf(solution: Solution, routes: Routes, tours: Tour[]): Map<Tour, Score> {
  solution.load(routes);
  return new Map(
    tours.map((tour) => {
      const loss = -ordersOn(routes.get(tour)).reduce((sum, { worth }) => sum + worth, 0);
      return [tour, { loss, price: tour.price(solution.prices) }];
    }),
  );
}

/** `base`, with each part of `rival` that is better. The solution is used to price them. */
export function blend(solution: Solution, base: Routes, rival: Routes): Scored {
  const aligned = align(rival, base, solution.model.tours);
  const parts = partsOf(base, aligned);
  const tours = parts.flatMap((part) => [...part]);
  const ofBase = scoresOf(solution, base, tours);
  const ofRival = scoresOf(solution, aligned, tours);
  const blended: Routes = new Map();
  for (const part of parts) {
    const total = (scores: Map<Tour, Score>): Score =>
      [...part]
        .map((tour) => scores.get(tour)!)
        .reduce((a, b) => ({ loss: a.loss + b.loss, price: a.price + b.price }));
    const better = isBetter(total(ofRival), total(ofBase)) ? aligned : base;
    for (const tour of part) if (better.has(tour)) blended.set(tour, better.get(tour)!);
  }
  solution.load(blended);
  return { routes: blended, loss: solution.loss, price: solution.price() };
}
