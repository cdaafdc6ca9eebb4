import { FOR_A_ROUND, secondsLate } from './aims.ts';
import { cheapestInsertion, routeCost } from './cheapestInsertion.ts';
import type { Start, Stop } from './routeTiming.ts';
import { visitOf, walkRoute } from './routeTiming.ts';

/** What an order adds to a round. */
export interface Detour {
  added_seconds: number;
  added_late_seconds: number;
  cost: number;
}

function measure(start: Start, stops: readonly Stop[]): { driving: number; late: number; cost: number } {
  const visits = stops.map(visitOf);
  const total = { driving: 0, late: 0, cost: routeCost(start, visits, FOR_A_ROUND) };
  walkRoute(start, visits, (visit, begins, travel) => {
    total.driving += travel;
    total.late += secondsLate(visit, begins);
  });
  return total;
}

export function detourFor(start: Start, round: readonly Stop[], added: readonly Stop[]): Detour {
  const before = measure(start, round);
  const after = measure(start, cheapestInsertion(start, round, added, FOR_A_ROUND));
  return {
    added_seconds: after.driving - before.driving,
    added_late_seconds: Math.round(after.late - before.late),
    cost: after.cost - before.cost,
  };
}
