import { END_OF_TIME, type Order, type Stop, type Visit, type Window } from '../problem.ts';

/** The place of an open route's missing start or end. Trips to and from it are free. */
export const NOWHERE = -1;

/** When something may start, and how long it takes. */
export class Slot {
  readonly opens: number;
  readonly closes: number;
  private readonly several: Window[] | null;

  constructor(
    readonly service: number,
    windows: Window[] = [],
  ) {
    this.opens = windows[0]?.[0] ?? -END_OF_TIME;
    this.closes = windows.at(-1)?.[1] ?? END_OF_TIME;
    this.several = windows.length > 1 ? windows : null;
  }

  /** Infinity if `arrival` is too late. */
  earliestStart(arrival: number): number {
    if (arrival > this.closes) return Infinity;
    if (arrival <= this.opens) return this.opens;
    return this.several
      ? Math.max(arrival, this.several.find((window) => arrival <= window[1])![0])
      : arrival;
  }

  /** The latest start that is done by `deadline`, or -Infinity. */
  latestStart(deadline: number): number {
    const start = deadline - this.service;
    if (start < this.opens) return -Infinity;
    if (start >= this.closes) return this.closes;
    return this.several ? Math.min(start, this.several.findLast((window) => start >= window[0])![1]) : start;
  }
}

/** A stop as the search holds it, with where it now stands. A route is made of these, so its own type is passed in. */
export class NodeOn<Route> extends Slot {
  tour: Route | null = null;
  position = 0;
  /** The other stops, nearest first. */
  neighbours: NodeOn<Route>[] = [];
  readonly place: number;

  constructor(
    stop: Stop,
    /** Null for the start and end of a route. */
    readonly order: SearchOrderOn<Route> | null = null,
    readonly kind: Visit['kind'] = 'delivery',
    /** What the stop adds to the load, in each dimension. */
    readonly change: number[] = [],
  ) {
    super(stop.service ?? 0, stop.windows);
    this.place = stop.place;
  }
}

/** An order as the search holds it: one stop, or a pair. */
export class SearchOrderOn<Route> {
  readonly first: NodeOn<Route>;
  readonly second: NodeOn<Route> | null;
  /** Each by dimension: on board from the start, on board to the end, and carried between a pair's stops. */
  readonly fromStart: number[];
  readonly toEnd: number[];
  readonly between: number[];
  /** Whether each vehicle type may take it. */
  allowed = new Uint8Array(0);
  locked = false;
  /** Whether some vehicle could take it if it had no other work. */
  fitsAlone = true;
  /** Its share of a vehicle and its distance from one, by which orders are sorted. */
  bulk = 0;
  remoteness = 0;
  sortKey = 0;
  /** For how many iterations it has been left out. */
  absences = 0;

  constructor(
    /** As the problem states it. */
    readonly given: Order,
    dimensions: number,
    /** What leaving it out loses. */
    readonly worth: number,
  ) {
    const padded = (amount: number[] = []): number[] =>
      Array.from({ length: dimensions }, (_, d) => amount[d] ?? 0);
    const { pickup, delivery } = given;
    const amount = padded(given.amount);
    this.fromStart = pickup ? padded() : amount;
    this.toEnd = delivery ? padded(given.takeBack) : amount;
    this.between = pickup && delivery ? amount : padded();
    const unloaded = amount.map((units, d) => this.toEnd[d]! - units);
    const dropOff = delivery ? new NodeOn<Route>(delivery, this, 'delivery', unloaded) : null;
    this.first = pickup ? new NodeOn<Route>(pickup, this, 'pickup', amount) : dropOff!;
    this.second = pickup ? dropOff : null;
  }
}
