import { TUNING } from '../tuning.ts';
import type { PlainPlan } from './plainPlan.ts';

/** Where not everything fits: gives left-out stops another try, and counts those that end up left out. */
export function newDrops({
  stopCount,
  near,
  nearCount,
  tourOf,
  OFF,
  removed,
  prize,
  worth,
  prices,
  totals,
  keepOff,
  random,
}: PlainPlan) {
  /** 1 for the stops that the annealer has to plan. */
  const isWanted = new Uint8Array(stopCount);
  const looked = Math.min(nearCount, TUNING.nearNeighbours);
  const { retried } = TUNING;
  const before = { worth: 0.5 };

  /** Call before the ruin. Queues some left-out stops near `seed`, and gives what leaving them out was costing. */
  function retry(seed: number): number {
    let prizes = 0;
    before.worth = 0;
    for (let rank = -1; rank < looked && removed.count < retried; rank++) {
      const stop = rank < 0 ? seed : near[seed * nearCount + rank]!;
      if (tourOf[stop] !== OFF || isWanted[stop] === 0 || random() < 0.5) continue;
      removed.items[removed.count++] = stop;
      prizes += prize[stop]!;
      before.worth += worth[stop]!;
    }
    return prizes * prices.dropped;
  }

  /** What the queued stops that found no place cost. */
  function forfeits(): number {
    let prizes = 0;
    for (let index = 0; index < removed.count; index++) {
      if (tourOf[removed.items[index]!] === OFF) prizes += prize[removed.items[index]!]!;
    }
    return prizes * prices.dropped;
  }

  function keepDrops(): void {
    totals.loss -= before.worth;
    for (let index = 0; index < removed.count; index++) {
      const stop = removed.items[index]!;
      if (tourOf[stop] !== OFF) continue;
      keepOff(stop);
      totals.loss += worth[stop]!;
    }
  }

  return { isWanted, retry, forfeits, keepDrops };
}

export type Drops = ReturnType<typeof newDrops>;
