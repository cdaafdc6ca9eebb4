import type { Random } from '../../../../domain/collections/random.ts';
import type { Meter } from './annealer.ts';
import { bestOf } from './Best.ts';
import type { Search } from './Search.ts';
import type { Routes } from './Solution.ts';
import type { Tour } from './Tour.ts';
import { temperatureAt } from './temperature.ts';
import { TUNING } from './tuning.ts';

// Where windows cut the day into blocks, even shares depend on how many vehicles each block has. Annealing cannot
// change that, as it never empties a route. So some short searches come first, each with a vehicle moved.

export interface Shares {
  routes: Routes;
  loss: number;
  /** The less, the better: the longest day, and some of its lead over the shortest. */
  price: number;
  isEven: boolean;
  /** The shortest first. */
  tours: Tour[];
}

export function sharesOf({ solution }: Search, routes: Routes): Shares {
  solution.load(routes);
  const workOf = (tour: Tour): number => solution.keptOf(tour).work;
  const tours = solution.used.toSorted((a, b) => workOf(a) - workOf(b));
  const [shortest = 0, longest = 0] = [tours[0], tours.at(-1)].map((tour) => tour && workOf(tour));
  const price = longest + TUNING.spreadWeight * (longest - shortest);
  return { routes, loss: solution.loss, price, isEven: longest <= TUNING.evenEnough * shortest, tours };
}

/** Gives the longest route a second vehicle. The work of that one goes to whoever can take it. */
function withVehicleMoved(search: Search, { routes, tours }: Shares, random: Random): Routes {
  const [moved, longest] = [tours[Math.floor(random() ** 2 * (tours.length - 1))]!, tours.at(-1)!];
  const rest = new Map([...routes].filter(([tour]) => tour !== moved && tour !== longest));
  const displaced = new Set(routes.get(moved)!.map(({ order }) => order));
  const { orders } = search.solution.model;
  return search.filled(
    search.filled(
      rest,
      orders.filter((order) => !displaced.has(order)),
    ),
    orders,
  );
}

/** Anneals for one trial's share of the budget. */
function trial(search: Search, routes: Routes, meter: Meter): Shares {
  const { model } = search.solution;
  const from = meter.spent();
  const progress = (): number => (meter.spent() < 1 ? (meter.spent() - from) / TUNING.trialShare : 1);
  search.load({ routes, orders: model.orders, tours: model.tours });
  for (let now = progress(); now < 1; now = progress())
    search.run(
      meter.take(),
      temperatureAt(model, TUNING.trialFrom + now * (TUNING.trialTo - TUNING.trialFrom)),
    );
  return sharesOf(search, search.current().routes);
}

export function mostEvenShares(search: Search, routes: Routes, meter: Meter, random: Random): Shares {
  let best = trial(search, routes, meter);
  for (let last = best; !best.isEven && meter.spent() < TUNING.trialsUntil; best = bestOf([best, last])) {
    const from = random() < TUNING.wander && last.tours.length > 1 ? last : best;
    last = trial(search, withVehicleMoved(search, from, random), meter);
  }
  return best;
}
