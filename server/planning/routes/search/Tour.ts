import type { Vehicle } from '../problem.ts';
import type { GroupOn, NodeOn, SearchOrderOn } from './Node.ts';
import type { Prices } from './Prices.ts';
import { ScheduleOn } from './Schedule.ts';
import type { VehicleTypeOn } from './VehicleType.ts';

export type Node = NodeOn<Tour>;
export type SearchOrder = SearchOrderOn<Tour>;
export type Group = GroupOn<Tour>;
export type VehicleType = VehicleTypeOn<Tour>;

/** One vehicle's route, as a linked list with running totals. */
export class Tour {
  /** The last search for a place that looked at it. */
  seenBy = 0;
  stops = 0;
  /** All that it loads at its start, in the first dimension. */
  load = 0;
  /** In the units of its cost matrix. */
  length = 0;
  driving = 0;
  distance = 0;
  /** What its orders' favours count off. */
  saves = 0;
  readonly start: Node;
  readonly end: Node;
  readonly schedule: ScheduleOn<Tour>;
  /** No stop may be put before this position. */
  readonly firstFree: number = 0;
  /** Whether locked stops break a rule, so that it takes no more. */
  closed = false;
  /** The last ruin that cut it, and the last attempt at a group for which it had no room. */
  ruinedBy = 0;
  triedBy = 0;

  constructor(
    readonly index: number,
    readonly vehicle: Vehicle,
    readonly vehicleType: VehicleType,
  ) {
    this.start = vehicleType.newTerminus(vehicle.start);
    this.end = vehicleType.newTerminus(vehicle.end);
    this.start.tour = this.end.tour = this;
    this.start.leaves = this.start.opens;
    this.end.latest = this.end.closes;
    this.schedule = new ScheduleOn(vehicleType, this.start, this.end);
    this.firstFree = Math.min(vehicle.lockedFirst ?? 0, vehicle.locked?.length ?? 0);
    this.join(this.start, this.end);
  }

  /** After these three, call `retime`. */
  put(node: Node, after: Node): void {
    node.legCost = node.legTime = node.legMetres = 0;
    node.tour = this;
    this.join(node, after.next);
    this.join(after, node);
    this.count(node, 1);
  }

  take(node: Node): void {
    this.length -= node.legCost;
    this.driving -= node.legTime;
    this.distance -= node.legMetres;
    node.tour = null;
    this.join(node.previous, node.next);
    this.count(node, -1);
  }

  /** Replaces all that lies between the start and the end. A reload may come from any vehicle's route. */
  fill(nodes: Node[]): void {
    this.stops = this.load = this.length = this.driving = this.distance = this.saves = 0;
    let last = this.start;
    for (let index = 0; index <= nodes.length; index++) {
      let node = index < nodes.length ? nodes[index]! : this.end;
      if (!node.order && node !== this.end) node = this.vehicleType.newReload();
      last.legCost = last.legTime = last.legMetres = 0;
      node.tour = this;
      this.join(last, node);
      this.count(node, 1);
      last = node;
    }
  }

  retime(): void {
    if (this.vehicleType.features.reloads) this.dropEmptyTrips();
    this.schedule.stale = true;
  }

  /** All that lies between the start and the end. */
  list(): Node[] {
    const nodes: Node[] = [];
    for (let node = this.start.next; node !== this.end; node = node.next) nodes.push(node);
    return nodes;
  }

  /** With its favours counted off. A vehicle with no stops stays at home. */
  get cost(): number {
    return this.stops === 0
      ? 0
      : this.vehicleType.fixedCost + this.vehicleType.rate * this.length - this.saves;
  }

  /** Its cost, with the charge for its work if that is being shared evenly. */
  price(prices: Prices): number {
    return prices.second > 0 && !this.closed ? this.cost + prices.ofWork(this.schedule.work()) : this.cost;
  }

  /** Whether it keeps every rule. */
  isSound(): boolean {
    const { maxStops, maxDriving, maxDistance } = this.vehicleType;
    if (this.stops === 0) return true;
    return (
      this.stops <= maxStops &&
      this.driving <= maxDriving &&
      this.distance <= maxDistance &&
      this.schedule.isSound()
    );
  }

  private join(from: Node, to: Node): void {
    const { vehicleType } = this;
    const isIdle = from === this.start && to === this.end;
    from.next = to;
    to.previous = from;
    const cost = isIdle ? 0 : vehicleType.cost(from.place, to.place);
    this.length += cost - from.legCost;
    from.legCost = cost;
    const seconds = isIdle ? 0 : vehicleType.seconds(from.place, to.place);
    this.driving += seconds - from.legTime;
    from.legTime = seconds;
    if (!vehicleType.limited) return;
    const metres = isIdle ? 0 : vehicleType.metres(from.place, to.place);
    this.distance += metres - from.legMetres;
    from.legMetres = metres;
  }

  private count(node: Node, sign: number): void {
    const { order } = node;
    if (!order) return;
    this.stops += sign;
    this.load = sign > 0 ? this.load + order.load : this.load - order.load;
    if (order.saves && node === order.first) this.saves += sign * order.savesOn(this.vehicleType.index);
  }

  private dropEmptyTrips(): void {
    for (let node = this.start.next; node !== this.end; node = node.next) {
      if (!node.order && !(node.previous.order && node.next.order)) this.take(node);
    }
  }
}
