import type { Order, Visit, Window } from '../problem.ts';
import { type Clock, compact } from './Clock.ts';
import { Slot } from './Slot.ts';

/** The place of an open route's missing start or end. Trips to and from it are free. */
export const NOWHERE = -1;

const NO_COSTS = new Int32Array(0);

/** A stop, a start, a reload or an end, as a link in a route. A route is made of these, so its type is passed in. */
export class NodeOn<Route> extends Slot {
  readonly place: number = 0;
  tour: Route | null = null;
  next: NodeOn<Route> = this;
  previous: NodeOn<Route> = this;
  /** Of the trip to `next`. */
  legCost = 0;
  legTime = 0;
  /** The earliest departure, and the latest arrival that leaves the rest on time. Neither counts breaks. */
  leaves = 0;
  latest = 0;
  /** The last search for a place that looked at the trip to `next`. */
  seenBy = 0;
  /** Null for a start, a reload or an end. */
  order: SearchOrderOn<Route> | null = null;
  position = 0;
  legMetres = 0;
  setup = 0;
  /** As they were when changes were last kept. */
  keptCost = 0;
  keptTime = 0;
  keptMetres = 0;
  keptLeaves = 0;
  keptLatest = 0;
  /** From the start to here, as last kept: the cost, that of driving it backwards, the load, and the pairs on board. */
  costTo = 0;
  costBack = 0;
  loadTo = 0;
  openPairs = 0;
  /** The time from the start to leaving here, without the waiting. */
  busy = 0;
  /** The other stops, nearest first, and the cost of going to each. */
  neighbours: NodeOn<Route>[] = [];
  nearCosts: Int32Array = NO_COSTS;
  /** Its place among the problem's stops. */
  index = -1;
  /** Its place in its group's sequence, if it has one. */
  rank = -1;
  kind: Visit['kind'] = 'delivery';
  /** What the stop adds to the load, in each dimension. */
  change: number[] | null = null;

  constructor(place: number, service: number, windows: Window[]) {
    super(compact(service), windows);
    this.place = compact(place);
  }

  /** The time spent here by a vehicle that comes from `place`. */
  stay(place: number): number {
    return place === this.place ? this.service : this.service + this.setup;
  }

  /** For an arrival from `place` no later than `closes`. */
  leavesAfter(arrival: number, place: number): number {
    return this.earliestStart(arrival) + this.stay(place);
  }

  /** As `latest`, for a vehicle that comes from `place` instead. */
  latestFrom(place: number): number {
    return this.setup === 0
      ? this.latest
      : this.latestStart(this.next.latest - this.legTime - this.stay(place));
  }
}

export interface GroupOn<Route> {
  orders: SearchOrderOn<Route>[];
  sequence: NodeOn<Route>[];
  /** The last round of placing in which it found no vehicle. */
  failedIn: number;
}

/** An order as the search holds it: one stop, or a pair. */
export class SearchOrderOn<Route> {
  readonly first: NodeOn<Route>;
  readonly second: NodeOn<Route> | null = null;
  /** What it has on board from the start, in the first dimension. */
  readonly load: number = 0;
  /** When its goods are at the start. */
  readonly ready: number = 0;
  /** Whether it was left out when changes were last kept, or has been taken off its route since. */
  loose = false;
  locked = false;
  group: GroupOn<Route> | null = null;
  /** By vehicle type: whether it may take the order, and what the order's favours count off. */
  allowed: Uint8Array = new Uint8Array(0);
  saves: Map<number, number> | null = null;
  mostSaved = 0;
  /** Its share of a vehicle and its distance from one, by which orders are sorted. */
  bulk = 0;
  remoteness = 0;
  sortKey = 0;
  /** What leaving it out loses. */
  worth = 0;
  /** Whether some vehicle could take it if it had no other work. */
  fitsAlone = true;
  /** For how many iterations it has been left out. */
  absences = 0;
  /** Each by dimension: on board from the start, on board to the end, and carried between a pair's stops. */
  readonly fromStart: number[];
  readonly toEnd: number[];
  readonly between: number[];

  constructor(
    /** As the problem states it. */
    readonly given: Order,
    dimensions: number[],
    clock: Clock,
  ) {
    const arranged = (amount: number[] = []): number[] => dimensions.map((d) => compact(amount[d] ?? 0));
    const { pickup, delivery, availableAt } = given;
    const amount = arranged(given.amount);
    this.fromStart = pickup ? arranged() : amount;
    this.toEnd = delivery ? arranged(given.takeBack) : amount;
    this.between = pickup && delivery ? amount : arranged();
    this.load = this.fromStart[0] ?? 0;
    if (availableAt !== undefined) this.ready = clock.time(availableAt);

    const nodeFor = (kind: Visit['kind']): NodeOn<Route> => {
      const { place, setup = 0, service = 0, windows } = given[kind]!;
      const node = new NodeOn<Route>(place, service, clock.windows(windows));
      node.order = this;
      node.kind = kind;
      node.setup = compact(setup);
      node.change = kind === 'pickup' ? amount : amount.map((units, d) => this.toEnd[d]! - units);
      return node;
    };
    this.first = nodeFor(pickup ? 'pickup' : 'delivery');
    if (pickup && delivery) this.second = nodeFor('delivery');
  }

  savesOn(vehicleType: number): number {
    return this.saves?.get(vehicleType) ?? 0;
  }
}
