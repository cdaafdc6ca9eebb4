import type { NodeOn } from './Node.ts';
import type { Slot } from './Slot.ts';
import type { VehicleTypeOn } from './VehicleType.ts';

type VehicleType = VehicleTypeOn<unknown>;
type Node = NodeOn<unknown>;

const NONE = new Float64Array(0);

const endOf = (pause: Slot, from: number): number =>
  from > pause.closes ? Infinity : pause.earliestStart(from) + pause.service;

/**
 * With breaks, a stop has one time for each number of breaks taken before it. A row holds those times.
 * A route's rows are worked out from either end, and only as far as they are asked for.
 */
export class BreakTimes {
  /** The earliest and the latest departures, by position. */
  private earliest = NONE;
  private latest = NONE;
  /** How far each has got. */
  private reached: Node;
  private reachedBack: Node;
  /** The earliest departures from `trialAt`, on a route that is being tried. */
  private readonly trial: Float64Array;
  private trialAt: Node;
  private readonly width: number = 0;
  private readonly breaks: Slot[];

  constructor(
    private readonly vehicleType: VehicleType,
    private readonly start: Node,
    private readonly end: Node,
  ) {
    this.breaks = vehicleType.breaks;
    this.width = this.breaks.length + 1;
    this.trial = new Float64Array(this.width);
    this.reached = this.trialAt = start;
    this.reachedBack = end;
  }

  /** Call when the route has changed, once its positions and break-free times are up to date. */
  reset(): void {
    const { start, end, width } = this;
    if (this.earliest.length < (end.position + 1) * width) {
      this.earliest = new Float64Array(2 * (end.position + 1) * width);
      this.latest = new Float64Array(this.earliest.length);
    }
    this.setOut(start.leaves, this.earliest);
    for (let taken = 0; taken < width; taken++)
      this.latest[end.position * width + taken] = this.vehicleType.endsBy[taken]!;
    this.reached = start;
    this.reachedBack = end;
  }

  /** When the route ends; Infinity if the breaks cannot be taken. */
  endsAt(): number {
    const row = this.rowOf(this.end);
    for (let taken = 0; taken < this.width; taken++) {
      if (this.earliest[row + taken]! <= this.vehicleType.endsBy[taken]!) return this.earliest[row + taken]!;
    }
    return Infinity;
  }

  /** Begins a trial that is as the route up to `node`. */
  tryFrom(node: Node): void {
    const row = this.rowOf(node);
    for (let taken = 0; taken < this.width; taken++) this.trial[taken] = this.earliest[row + taken]!;
    this.trialAt = node;
  }

  /** Begins a trial in which the trip from `head` has its goods at `ready`. */
  tryTrip(head: Node, ready: number): void {
    this.tryFrom(head);
    if (head === this.start) this.setOut(Math.max(ready, head.opens), this.trial);
    else
      for (let taken = 0; taken < this.width; taken++)
        this.trial[taken] = Math.max(ready, this.trial[taken]!);
  }

  visit(node: Node): void {
    const { place } = this.trialAt;
    this.stepForward(place, node, this.vehicleType.seconds(place, node.place), this.trial, 0, 0);
    this.trialAt = node;
  }

  /** Visits the route's own stops after `from`, up to `last`. */
  follow(from: Node, last: Node): void {
    for (let node = from; node !== last; node = node.next) this.visit(node.next);
  }

  /** Whether the trial can go on to `node` and the rest of the route. */
  rejoins(node: Node): boolean {
    this.visit(node);
    while (this.reachedBack.position > node.position) this.stepBack(this.reachedBack);
    for (let taken = 0; taken < this.width; taken++) {
      if (this.trial[taken]! <= this.latest[node.position * this.width + taken]!) return true;
    }
    return false;
  }

  private rowOf({ position }: Node): number {
    const { width } = this;
    for (let node = this.reached; node.position < position; node = this.reached = node.next) {
      const row = node.position * width;
      this.stepForward(node.place, node.next, node.legTime, this.earliest, row, row + width);
    }
    return position * width;
  }

  /** The breaks that close before the goods are ready are taken before leaving, or not at all. */
  private setOut(ready: number, times: Float64Array): void {
    const { breaks } = this;
    let passed = breaks.length;
    while (passed > 0 && breaks[passed - 1]!.closes >= ready) passed--;
    let time = this.start.opens;
    for (let index = 0; index < passed; index++) {
      if (!this.vehicleType.vehicle.breaks![index]!.unlessDone) time = endOf(breaks[index]!, time);
    }
    for (let taken = 0; taken < this.width; taken++)
      times[taken] = taken === passed ? Math.max(time, ready) : Infinity;
  }

  /** From the earliest departures from a place, the earliest from `to`. The two rows may be the same. */
  private stepForward(
    from: number,
    to: Node,
    trip: number,
    times: Float64Array,
    row: number,
    intoRow: number,
  ): void {
    const { breaks } = this;
    for (let taken = breaks.length; taken >= 0; taken--) {
      let arrival = times[row + taken]! + trip;
      for (let before = 0; before < taken; before++) {
        let now = times[row + before]!;
        let busyUntil = now + trip;
        // The wait for a break's window is spent driving.
        for (let next = before; next < taken; next++) {
          now = endOf(breaks[next]!, now);
          busyUntil += breaks[next]!.service;
        }
        if (busyUntil > now) now = busyUntil;
        if (now < arrival) arrival = now;
      }
      times[intoRow + taken] = arrival > to.closes ? Infinity : to.leavesAfter(arrival, from);
    }
  }

  /** From the latest departures from `to`, the latest from the node before it. */
  private stepBack(to: Node): void {
    const { breaks, width, latest } = this;
    const from = to.previous;
    const row = from.position * width;
    const stay = to.stay(from.place);
    for (let after = 0; after < width; after++) {
      let now = to.latestStart(latest[row + width + after]! - stay);
      let busyFrom = now - from.legTime;
      latest[row + after] = busyFrom;
      for (let taken = after - 1; taken >= 0; taken--) {
        const pause = breaks[taken]!;
        now = pause.latestStart(now - pause.service);
        busyFrom -= pause.service;
        const departure = Math.min(now, busyFrom);
        if (departure > latest[row + taken]!) latest[row + taken] = departure;
      }
    }
    this.reachedBack = from;
  }
}
