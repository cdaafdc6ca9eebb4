// Which vehicle drives a route. A fixed cost or a small vehicle is too high a step for one stop at a time.

import { NONE } from './links.ts';
import type { PlainPlan } from './plainPlan.ts';
import type { Splices } from './splices.ts';

export function newFleetMoves(plan: PlainPlan, { swapTails, reverse }: Splices) {
  const {
    stopCount,
    tourCount,
    near,
    nearCount,
    family,
    next,
    previous,
    tourOf,
    typeOf,
    stops,
    load,
    length,
    startOf,
    endOf,
    OFF,
  } = plan;
  const {
    spare,
    used,
    touch,
    setType,
    priceOn,
    isOverloaded,
    isSound,
    overtime,
    cut,
    settle,
    mayServe,
    random,
  } = plan;
  const { hasWindows } = plan.model;
  const below = (limit: number): number => (random() * limit) | 0;

  /** Gives a changed route to the spare vehicle that drives it for least, if that is less than its own. */
  function refit(tour: number): void {
    const own = typeOf[tour]!;
    if (own === NONE) return;
    const siblings = family[own]!;
    let cheapest = own;
    let least = priceOn(own, load[tour]!, length[tour]!);
    for (let index = 0; index < siblings.length; index++) {
      const price = priceOn(siblings[index]!, load[tour]!, length[tour]!);
      if (price >= least || spare[siblings[index]!] === 0) continue;
      least = price;
      cheapest = siblings[index]!;
    }
    if (cheapest !== own) setType(tour, cheapest);
  }

  /** Whether the stop's route has swapped vehicles with any other, for less than `allowance`. */
  function tradeVehicles(stop: number, allowance: number): boolean {
    const one = tourOf[stop]!;
    const two = used.items[below(used.count)]!;
    const [first, second] = [typeOf[one]!, typeOf[two]!];
    if (one === OFF || first === second || family[first] !== family[second]) return false;
    const gainOn = (tour: number): number =>
      priceOn(second, load[tour]!, length[tour]!) - priceOn(first, load[tour]!, length[tour]!);
    if (gainOn(one) - gainOn(two) >= allowance) return false;
    touch(one);
    touch(two);
    setType(one, second);
    setType(two, first);
    return true;
  }

  function empty(tour: number): void {
    if (stops[tour]! > 0) cut(next[startOf(tour)]!, stops[tour]!);
    settle(tour);
  }

  /** Takes off the stops that its vehicle may not serve, and then others in a row until it keeps its rules. */
  function trim(tour: number): void {
    for (let node = next[startOf(tour)]!; node < stopCount; ) {
      node = mayServe(typeOf[tour]!, node, next[node]!) ? next[node]! : cut(node, 1);
    }
    settle(tour);
    let stop = next[startOf(tour)]!;
    for (let skipped = below(stops[tour]!); skipped > 0; skipped--) stop = next[stop]!;
    while (stops[tour]! > 0 && (isOverloaded(tour) || overtime(tour) > 0 || !isSound(tour))) {
      stop = cut(stop < stopCount ? stop : previous[stop]!, 1);
      settle(tour);
    }
  }

  function tourBeside(stop: number): number {
    for (let cell = stop * nearCount; cell < (stop + 1) * nearCount; cell++) {
      const tour = tourOf[near[cell]!]!;
      if (tour !== OFF && tour !== tourOf[stop]) return tour;
    }
    return OFF;
  }

  /** Hands the stop's route, or the end of it, to another vehicle, or gives up a route, or both. */
  function changeFleet(stop: number): void {
    const tour = tourOf[stop]!;
    if (tour === OFF) return;
    const beside = tourBeside(stop);
    const wanted = below(spare.length);
    const isNew = spare[wanted]! > 0 && used.count < tourCount && random() < 0.5;
    const other = used.items[isNew ? used.count : below(used.count)]!;
    const type = isNew ? wanted : typeOf[other]!;
    const last = isNew && random() < 0.4 ? previous[stop]! : startOf(tour);
    if (type === typeOf[tour] && last === startOf(tour)) {
      empty(tour);
      return;
    }
    swapTails(last, startOf(other), type);
    // A vehicle that starts or ends elsewhere may do better the other way round.
    const isElsewhere = family[type] !== family[typeOf[tour]!];
    if (isElsewhere && !hasWindows && random() < 0.5) reverse(startOf(other), previous[endOf(other)]!);
    trim(tour);
    trim(other);
    if (beside !== OFF && random() < 0.3) empty(beside);
  }

  return { refit, tradeVehicles, changeFleet };
}
