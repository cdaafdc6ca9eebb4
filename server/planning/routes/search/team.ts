import type { Scored } from './annealer.ts';
import type { Score } from './Best.ts';
import type { SearchModel } from './buildModel.ts';

/** The threads that search one problem. */
export interface Team {
  size: number;
  /** This thread's place in it, from 0. */
  rank: number;
  /** Waits until each thread has given a message, and gives them all, in order of rank. */
  exchange<T>(message: T): T[];
}

export const ALONE: Team = { size: 1, rank: 0, exchange: (message) => [message] };

/** A plan as it passes between threads: each tour's index, with those of its stops, and -1 for a reload. */
export interface Packed extends Score {
  routes: [number, number[]][];
}

export const pack = ({ routes, loss, price }: Scored): Packed => ({
  ...{ loss, price },
  routes: [...routes].map(([tour, nodes]) => [tour.index, nodes.map(({ index }) => index)]),
});

/** Puts together the plans of parts that share nothing. */
export const unpack = ({ tours, nodes }: SearchModel, parts: Packed[]): Scored => ({
  loss: parts.reduce((sum, { loss }) => sum + loss, 0),
  price: parts.reduce((sum, { price }) => sum + price, 0),
  routes: new Map(
    parts
      .flatMap(({ routes }) => routes)
      .map(([index, stops]) => [
        tours[index]!,
        stops.map((stop) => nodes[stop] ?? tours[index]!.vehicleType.newReload()),
      ]),
  ),
});
