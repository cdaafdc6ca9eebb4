import { highestFor, lowestFor, type Offers } from './Offers.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';

/** Offers the places on a tour for a pickup and its delivery. */
export function offerPair(offers: Offers, tour: Tour, order: SearchOrder, delivery: Node): void {
  const { vehicleType, end } = tour;
  const pickup = order.first;
  const soonest = pickup.opens + pickup.service;
  let isBounded = false;
  for (let after = tour.start; after !== end && after.leaves <= pickup.closes; after = after.next) {
    const to = after.next;
    if (to.latest + to.setup < soonest) continue;
    const toPickup = vehicleType.cost(after.place, pickup.place) - after.legCost;
    const detour = toPickup + vehicleType.cost(pickup.place, to.place);
    if ((detour >= offers.detourToBeat(tour) && tour.stops > 0) || !offers.mayFollow(after)) continue;
    const arrival = after.leaves + vehicleType.seconds(after.place, pickup.place);
    if (arrival > pickup.closes || !tour.schedule.loads.carries(order, after)) continue;
    const leaves = pickup.leavesAfter(arrival, after.place);

    const together =
      toPickup + vehicleType.cost(pickup.place, delivery.place) + vehicleType.cost(delivery.place, to.place);
    if (together < offers.detourToBeat(tour) && offers.reaches(tour, pickup.place, leaves, delivery, to))
      offerBoth(offers, tour, order, after, after, together);

    const onward = leaves + vehicleType.seconds(pickup.place, to.place);
    if (to === end || onward > to.latestFrom(pickup.place)) continue;
    if (!isBounded) boundDetours(offers, tour, delivery, to);
    isBounded = true;
    carryOn(offers, tour, order, after, to.leavesAfter(onward, pickup.place), detour);
  }
}

/** With the pickup after `after`, and the next stop left at `leaves`, tries the delivery after each stop. */
function carryOn(
  offers: Offers,
  tour: Tour,
  order: SearchOrder,
  after: Node,
  leaves: number,
  pickupDetour: number,
): void {
  const { vehicleType, end } = tour;
  const delivery = order.second!;
  let toBeat = offers.detourToBeat(tour) - pickupDetour;
  let time = leaves;
  for (let from = after.next; offers.leastDetours[from.position]! < toBeat; from = from.next) {
    if (time > delivery.closes || !tour.schedule.loads.carries(order, from)) return;
    const to = from.next;
    const detour =
      vehicleType.cost(from.place, delivery.place) +
      vehicleType.cost(delivery.place, to.place) -
      from.legCost;
    if (detour < toBeat && offers.reaches(tour, from.place, time, delivery, to)) {
      offerBoth(offers, tour, order, after, from, pickupDetour + detour);
      toBeat = offers.detourToBeat(tour) - pickupDetour;
    }
    if (to === end || time + from.legTime > to.latest) return;
    time = to.leavesAfter(time + from.legTime, from.place);
  }
}

function boundDetours(offers: Offers, tour: Tour, delivery: Node, first: Node): void {
  const { vehicleType, end } = tour;
  if (offers.leastDetours.length < end.position) offers.leastDetours = new Float64Array(2 * end.position);
  let least = Infinity;
  for (let to = end; to !== first; to = to.previous) {
    const from = to.previous;
    if (
      from.leaves - from.setup <= delivery.closes &&
      to.latest + to.setup >= delivery.opens + delivery.service
    ) {
      const detour =
        vehicleType.cost(from.place, delivery.place) +
        vehicleType.cost(delivery.place, to.place) -
        from.legCost;
      if (detour < least && offers.reaches(tour, from.place, from.leaves - from.setup, delivery, to))
        least = detour;
    }
    offers.leastDetours[from.position] = least;
  }
}

function offerBoth(
  offers: Offers,
  tour: Tour,
  order: SearchOrder,
  after: Node,
  secondAfter: Node,
  detour: number,
): void {
  const { position } = secondAfter;
  if (position < lowestFor(order.second!) || position > highestFor(order.second!, tour)) return;
  const { first } = order;
  if (after === tour.start)
    offers.trial.startsAt = first.earliestStart(
      after.leaves + tour.vehicleType.seconds(after.place, first.place),
    );
  offers.trial.set(after, after, secondAfter, false);
  offers.offer(tour, order, detour);
}
