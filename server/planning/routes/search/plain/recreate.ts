import { keyOf, orderingsFor } from '../orderings.ts';
import { TUNING } from '../tuning.ts';
import { newFees } from './fees.ts';
import { above0, NONE, newStack } from './links.ts';
import type { PlainPlan } from './plainPlan.ts';

/** A stop's number fits below its key in one whole number. */
const STOP_BITS = 14;

/** An overload that is less than that of a tour with no vehicle. */
const MOST_OVER = 2 ** 29 - 1;

/** Sorts the removed stops by one of the orderings. */
function newSort({ model, removed, mayDrop, random }: PlainPlan): () => void {
  const { items } = removed;
  const orderings = orderingsFor(model).concat(mayDrop ? Array(4).fill('smallest') : []);
  const ranked = new Map(
    [...new Set(orderings)].map((ordering) => {
      const keys = model.orders.map((order) => keyOf(order, ordering, () => 0));
      const sorted = Float64Array.from(new Set(keys)).sort();
      const ranks = new Map([...sorted].map((key, rank) => [key, rank]));
      return [ordering, Int32Array.from(keys, (key) => ranks.get(key)!)];
    }),
  );
  const choices = orderings.map((ordering) => ranked.get(ordering)!);
  const keys = new Int32Array(items.length);
  return () => {
    const ranks = choices[(random() * choices.length) | 0]!;
    for (let index = 0; index < removed.count; index++) {
      const stop = items[index]!;
      // Ties fall at random.
      const key = (ranks[stop]! << STOP_BITS) | (random() * 2 ** STOP_BITS);
      let at = index;
      for (; at > 0 && keys[at - 1]! > key; at--) {
        keys[at] = keys[at - 1]!;
        items[at] = items[at - 1]!;
      }
      keys[at] = key;
      items[at] = stop;
    }
  };
}

/** Puts the removed stops back, each in its cheapest place. It gives up once they add more than `allowance`. */
export function newRecreate(plan: PlainPlan, refit: (tour: number) => void): (allowance: number) => boolean {
  const {
    size,
    near,
    nearCount,
    place,
    rate,
    cost,
    timed,
    hasSiblings,
    next,
    previous,
    tourOf,
    legCost,
    typeOf,
    OFF,
  } = plan;
  const { removed, touched, used, spare, tourCount, startOf, endOf, insert, fill, isOverloaded, random } =
    plan;
  const { loadFee, timeFee, priceAlone, leastAlone } = newFees(plan);
  const { opens, closes, service, leaves, latest, prices, demand, room, costIsTime, mayDrop, prize } = plan;
  const { hasWindows } = plan.model;
  const sort = newSort(plan);
  const tried = Math.min(nearCount, hasWindows ? TUNING.nearWithWindows : TUNING.nearNeighbours);
  const blink = TUNING.blink * 2 ** 32;
  const { wideTours } = TUNING;
  const openChance = spare.length > 1 ? TUNING.openChanceIfMixed : TUNING.openChance;
  const firstRate = rate[0]!;
  const hasRates = rate.some((each) => each !== firstRate);
  /** The nodes before the gaps that the ruin left and before the cut tours' ends, and the stops placed since. */
  const legs = new Int32Array(3 * size + 2 * tried + 1);
  const listedBy = new Int32Array(size);
  const alone = newStack(1);
  /** `salt` picks the places that a search passes over, which keeps it from repeating itself. */
  const found = { cost: 0.5, after: 0, search: 0, salt: 0, legs: 0 };

  const rateOf = (tour: number): number => (hasRates ? rate[Math.max(0, typeOf[tour]!)]! : firstRate);

  /** Takes a place that seems cheaper, if it is. */
  function offer(from: number, stop: number): void {
    const tour = tourOf[from]!;
    if (typeOf[tour] === NONE || Math.imul(from + 1, found.salt) >>> 0 < blink) return;
    const detour =
      cost(place[from]!, place[stop]!) + cost(place[stop]!, place[next[from]!]!) - legCost[from]!;
    const price =
      loadFee(tour, stop, found.search) + detour * rateOf(tour) + (timed ? timeFee(tour, from, stop) : 0);
    if (price >= found.cost) return;
    found.cost = price;
    found.after = from;
  }

  /** Most of the search's time goes here. It prices each leg roughly, with no branch for the processor to guess wrong. */
  function tryLegs(stop: number, first: number, end: number): void {
    const { search } = found;
    const { lateness } = prices;
    const here = place[stop]!;
    const opening = opens[stop]!;
    const closing = closes[stop]!;
    const stay = service[stop]!;
    for (let index = first; index < end; index++) {
      const from = legs[index]!;
      const to = next[from]!;
      const tour = tourOf[from]!;
      listedBy[from] = search;
      const there = cost(place[from]!, here);
      const onward = cost(here, place[to]!);
      let price = loadFee(tour, stop, search) + (there + onward - legCost[from]!) * rateOf(tour);
      if (hasWindows) {
        const arrival = leaves[from]! + (costIsTime ? there : 0);
        const rejoins = arrival + above0(opening - arrival) + stay + (costIsTime ? onward : 0);
        price += (above0(arrival - closing) + above0(rejoins - latest[to]!)) * lateness;
      }
      if (price < found.cost) offer(from, stop);
    }
  }

  /** Lists the legs beside the stop's neighbours, after the others, and gives the end of the list. */
  function listNeighbours(stop: number): number {
    const { search } = found;
    const leastRoom =
      demand[stop]! - (hasSiblings ? MOST_OVER : Math.min(found.cost / prices.overload, MOST_OVER) | 0);
    let end = found.legs;
    for (let cell = stop * nearCount, last = cell + tried; cell < last; cell++) {
      const other = near[cell]!;
      const from = previous[other]!;
      // Each is written, and counted only if its tour may have room and it is not listed yet. A sign bit says so.
      const fits = leastRoom - room[tourOf[other]!]! - 1;
      legs[end] = other;
      end += (fits & (listedBy[other]! - search)) >>> 31;
      listedBy[other] = search;
      legs[end] = from;
      end += (fits & (listedBy[from]! - search)) >>> 31;
      listedBy[from] = search;
    }
    return end;
  }

  /** Whether a new tour was cheaper still, and the stop is now on it. */
  function placeAlone(stop: number): boolean {
    let cheapest = NONE;
    for (let type = 0; type < spare.length; type++) {
      const price = spare[type]! > 0 ? priceAlone(type, stop) : found.cost;
      if (price >= found.cost) continue;
      found.cost = price;
      cheapest = type;
    }
    if (cheapest === NONE || used.count === tourCount) return false;
    const tour = used.items[used.count]!;
    alone.items[0] = stop;
    alone.count = 1;
    fill(tour, cheapest, alone);
    legs[found.legs++] = startOf(tour);
    return true;
  }

  function list(node: number): void {
    if (listedBy[node] === found.search || tourOf[node] === OFF) return;
    listedBy[node] = found.search;
    legs[found.legs++] = node;
  }

  function listLegs(): void {
    found.search = (found.search + 1) | 0;
    found.legs = 0;
    for (let index = 0; index < removed.count; index++) list(previous[removed.items[index]!]!);
    // A way out or home passes many stops that are not near its ends, so at times those of all tours are tried.
    const { items, count } = random() * (used.count + 10) < wideTours ? used : touched;
    for (let index = 0; index < count; index++) {
      list(startOf(items[index]!));
      list(previous[endOf(items[index]!)]!);
    }
  }

  return (allowance) => {
    listLegs();
    sort();
    let left = allowance;
    // A new tour seldom pays for its first stop, so at times that stop is given one whatever it costs.
    const opener = random() < openChance ? 0 : -1;
    for (let index = 0; index < removed.count; index++) {
      const stop = removed.items[index]!;
      const forfeit = mayDrop ? prize[stop]! * prices.dropped : Infinity;
      found.cost = Math.min(left, forfeit);
      found.after = NONE;
      found.search = (found.search + 1) | 0;
      found.salt = (random() * 2 ** 32) | 1;
      if (index !== opener) {
        tryLegs(stop, 0, found.legs);
        tryLegs(stop, found.legs, listNeighbours(stop));
      }
      if (leastAlone[stop]! >= found.cost || !placeAlone(stop)) {
        if (found.after === NONE) {
          left -= forfeit;
          if (left < 0) return false;
          continue;
        }
        insert(stop, found.after);
        if (hasSiblings && isOverloaded(tourOf[stop]!)) refit(tourOf[stop]!);
      }
      legs[found.legs++] = stop;
      left -= found.cost;
    }
    return true;
  };
}
