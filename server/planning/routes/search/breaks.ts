import type { NodeOn } from './SearchOrder.ts';
import type { VehicleTypeOn } from './VehicleType.ts';

type VehicleType = VehicleTypeOn<unknown>;
type Node = NodeOn<unknown>;

// With breaks, a stop has one time for each number of breaks taken before it. A row holds those times.

/** From the earliest departures from `from`, the earliest from `to`. The two rows may be the same. */
function stepForward(
  vehicleType: VehicleType,
  from: Node,
  to: Node,
  times: Float64Array,
  row: number,
  into: Float64Array,
  intoRow: number,
): void {
  const trip = vehicleType.seconds(from.place, to.place);
  for (let taken = vehicleType.breaks.length; taken >= 0; taken--) {
    let arrival = Infinity;
    for (let before = 0; before <= taken; before++) {
      let now = times[row + before]!;
      let busyUntil = now + trip;
      // The wait for a break's window is spent driving.
      for (let next = before; next < taken; next++) {
        const pause = vehicleType.breaks[next]!;
        now = pause.earliestStart(now) + pause.service;
        busyUntil += pause.service;
      }
      arrival = Math.min(arrival, Math.max(now, busyUntil));
    }
    into[intoRow + taken] = to.earliestStart(arrival) + to.service;
  }
}

/** From the latest arrivals at `to`, in the next row, the latest at `from`. */
function stepBack(vehicleType: VehicleType, from: Node, to: Node, times: Float64Array, row: number): void {
  const trip = vehicleType.seconds(from.place, to.place);
  const width = vehicleType.breaks.length + 1;
  for (let taken = 0; taken < width; taken++) {
    let departure = -Infinity;
    for (let after = taken; after < width; after++) {
      let now = times[row + width + after]!;
      let busyFrom = now - trip;
      for (let last = after - 1; last >= taken; last--) {
        const pause = vehicleType.breaks[last]!;
        now = pause.latestStart(now);
        busyFrom -= pause.service;
      }
      departure = Math.max(departure, Math.min(now, busyFrom));
    }
    times[row + taken] = from.latestStart(departure);
  }
}

/** A route's earliest departures and latest arrivals, by position and number of breaks taken. */
export class BreakTimes {
  private earliest = new Float64Array(0);
  private latest = new Float64Array(0);
  private readonly trial: Float64Array;
  private readonly width: number;

  constructor(private readonly vehicleType: VehicleType) {
    this.width = vehicleType.breaks.length + 1;
    this.trial = new Float64Array(this.width);
  }

  /** Whether every break can be taken. */
  refresh(nodes: Node[]): boolean {
    const { vehicleType, width } = this;
    const last = nodes.length - 1;
    if (this.earliest.length < nodes.length * width) {
      this.earliest = new Float64Array(2 * nodes.length * width);
      this.latest = new Float64Array(2 * nodes.length * width);
    }
    const { earliest, latest } = this;
    earliest.fill(Infinity, 0, width)[0] = nodes[0]!.opens;
    latest.fill(-Infinity, last * width, last * width + width)[last * width + width - 1] =
      nodes[last]!.closes;
    for (let at = 0; at < last; at++) {
      stepForward(vehicleType, nodes[at]!, nodes[at + 1]!, earliest, at * width, earliest, (at + 1) * width);
    }
    for (let at = last - 1; at > 0; at--)
      stepBack(vehicleType, nodes[at]!, nodes[at + 1]!, latest, at * width);
    return earliest[last * width + width - 1]! < Infinity;
  }

  /** Whether they still can with `first` after one position and `second`, if any, after another. */
  allow(nodes: Node[], first: Node, after: number, second: Node | null, secondAfter: number): boolean {
    const { vehicleType, width, trial } = this;
    stepForward(vehicleType, nodes[after]!, first, this.earliest, after * width, trial, 0);
    let previous = first;
    for (let at = after + 1; at <= secondAfter; at++) previous = this.advance(previous, nodes[at]!);
    if (second) previous = this.advance(previous, second);
    const next = this.advance(previous, nodes[secondAfter + 1]!);
    for (let taken = 0; taken < width; taken++) {
      if (trial[taken]! - next.service <= this.latest[(secondAfter + 1) * width + taken]!) return true;
    }
    return false;
  }

  private advance(from: Node, to: Node): Node {
    stepForward(this.vehicleType, from, to, this.trial, 0, this.trial, 0);
    return to;
  }
}
