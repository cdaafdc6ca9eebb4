import { BreakTimes } from './breaks.ts';
import { Loads } from './Loads.ts';
import type { NodeOn } from './Node.ts';
import type { VehicleTypeOn } from './VehicleType.ts';

/** The times, trips and loads of a route that is not plain. They are worked out afresh when they are next needed. */
export class ScheduleOn<Route> {
  stale = true;
  readonly loads: Loads;
  readonly breakTimes: BreakTimes | null;
  /** The start and the reloads. Only as many as there are trips count. */
  readonly heads: NodeOn<Route>[];
  trips = 1;
  /** When it sets out, so as not to wait at the first stop. */
  departure = 0;
  /** Whether it is on time and its load fits, breaks aside. */
  private fits = true;

  constructor(
    private readonly vehicleType: VehicleTypeOn<Route>,
    private readonly start: NodeOn<Route>,
    private readonly end: NodeOn<Route>,
  ) {
    this.loads = new Loads(vehicleType);
    this.breakTimes = vehicleType.breaks.length > 0 ? new BreakTimes(vehicleType, start, end) : null;
    this.heads = [start];
  }

  refresh(): void {
    if (!this.stale) return;
    this.stale = false;
    this.timeBackwards();
    const isOnTime = this.timeForwards();
    this.fits = this.loads.refresh(this.start, this.end) && isOnTime;
    this.breakTimes?.reset();
  }

  isSound(): boolean {
    this.refresh();
    return (
      this.fits &&
      this.trips <= this.vehicleType.maxReloads + 1 &&
      (this.breakTimes?.endsAt() ?? 0) < Infinity
    );
  }

  /** The seconds from setting out to ending, with the vehicle's other work. */
  work(): number {
    const { start, end, vehicleType } = this;
    const { extraWork = 0 } = vehicleType.vehicle;
    this.refresh();
    if (start.next === end) return extraWork;
    const endsAt = this.breakTimes?.endsAt() ?? Infinity;
    if (endsAt === Infinity) return end.leaves - this.departure + extraWork;
    // A break that cannot wait for the first stop brings the driver out early.
    const pause = vehicleType.breaks[0]!;
    const isEarly = pause.closes >= start.leaves && pause.closes < this.departure + start.legTime;
    return endsAt - (isEarly ? Math.max(start.leaves, pause.opens) : this.departure) + extraWork;
  }

  /** Also holds each trip back until its goods are ready. */
  private timeBackwards(): void {
    const { start, end } = this;
    let ready = start.opens;
    let latest = end.closes;
    end.latest = latest;
    for (let node = end.previous; node !== start; node = node.previous) {
      if (!node.order) {
        node.opens = ready - node.service;
        ready = start.opens;
      } else if (node.order.ready > ready) ready = node.order.ready;
      latest = node.latestStart(latest - node.legTime - node.stay(node.previous.place));
      node.latest = latest;
    }
    start.leaves = ready;
  }

  private timeForwards(): boolean {
    const { start, end, heads } = this;
    let isOnTime = true;
    let trips = 1;
    let busy = 0;
    let position = 0;
    let time = start.leaves;
    for (let from = start; from !== end; from = from.next) {
      const node = from.next;
      const stay = node.stay(from.place);
      time += from.legTime;
      if (time > node.closes) {
        isOnTime = false;
        time = node.closes;
      }
      time = node.earliestStart(time) + stay;
      busy += from.legTime + stay;
      node.leaves = time;
      node.busy = busy;
      node.position = ++position;
      if (!node.order && node !== end) heads[trips++] = node;
    }
    this.trips = trips;
    this.departure = start.next.leaves - start.next.busy;
    return isOnTime;
  }
}
