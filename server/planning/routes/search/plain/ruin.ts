import { TUNING } from '../tuning.ts';
import type { PlainPlan } from './plainPlan.ts';

/** Removes runs of stops from a few routes that pass near a stop. `meanStops` is of a route. */
export function newRuin(plan: PlainPlan): (seed: number, meanStops: number) => void {
  const {
    stopCount,
    tourCount,
    near,
    nearCount,
    next,
    previous,
    tourOf,
    stops,
    OFF,
    touched,
    cut,
    settle,
    random,
  } = plan;
  const {
    meanRemoved,
    longestRun,
    splitChance,
    splitEndChance,
    againChance,
    longRoute,
    hugeRoute,
    ruinIfHuge,
  } = TUNING;
  const ruinedBy = new Int32Array(tourCount + 1);
  const below = (limit: number): number => (random() * limit) | 0;

  /** Half the time, some stops in the middle of the run stay. */
  function removeRun(stop: number, longest: number): void {
    const all = stops[tourOf[stop]!]!;
    const length = 1 + below(Math.min(all, longest));
    let spared = 0;
    if (length > 1 && length < all && random() < splitChance) {
      spared = 1;
      while (length + spared < all && random() > splitEndChance) spared++;
    }
    const span = length + spared;
    let first = stop;
    let count = 1;
    for (const before = below(span); count <= before && previous[first]! < stopCount; count++)
      first = previous[first]!;
    for (let last = next[stop]!; count < span && last < stopCount; count++) last = next[last]!;
    for (; count < span; count++) first = previous[first]!;

    for (let left = length, part = spared === 0 ? length : 1 + below(length - 1); ; part = left) {
      first = cut(first, part);
      left -= part;
      if (left === 0) return;
      for (; spared > 0; spared--) first = next[first]!;
    }
  }

  return (seed, meanStops) => {
    const ruin = (ruinedBy[OFF]! + 1) | 0;
    ruinedBy[OFF] = ruin;
    const longest = Math.min(longestRun, meanStops);
    const mean = meanStops < hugeRoute ? meanRemoved : ruinIfHuge * meanRemoved;
    let runs = 1 + below((4 * mean) / (1 + longest) - 1);
    for (let rank = -1; runs > 0 && rank < nearCount; rank++) {
      const stop = rank < 0 ? seed : near[seed * nearCount + rank]!;
      const tour = tourOf[stop]!;
      // A long route comes back past itself, and is then as good as another.
      if (ruinedBy[tour] === ruin && (meanStops < longRoute || tour === OFF || random() >= againChance))
        continue;
      ruinedBy[tour] = ruin;
      removeRun(stop, longest);
      runs--;
    }
    for (let index = 0; index < touched.count; index++) settle(touched.items[index]!);
  };
}
