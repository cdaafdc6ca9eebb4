import type { NodeOn, SearchOrderOn } from './Node.ts';
import type { VehicleTypeOn } from './VehicleType.ts';

type SearchOrder = SearchOrderOn<unknown>;
type Node = NodeOn<unknown>;

const NONE = new Float64Array(0);

/** The room along a route. Where nothing is collected, the room at the head of each trip says it all. */
export class Loads {
  /** By position and dimension: the room on leaving it, the least in its trip up to there, and the least from there on. */
  private room = NONE;
  private leastBefore = NONE;
  private leastAfter = NONE;
  private readonly dimensions: number = 0;
  private readonly collects: boolean = false;
  private readonly capacity: number[];

  constructor({ capacity, features }: VehicleTypeOn<unknown>) {
    this.capacity = capacity;
    this.dimensions = capacity.length;
    this.collects = features.collects;
  }

  /** Whether the load always fits. The nodes' positions must be up to date. */
  refresh(start: Node, end: Node): boolean {
    const { dimensions } = this;
    if (this.room.length < end.position * dimensions) {
      this.room = new Float64Array(2 * end.position * dimensions);
      this.leastBefore = new Float64Array(this.room.length);
      this.leastAfter = new Float64Array(this.room.length);
    }
    let fits = true;
    for (let d = 0; d < dimensions; d++) {
      let least = this.loadTrips(start, end, d);
      if (this.collects) least = this.follow(start, end, d);
      if (least < 0) fits = false;
    }
    return fits;
  }

  /** A quick test that rules out the whole trip from `head`. */
  mayLoad(order: SearchOrder, head: Node): boolean {
    return this.fit(order.fromStart, this.room, head);
  }

  takesStop(order: SearchOrder, after: Node): boolean {
    return (
      !this.collects ||
      (this.fit(order.fromStart, this.leastBefore, after) && this.fit(order.toEnd, this.leastAfter, after))
    );
  }

  /** Whether it fits on a trip of its own, which follows the start or the last stop of another trip. */
  takesTrip(order: SearchOrder, after: Node): boolean {
    for (let d = 0; d < this.dimensions; d++) if (order.fromStart[d]! > this.capacity[d]!) return false;
    if (!this.collects) return true;
    return (
      this.fit(order.toEnd, this.leastAfter, after) &&
      (!after.order || this.fit(order.fromStart, this.room, after))
    );
  }

  /** Whether a pair's goods fit on the way from `node` to the next. */
  carries(order: SearchOrder, node: Node): boolean {
    return this.fit(order.between, this.room, node);
  }

  private fit(amount: number[], room: Float64Array, { position }: Node): boolean {
    for (let d = 0, cell = position * this.dimensions; d < this.dimensions; d++, cell++) {
      if (amount[d]! > room[cell]!) return false;
    }
    return true;
  }

  /** Notes the room that each trip's own goods leave, and gives the least. */
  private loadTrips(start: Node, end: Node, d: number): number {
    let least = Infinity;
    let load = 0;
    for (let node = end; node !== start; ) {
      node = node.previous;
      if (node.order) load += node.order.fromStart[d]!;
      else {
        const room = this.capacity[d]! - load;
        this.room[node.position * this.dimensions + d] = room;
        if (room < least) least = room;
        load = 0;
      }
    }
    return least;
  }

  /** Follows one dimension along the route, and gives the least room. */
  private follow(start: Node, end: Node, d: number): number {
    const { dimensions, room: rooms, leastBefore, leastAfter } = this;
    const capacity = this.capacity[d]!;
    let room = capacity;
    let least = room;
    let cell = d;
    for (let node = start; node !== end; node = node.next, cell += dimensions) {
      if (node.change) room -= node.change[d]!;
      else if (capacity < Infinity) least = room -= capacity - rooms[cell]!;
      if (room < least) least = room;
      rooms[cell] = room;
      leastBefore[cell] = least;
    }
    for (cell -= dimensions; cell >= 0; cell -= dimensions) {
      if (rooms[cell]! < room) room = rooms[cell]!;
      leastAfter[cell] = room;
    }
    return room;
  }
}
