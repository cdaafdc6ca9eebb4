import { NOWHERE, NodeOn } from './Node.ts';
import type { Node, SearchOrder, Tour, VehicleType } from './Tour.ts';

const NO_NODE: Node = new NodeOn(NOWHERE, 0, [[0, 0]]);

/** A place for an order that has passed the quick tests. */
export class Trial {
  /** The start or reload of its trip, and the nodes that its first and second stops follow. */
  head = NO_NODE;
  after = NO_NODE;
  secondAfter = NO_NODE;
  /** Whether it comes with a reload: before it, or after it if it follows the start. */
  ownTrip = false;
  /** Without breaks: when its first stop would start, and when the vehicle would reach the next stop after it. */
  startsAt = 0;
  rejoinsAt = 0;

  set(head: Node, after: Node, secondAfter: Node, ownTrip: boolean): void {
    this.head = head;
    this.after = after;
    this.secondAfter = secondAfter;
    this.ownTrip = ownTrip;
  }

  /** About how much longer the day would be. Waiting further on takes up a delay. */
  extraWork({ start, end, schedule, vehicleType }: Tour, order: SearchOrder): number {
    const { secondAfter } = this;
    const { departure } = schedule;
    const endsAt = this.rejoinsAt + end.busy - secondAfter.busy - secondAfter.legTime;
    let setsOutAt = this.head === start ? Math.max(departure, order.ready) : departure;
    if (this.after === start) setsOutAt = this.startsAt - vehicleType.seconds(start.place, order.first.place);
    return Math.max(0, Math.max(0, endsAt - end.leaves) - (setsOutAt - departure));
  }
}

const lengthOf = (vehicleType: VehicleType, inMetres: boolean, from: number, to: number): number =>
  inMetres ? vehicleType.metres(from, to) : vehicleType.seconds(from, to);

/** What going by one place, or by two, adds to the trip that leaves `from`. */
function detour(
  vehicleType: VehicleType,
  inMetres: boolean,
  from: Node,
  first: number,
  second?: number,
): number {
  return (
    lengthOf(vehicleType, inMetres, from.place, first) +
    (second === undefined ? 0 : lengthOf(vehicleType, inMetres, first, second)) +
    lengthOf(vehicleType, inMetres, second ?? first, from.next.place) -
    (inMetres ? from.legMetres : from.legTime)
  );
}

function added(
  { after, secondAfter, ownTrip }: Trial,
  { vehicleType, start }: Tour,
  { first, second }: SearchOrder,
  inMetres: boolean,
): number {
  if (ownTrip && after === start) return detour(vehicleType, inMetres, after, first.place, start.place);
  if (ownTrip) return detour(vehicleType, inMetres, after, start.place, first.place);
  if (after === secondAfter) return detour(vehicleType, inMetres, after, first.place, second?.place);
  return (
    detour(vehicleType, inMetres, after, first.place) +
    detour(vehicleType, inMetres, secondAfter, second!.place)
  );
}

export function keepsLimits(trial: Trial, tour: Tour, order: SearchOrder): boolean {
  const { limited, maxDistance, maxDriving } = tour.vehicleType;
  if (!limited) return true;
  return (
    tour.distance + added(trial, tour, order, true) <= maxDistance &&
    tour.driving + added(trial, tour, order, false) <= maxDriving
  );
}

export function keepsBreaks(
  { head, after, secondAfter, ownTrip }: Trial,
  tour: Tour,
  order: SearchOrder,
): boolean {
  const { breakTimes } = tour.schedule;
  if (!breakTimes) return true;
  if (ownTrip) {
    const reload = tour.vehicleType.newReload();
    const isFirst = after === tour.start;
    reload.opens = (isFirst ? after.leaves : order.ready) - reload.service;
    if (isFirst) breakTimes.tryTrip(after, order.ready);
    else breakTimes.tryFrom(after);
    breakTimes.visit(isFirst ? order.first : reload);
    breakTimes.visit(isFirst ? reload : order.first);
    return breakTimes.rejoins(after.next);
  }
  if (order.ready > head.leaves) {
    breakTimes.tryTrip(head, order.ready);
    breakTimes.follow(head, after);
  } else breakTimes.tryFrom(after);
  breakTimes.visit(order.first);
  breakTimes.follow(after, secondAfter);
  if (order.second) breakTimes.visit(order.second);
  return breakTimes.rejoins(secondAfter.next);
}
