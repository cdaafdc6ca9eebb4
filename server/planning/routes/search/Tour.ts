import type { Vehicle } from '../problem.ts';
import type { GroupOn, NodeOn, SearchOrderOn } from './Node.ts';
import type { Prices } from './Prices.ts';
import { timeRoute } from './plainTimes.ts';
import { ScheduleOn } from './Schedule.ts';
import type { VehicleTypeOn } from './VehicleType.ts';

export type Node = NodeOn<Tour>;
export type SearchOrder = SearchOrderOn<Tour>;
export type Group = GroupOn<Tour>;
export type VehicleType = VehicleTypeOn<Tour>;
export type Schedule = ScheduleOn<Tour>;

/** One vehicle's route, as a linked list with running totals. */
export class Tour {
  /** For the search for a place that last looked at it: what taking the order costs, before the detour. */
  seenBy = 0;
  surcharge = 0.5;
  stops = 0;
  /** In the first dimension. Only a plain route goes by this and by `otherLoads`. */
  load = 0;
  /** In the units of its cost matrix. */
  length = 0;
  driving = 0;
  distance = 0;
  /** The seconds that a plain route is late. */
  late = 0;
  /** What its orders' favours count off. */
  saves = 0;
  readonly start: Node;
  readonly end: Node;
  /** Null if the problem is plain. */
  readonly schedule: Schedule | null;
  /** By dimension, after the first. */
  readonly otherLoads: number[];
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
    const { plain } = vehicleType.features;
    this.start = vehicleType.newTerminus(vehicle.start);
    this.end = vehicleType.newTerminus(vehicle.end);
    this.start.tour = this.end.tour = this;
    this.start.leaves = this.start.opens;
    this.end.latest = this.end.closes;
    this.schedule = plain ? null : new ScheduleOn(vehicleType, this.start, this.end);
    this.otherLoads = plain ? vehicleType.capacity.slice(1).fill(0) : [];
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
    for (let d = 0; d < this.otherLoads.length; d++) this.otherLoads[d] = 0;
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
    if (this.schedule) {
      if (this.vehicleType.features.reloads) this.dropEmptyTrips();
      this.schedule.stale = true;
    } else if (this.vehicleType.timed) this.late = timeRoute(this.start, this.end);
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

  get overload(): number {
    return this.schedule ? 0 : Math.max(0, this.load - this.vehicleType.room);
  }

  /** The seconds by which so much driving would pass its limits. */
  overLimits(driving: number, distance: number, prices: Prices): number {
    const { maxDriving, maxDistance } = this.vehicleType;
    return Math.max(0, driving - maxDriving) + Math.max(0, distance - maxDistance) * prices.secondsPerMetre;
  }

  overtime(prices: Prices): number {
    return this.vehicleType.limited
      ? this.late + this.overLimits(this.driving, this.distance, prices)
      : this.late;
  }

  /** Its cost, with the charges for its work and for the rules that it bends. */
  price(prices: Prices): number {
    let price = this.cost;
    if (this.closed) return price;
    const { overload } = this;
    const overtime = this.overtime(prices);
    if (overload > 0) price += overload * prices.overload;
    if (overtime > 0) price += overtime * prices.lateness;
    return prices.second > 0 ? price + prices.ofWork(this.schedule!.work()) : price;
  }

  /** Whether it keeps the rules that never have a price. */
  isSound(): boolean {
    if (this.stops === 0) return true;
    if (this.stops > this.vehicleType.maxStops) return false;
    for (let d = 0; d < this.otherLoads.length; d++) {
      if (this.otherLoads[d]! > this.vehicleType.capacity[d + 1]!) return false;
    }
    return this.schedule?.isSound() ?? true;
  }

  bendsRules(prices: Prices): boolean {
    return !this.closed && (this.overload > 0 || this.overtime(prices) > 0);
  }

  private join(from: Node, to: Node): void {
    const { vehicleType } = this;
    const isIdle = from === this.start && to === this.end;
    from.next = to;
    to.previous = from;
    const cost = isIdle ? 0 : vehicleType.cost(from.place, to.place);
    this.length += cost - from.legCost;
    from.legCost = cost;
    if (!vehicleType.timed) return;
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
    for (let d = 0; d < this.otherLoads.length; d++) this.otherLoads[d]! += sign * order.fromStart[d + 1]!;
  }

  private dropEmptyTrips(): void {
    for (let node = this.start.next; node !== this.end; node = node.next) {
      if (!node.order && !(node.previous.order && node.next.order)) this.take(node);
    }
  }
}
