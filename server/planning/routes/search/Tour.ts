import { END_OF_TIME, type Vehicle } from '../problem.ts';
import { BreakTimes } from './breaks.ts';
import { Loads } from './Loads.ts';
import { NOWHERE, NodeOn, type SearchOrderOn } from './SearchOrder.ts';
import type { VehicleTypeOn } from './VehicleType.ts';

export type Node = NodeOn<Tour>;
export type SearchOrder = SearchOrderOn<Tour>;
export type VehicleType = VehicleTypeOn<Tour>;

/** One vehicle's route, with what is needed to judge an insertion in constant time. */
export class Tour {
  /** The start, the stops and the end. After changing it, call `refresh`. */
  nodes: Node[];
  /** As they were before this iteration, and in the best plan. */
  saved: Node[] = [];
  best: Node[] = [];
  /** Each by position. `tripCosts` is of the trip that leaves it. The times take no account of breaks. */
  places = new Int32Array(0);
  tripCosts = new Int32Array(0);
  earliestDeparture = new Float64Array(0);
  latestArrival = new Float64Array(0);
  private tripSeconds = new Float64Array(0);
  readonly loads: Loads;
  readonly breakTimes: BreakTimes | null;
  cost = 0;
  driving = 0;
  distance = 0;
  feasible = true;
  /** No stop may be put before this position. */
  readonly firstFree: number;
  /** Whether locked stops break a rule, so that it takes no more. */
  closed = false;
  inUse = false;
  touched = false;
  changedSinceBest = false;
  /** The last search for a place that looked at it. */
  seenBy = 0;

  constructor(
    readonly vehicle: Vehicle,
    readonly vehicleType: VehicleType,
    locked: Node[],
  ) {
    const windows = [vehicle.shift ?? ([0, END_OF_TIME] as [number, number])];
    const terminus = (place = NOWHERE): Node => new NodeOn<Tour>({ place, windows });
    this.nodes = [terminus(vehicle.start), ...locked, terminus(vehicle.end)];
    this.firstFree = Math.min(vehicle.lockedFirst ?? 0, locked.length);
    this.loads = new Loads(vehicleType);
    this.breakTimes = vehicleType.breaks.length > 0 ? new BreakTimes(vehicleType) : null;
  }

  get stops(): number {
    return this.nodes.length - 2;
  }

  refresh(): void {
    const { nodes, vehicleType } = this;
    if (this.places.length < nodes.length) this.grow();
    this.refreshCosts();
    const onTime = !vehicleType.features.timed || this.refreshTimes();
    const rested = this.breakTimes?.refresh(nodes) ?? true;
    const fits = this.loads.refresh(nodes);
    if (vehicleType.limited) this.refreshDistance();
    const withinLimits =
      this.stops <= vehicleType.maxStops &&
      this.driving <= vehicleType.maxDriving &&
      this.distance <= vehicleType.maxDistance;
    this.feasible = this.stops === 0 || (onTime && rested && fits && withinLimits);
  }

  /** Adds an order where it is known to fit. This is most of the changes, so it redoes only what it must. */
  insert(order: SearchOrder, after: number, secondAfter: number): void {
    const { nodes, vehicleType } = this;
    if (this.stops === 0 || order.second || this.places.length === nodes.length) {
      if (order.second) nodes.splice(secondAfter + 1, 0, order.second);
      nodes.splice(after + 1, 0, order.first);
      this.refresh();
      return;
    }
    this.open(after + 1, order.first);
    const { places, tripCosts } = this;
    const replaced = tripCosts[after]!;
    tripCosts[after] = vehicleType.cost(places[after]!, places[after + 1]!);
    tripCosts[after + 1] = vehicleType.cost(places[after + 1]!, places[after + 2]!);
    this.cost += (tripCosts[after]! + tripCosts[after + 1]! - replaced) * vehicleType.rate;
    if (vehicleType.features.timed) this.retimeAround(after + 1);
    this.breakTimes?.refresh(nodes);
    this.loads.add(nodes, order);
    if (vehicleType.limited) this.refreshDistance();
  }

  /** Moves all from `position` on one place back, and puts `node` there. */
  private open(position: number, node: Node): void {
    const { nodes, places, tripCosts, tripSeconds, earliestDeparture, latestArrival } = this;
    const { timed } = this.vehicleType.features;
    for (let at = nodes.length; at > position; at--) {
      const moved = nodes[at - 1]!;
      nodes[at] = moved;
      moved.position = at;
      places[at] = places[at - 1]!;
      tripCosts[at] = tripCosts[at - 1]!;
      if (!timed) continue;
      tripSeconds[at] = tripSeconds[at - 1]!;
      earliestDeparture[at] = earliestDeparture[at - 1]!;
      latestArrival[at] = latestArrival[at - 1]!;
    }
    nodes[position] = node;
    node.tour = this;
    node.position = position;
    places[position] = node.place;
  }

  /** Outwards from a new stop, until the times are as they were. */
  private retimeAround(position: number): void {
    const { nodes, vehicleType, places, tripSeconds, earliestDeparture, latestArrival } = this;
    this.driving -= tripSeconds[position - 1]!;
    for (let at = position - 1; at <= position; at++) {
      tripSeconds[at] = vehicleType.seconds(places[at]!, places[at + 1]!);
      this.driving += tripSeconds[at]!;
    }
    for (let at = position; at < nodes.length - 1; at++) {
      const time =
        nodes[at]!.earliestStart(earliestDeparture[at - 1]! + tripSeconds[at - 1]!) + nodes[at]!.service;
      if (at > position && time === earliestDeparture[at]) break;
      earliestDeparture[at] = time;
    }
    for (let at = position; at > 0; at--) {
      const time = nodes[at]!.latestStart(latestArrival[at + 1]! - tripSeconds[at]!);
      if (at < position && time === latestArrival[at]) break;
      latestArrival[at] = time;
    }
  }

  private refreshCosts(): void {
    const { nodes, vehicleType, places, tripCosts } = this;
    let total = 0;
    let from = nodes[0]!.place;
    places[0] = from;
    for (let at = 1; at < nodes.length; at++) {
      const node = nodes[at]!;
      node.tour = this;
      node.position = at;
      const cost = vehicleType.cost(from, node.place);
      tripCosts[at - 1] = cost;
      total += cost;
      from = node.place;
      places[at] = from;
    }
    // A vehicle with no stops stays at home.
    if (this.stops === 0) tripCosts[0] = 0;
    this.cost = this.stops === 0 ? 0 : vehicleType.fixedCost + total * vehicleType.rate;
  }

  private refreshTimes(): boolean {
    const { nodes, vehicleType, places, earliestDeparture, latestArrival, tripSeconds } = this;
    const last = nodes.length - 1;
    let driving = 0;
    let time = nodes[0]!.opens;
    for (let at = 0; at < last; at++) {
      earliestDeparture[at] = time;
      const next = nodes[at + 1]!;
      const seconds = vehicleType.seconds(places[at]!, places[at + 1]!);
      tripSeconds[at] = seconds;
      driving += seconds;
      time = next.earliestStart(time + seconds) + next.service;
    }
    this.driving = this.stops === 0 ? 0 : driving;

    let latest = nodes[last]!.closes;
    latestArrival[last] = latest;
    for (let at = last - 1; at > 0; at--) {
      latest = nodes[at]!.latestStart(latest - tripSeconds[at]!);
      latestArrival[at] = latest;
    }
    return time < Infinity;
  }

  private refreshDistance(): void {
    const { vehicleType, places, stops } = this;
    let distance = 0;
    for (let at = 0; stops > 0 && at <= stops; at++)
      distance += vehicleType.metres(places[at]!, places[at + 1]!);
    this.distance = distance;
  }

  private grow(): void {
    const length = 2 * this.nodes.length;
    this.places = new Int32Array(length);
    this.tripCosts = new Int32Array(length);
    this.tripSeconds = new Float64Array(length);
    this.earliestDeparture = new Float64Array(length);
    this.latestArrival = new Float64Array(length);
  }
}
