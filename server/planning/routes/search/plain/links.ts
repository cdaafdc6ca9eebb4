import type { Layout } from './layout.ts';

/** The type of a tour that has no vehicle. */
export const NONE = -1;

/** The room on a tour that has no vehicle: less than any overload leaves. */
export const NO_ROOM = -(2 ** 29);

/** The plan: linked lists of nodes, and each tour's running totals. */
export function newLinks({ size, tourCount, stopCount, model }: Layout) {
  const byNode = (): Int32Array => new Int32Array(size);
  // One more tour holds the stops that are on none.
  const byTour = (): Int32Array => new Int32Array(tourCount + 1);
  const sums = (): Float64Array => new Float64Array(tourCount + 1);
  const otherDimensions = Math.max(0, model.features.dimensions.length - 1);
  return {
    OFF: tourCount,
    startOf: (tour: number): number => stopCount + 2 * tour,
    endOf: (tour: number): number => stopCount + 2 * tour + 1,
    next: byNode(),
    previous: byNode(),
    tourOf: byNode().fill(tourCount),
    /** Of the trip to the next node. */
    legCost: byNode(),
    legTime: byNode(),
    legMetres: byNode(),
    /** The earliest departure, and the latest arrival that makes the rest no later. */
    leaves: byNode(),
    latest: byNode(),
    /** From the start, as last kept: the stops, the cost, that of driving it backwards, and the load. */
    position: byNode(),
    costTo: new Float64Array(size),
    costBack: new Float64Array(size),
    loadTo: byNode(),

    typeOf: byTour().fill(NONE),
    stops: byTour(),
    load: byTour(),
    /** What more it can take; 0 if it is overloaded. */
    room: byTour().fill(NO_ROOM),
    otherDimensions,
    otherLoads: new Float64Array((tourCount + 1) * otherDimensions),
    /** In the units of the cost matrix. */
    length: sums(),
    driving: sums(),
    distance: sums(),
    late: sums(),
  };
}

export type Links = ReturnType<typeof newLinks>;

/** A list of whole numbers with a known greatest length. */
export interface Stack {
  items: Int32Array;
  count: number;
}

export const newStack = (most: number): Stack => ({ items: new Int32Array(most), count: 0 });

/** The part of a number above 0, without a branch for the processor to guess wrong. */
export const above0 = (value: number): number => value & ~(value >> 31);
