import type { Recreator } from './Recreator.ts';
import type { Solution } from './Solution.ts';
import type { SearchOrder } from './Tour.ts';

function keepIfSound(solution: Solution): void {
  if (solution.isSound()) solution.keep();
  else solution.undo();
}

/** Fills the tour of a placed order with its neighbours, so that first routes are compact. */
function gatherAround(solution: Solution, { placer }: Recreator, { first, worth }: SearchOrder): void {
  for (const near of first.neighbours) {
    const order = near.order!;
    if (near.tour || order.worth < worth || order.group || order.saves) continue;
    if (placer.findOn(first.tour!, order, Infinity)) placer.insert(order);
    else if (!solution.model.hasWindows) return;
  }
}

/** Places the orders that are on no route, the farthest first. Gives those that it had not tried when told to stop. */
export function placeLeftOut(
  solution: Solution,
  recreator: Recreator,
  mustStop: () => boolean,
): SearchOrder[] {
  const orders = solution.leftOut.toSorted((a, b) => b.worth - a.worth || b.remoteness - a.remoteness);
  const gathers = solution.used.length === 0 && solution.prices.second === 0;
  for (const [index, order] of orders.entries()) {
    if (order.first.tour) continue;
    if (mustStop()) return orders.slice(index).filter(({ first }) => !first.tour);
    if (recreator.place(order) && gathers) gatherAround(solution, recreator, order);
    keepIfSound(solution);
  }
  return [];
}
