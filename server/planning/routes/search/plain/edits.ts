import type { Garage } from './garage.ts';
import type { Journal } from './journal.ts';
import type { Layout } from './layout.ts';
import { above0, type Links, NONE, newStack } from './links.ts';
import type { Times } from './times.ts';

/** The ways to change a tour. Each keeps its totals, and notes the change in the journal. */
export function newEdits(layout: Layout, links: Links, garage: Garage, journal: Journal, times: Times) {
  const { stopCount, place, demand, capacity, cost, seconds, metres, timed, limited, restricted } = layout;
  const { next, previous, tourOf, legCost, legTime, legMetres, startOf, endOf, OFF } = links;
  const { typeOf, stops, load, room, length, driving, distance, late, otherLoads, otherDimensions } = links;
  const { touch, note } = journal;
  const { setType } = garage;
  const { timeTour, timeAround, lateBy } = times;
  const { orders } = layout.model;
  /** The stops that are waiting to be placed again. */
  const removed = newStack(stopCount);
  const removedStops = removed.items;

  /** Makes the trip from one node to another, in place of none. */
  function link(tour: number, from: number, to: number): void {
    note(from);
    next[from] = to;
    previous[to] = from;
    legCost[from] = cost(place[from]!, place[to]!);
    length[tour]! += legCost[from]!;
    if (timed) legTime[from] = seconds(place[from]!, place[to]!);
    if (!limited) return;
    legMetres[from] = metres(place[from]!, place[to]!);
    driving[tour]! += legTime[from]!;
    distance[tour]! += legMetres[from]!;
  }

  function unlink(tour: number, from: number): void {
    length[tour]! -= legCost[from]!;
    if (!limited) return;
    driving[tour]! -= legTime[from]!;
    distance[tour]! -= legMetres[from]!;
  }

  function count(tour: number, stop: number, sign: number): void {
    stops[tour]! += sign;
    load[tour]! += Math.imul(sign, demand[stop]!);
    for (let d = 0; d < otherDimensions; d++)
      otherLoads[tour * otherDimensions + d]! += sign * orders[stop]!.fromStart[d + 1]!;
  }

  /** Brings a tour up to date after `cut` or `fill`. One with no stops gives up its vehicle. */
  function settle(tour: number): void {
    if (stops[tour] === 0) {
      if (typeOf[tour] !== NONE) setType(tour, NONE);
      return;
    }
    room[tour] = above0(capacity[typeOf[tour]!]! - load[tour]!);
    if (timed) timeTour(tour);
  }

  /** Takes off so many stops, from `first` on. Gives the node that followed them. */
  function cut(first: number, howMany: number): number {
    const tour = tourOf[first]!;
    const before = previous[first]!;
    touch(tour);
    unlink(tour, before);
    let node = first;
    for (let left = howMany; left > 0; left--, node = next[node]!) {
      note(node);
      unlink(tour, node);
      count(tour, node, -1);
      tourOf[node] = OFF;
      previous[node] = before;
      removedStops[removed.count++] = node;
    }
    link(tour, before, node);
    return node;
  }

  function insert(stop: number, after: number): void {
    const tour = tourOf[after]!;
    const to = next[after]!;
    touch(tour);
    if (timed)
      late[tour]! += lateBy(
        after,
        seconds(place[after]!, place[stop]!),
        stop,
        seconds(place[stop]!, place[to]!),
      );
    unlink(tour, after);
    link(tour, after, stop);
    link(tour, stop, to);
    count(tour, stop, 1);
    tourOf[stop] = tour;
    room[tour] = above0(capacity[typeOf[tour]!]! - load[tour]!);
    if (timed) timeAround(stop);
  }

  /** Gives a tour a type and these stops, which it takes from tours that get others too. */
  function fill(
    tour: number,
    type: number,
    { items, count: howMany }: { items: Int32Array; count: number },
  ): void {
    touch(tour);
    if (type !== typeOf[tour]) setType(tour, type);
    stops[tour] = load[tour] = length[tour] = driving[tour] = distance[tour] = 0;
    for (let d = 0; d < otherDimensions; d++) otherLoads[tour * otherDimensions + d] = 0;
    let last = startOf(tour);
    for (let index = 0; index <= howMany; index++) {
      const node = index < howMany ? items[index]! : endOf(tour);
      link(tour, last, node);
      if (index < howMany) count(tour, node, 1);
      tourOf[last] = tourOf[node] = tour;
      last = node;
    }
    settle(tour);
  }

  /** Whether a type may serve the stops from `first` up to but not `end`. */
  function mayServe(type: number, first: number, end: number): boolean {
    for (let node = first; restricted && node !== end; node = next[node]!)
      if (orders[node]!.allowed[type] === 0) return false;
    return true;
  }

  return { removed, settle, cut, insert, fill, mayServe };
}

export type Edits = ReturnType<typeof newEdits>;
