// A route may be late for a while. A vehicle that is late is put back to when the window closed, and the seconds
// are counted (Nagata, Bräysy and Dullaert, 2010). So one late stop does not make all the rest late, and what a
// change adds is known from its two neighbours.

import type { Layout } from './layout.ts';
import { above0, type Links } from './links.ts';

export function newTimes({ opens, closes, service, stopCount }: Layout, links: Links) {
  const { next, previous, legTime, leaves, latest, late, startOf, endOf } = links;

  const startAt = (node: number, time: number): number =>
    time + above0(opens[node]! - time) - above0(time - closes[node]!);

  function timeTour(tour: number): void {
    const start = startOf(tour);
    const end = endOf(tour);
    let seconds = 0;
    let time = leaves[start]!;
    for (let from = start; from !== end; ) {
      time += legTime[from]!;
      from = next[from]!;
      seconds += above0(time - closes[from]!);
      time = startAt(from, time) + service[from]!;
      leaves[from] = time;
    }
    late[tour] = seconds;
    time = latest[end]!;
    for (let node = previous[end]!; node !== start; node = previous[node]!) {
      time = startAt(node, time - legTime[node]! - service[node]!);
      latest[node] = time;
    }
  }

  /** Outwards from a new stop, until the times are as they were. */
  function timeAround(stop: number): void {
    leaves[stop] = latest[stop] = -(2 ** 30);
    for (let from = previous[stop]!, node = stop; node < stopCount; from = node, node = next[node]!) {
      const time = startAt(node, leaves[from]! + legTime[from]!) + service[node]!;
      if (time === leaves[node]) break;
      leaves[node] = time;
    }
    for (let to = next[stop]!, node = stop; node < stopCount; to = node, node = previous[node]!) {
      const time = startAt(node, latest[to]! - legTime[node]! - service[node]!);
      if (time === latest[node]) break;
      latest[node] = time;
    }
  }

  /** The seconds late that a trip between two nodes adds to those before and after it. */
  const lateOver = (from: number, seconds: number, to: number): number =>
    above0(leaves[from]! + seconds - latest[to]!);

  /** What going by `stop`, in two trips of these lengths, adds after `from`. */
  function lateBy(from: number, there: number, stop: number, onward: number): number {
    const to = next[from]!;
    const arrival = leaves[from]! + there;
    const rejoins = startAt(stop, arrival) + service[stop]! + onward;
    return (
      above0(arrival - closes[stop]!) + above0(rejoins - latest[to]!) - lateOver(from, legTime[from]!, to)
    );
  }

  return { timeTour, timeAround, lateOver, lateBy };
}

export type Times = ReturnType<typeof newTimes>;
