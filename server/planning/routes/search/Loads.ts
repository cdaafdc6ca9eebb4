import type { NodeOn, SearchOrderOn } from './SearchOrder.ts';
import type { VehicleTypeOn } from './VehicleType.ts';

type SearchOrder = SearchOrderOn<unknown>;
type Node = NodeOn<unknown>;

/** What a route carries. Where nothing is collected, the load at the start says it all. */
export class Loads {
  private readonly roomAtStart: Float64Array;
  private readonly roomAtEnd: Float64Array;
  /** By position and dimension: the room on leaving it, the least up to there, and the least from there on. */
  private room = new Float64Array(0);
  private leastBefore = new Float64Array(0);
  private leastAfter = new Float64Array(0);
  private readonly dimensions: number;
  private readonly collects: boolean;

  constructor(private readonly vehicleType: VehicleTypeOn<unknown>) {
    this.dimensions = vehicleType.features.dimensions;
    this.collects = vehicleType.features.collects;
    this.roomAtStart = new Float64Array(this.dimensions);
    this.roomAtEnd = new Float64Array(this.dimensions);
  }

  /** Whether the load always fits. */
  refresh(nodes: Node[]): boolean {
    let fits = true;
    for (let d = 0; d < this.dimensions; d++) {
      let room = this.vehicleType.capacity[d]!;
      for (let at = nodes.length - 2; at > 0; at--) room -= nodes[at]!.order!.fromStart[d]!;
      this.roomAtStart[d] = room;
      if ((this.collects ? this.follow(nodes, d) : room) < 0) fits = false;
    }
    return fits;
  }

  /** A quick test that rules out the whole route. */
  mayTake(order: SearchOrder): boolean {
    for (let d = 0; d < this.dimensions; d++) {
      if (order.fromStart[d]! > this.roomAtStart[d]! || order.toEnd[d]! > this.roomAtEnd[d]!) return false;
    }
    return true;
  }

  /** In the first dimension alone, for a quick guess: the room at the start, and the part loaded for later stops. */
  get spare(): number {
    return this.dimensions > 0 ? this.roomAtStart[0]! : Infinity;
  }

  forStopsAfter(nodes: Node[], position: number): number {
    let load = 0;
    for (let at = nodes.length - 2; this.dimensions > 0 && at > position; at--)
      load += nodes[at]!.order!.fromStart[0]!;
    return load;
  }

  /** As `refresh`, when one order that fits has been added. */
  add(nodes: Node[], order: SearchOrder): void {
    for (let d = 0; d < this.dimensions; d++) {
      this.roomAtStart[d]! -= order.fromStart[d]!;
      if (this.collects) this.follow(nodes, d);
    }
  }

  takesStop(order: SearchOrder, after: number): boolean {
    if (!this.collects) return true;
    for (let d = 0, cell = after * this.dimensions; d < this.dimensions; d++, cell++) {
      if (order.fromStart[d]! > this.leastBefore[cell]! || order.toEnd[d]! > this.leastAfter[cell]!)
        return false;
    }
    return true;
  }

  /** Whether a pair's goods fit on the trip that leaves `position`. */
  carries(order: SearchOrder, position: number): boolean {
    for (let d = 0, cell = position * this.dimensions; d < this.dimensions; d++, cell++) {
      if (order.between[d]! > this.room[cell]!) return false;
    }
    return true;
  }

  /** Follows one dimension along the route, and gives the least room. */
  private follow(nodes: Node[], d: number): number {
    const { dimensions } = this;
    if (this.room.length < nodes.length * dimensions) {
      this.room = new Float64Array(2 * nodes.length * dimensions);
      this.leastBefore = new Float64Array(this.room.length);
      this.leastAfter = new Float64Array(this.room.length);
    }
    let room = this.roomAtStart[d]!;
    let least = room;
    for (let at = 0; at < nodes.length - 1; at++) {
      if (at > 0) room -= nodes[at]!.change[d]!;
      if (room < least) least = room;
      this.room[at * dimensions + d] = room;
      this.leastBefore[at * dimensions + d] = least;
    }
    this.roomAtEnd[d] = room;
    for (let cell = (nodes.length - 2) * dimensions + d; cell >= 0; cell -= dimensions) {
      if (this.room[cell]! < room) room = this.room[cell]!;
      this.leastAfter[cell] = room;
    }
    return least;
  }
}
