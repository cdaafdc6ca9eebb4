import type { Offers } from './Offers.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';

/** Offers the places on a tour for an order with one stop: along each trip, and on a trip of its own. */
export function offerStop(offers: Offers, tour: Tour, order: SearchOrder): void {
  const { trips, heads, loads } = tour.schedule;
  for (let trip = 0; trip < trips; trip++) {
    if (loads.mayLoad(order, heads[trip]!)) considerTrip(offers, tour, order, heads[trip]!);
  }
  if (trips > tour.vehicleType.maxReloads || tour.stops === 0 || order.first.kind === 'pickup') return;
  considerOwnTrip(offers, tour, order, tour.start);
  for (let trip = 1; trip < trips; trip++) considerOwnTrip(offers, tour, order, heads[trip]!.previous);
  considerOwnTrip(offers, tour, order, tour.end.previous);
}

function considerTrip(offers: Offers, tour: Tour, order: SearchOrder, head: Node): void {
  const { costs, size } = tour.vehicleType;
  const node = order.first;
  const { place, closes } = node;
  const soonest = node.opens + node.service;
  let toBeat = offers.detourToBeat(tour);
  let time = Math.max(head.leaves, order.ready);
  for (let from = head; time <= closes; from = from.next) {
    const to = from.next;
    if (to.latest + to.setup >= soonest) {
      // Written out, as most of the search's time goes here.
      const there = from.place < 0 ? 0 : costs[from.place * size + place]!;
      const detour = there + (to.place < 0 ? 0 : costs[place * size + to.place]!) - from.legCost;
      if (detour < toBeat) toBeat = considerLeg(offers, tour, order, head, from, time, detour);
    }
    if (to.order === null) return;
    // Goods that are ready late hold up the stops before them too.
    if (time === from.leaves) time = to.leaves;
    else if (time + from.legTime > to.closes) return;
    else time = to.leavesAfter(time + from.legTime, from.place);
  }
}

/** With `from` left at `time`. Gives the detour that is then to be beaten. */
function considerLeg(
  offers: Offers,
  tour: Tour,
  order: SearchOrder,
  head: Node,
  from: Node,
  time: number,
  detour: number,
): number {
  if (
    offers.mayFollow(from) &&
    offers.reaches(tour, from.place, time, order.first, from.next) &&
    tour.schedule.loads.takesStop(order, from)
  ) {
    offers.trial.set(head, from, from, false);
    offers.offer(tour, order, detour);
  }
  return offers.detourToBeat(tour);
}

/** A trip with this order alone: first of all if `after` is the start, or else after the trip that it ends. */
function considerOwnTrip(offers: Offers, tour: Tour, order: SearchOrder, after: Node): void {
  const { vehicleType, start } = tour;
  const node = order.first;
  const to = after.next;
  const home = start.place;
  const detour =
    vehicleType.cost(home, node.place) +
    (after.order
      ? vehicleType.cost(after.place, home) + vehicleType.cost(node.place, to.place) - after.legCost
      : vehicleType.cost(node.place, home));
  if (detour >= offers.detourToBeat(tour) || !offers.mayFollow(after)) return;

  const { reloadService = 0 } = vehicleType.vehicle;
  const free = after.order
    ? after.leaves + vehicleType.seconds(after.place, home) + reloadService
    : start.opens;
  const leaves = Math.max(free, order.ready);
  if (after.order) {
    if (!offers.reaches(tour, home, leaves, node, to)) return;
  } else {
    const arrival = leaves + vehicleType.seconds(home, node.place);
    if (arrival > node.closes) return;
    const back = node.leavesAfter(arrival, home) + vehicleType.seconds(node.place, home);
    offers.trial.startsAt = node.earliestStart(arrival);
    offers.trial.rejoinsAt = Math.max(back + reloadService, start.leaves) + start.legTime;
    if (offers.trial.rejoinsAt > to.latest) return;
  }
  if (!tour.schedule.loads.takesTrip(order, after)) return;
  offers.trial.set(after, after, after, true);
  offers.offer(tour, order, detour);
}
