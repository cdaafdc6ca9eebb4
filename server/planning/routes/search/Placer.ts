import type { Random } from '../../../../domain/collections/random.ts';
import type { Prices } from './Prices.ts';
import type { Solution } from './Solution.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';
import { keepsBreaks, keepsLimits, Trial } from './Trial.ts';
import { TUNING } from './tuning.ts';

/** The lowest and highest positions that a stop may follow, by its group's sequence. */
function lowestFor({ order, rank }: Node): number {
  for (let index = rank - 1; index >= 0; index--) {
    const earlier = order!.group!.sequence[index]!;
    if (earlier.tour) return earlier.position;
  }
  return 0;
}

function highestFor({ order, rank }: Node, tour: Tour): number {
  for (let index = rank + 1; rank >= 0 && index < order!.group!.sequence.length; index++) {
    const later = order!.group!.sequence[index]!;
    if (later.tour) return later.position - 1;
  }
  return tour.end.position;
}

/** What it costs for the tour to take the order at all; Infinity if it may not. */
function feeFor({ vehicleType, stops, closed }: Tour, order: SearchOrder): number {
  if (closed || order.allowed[vehicleType.index] === 0) return Infinity;
  if (stops + (order.second === null ? 1 : 2) > vehicleType.maxStops) return Infinity;
  const fee = stops === 0 ? vehicleType.fixedCost : 0;
  return order.saves === null ? fee : fee + order.mostSaved - order.savesOn(vehicleType.index);
}

/** Finds an order's cheapest place, by walking each likely tour with the time, and puts it there. */
export class Placer {
  /** What the place found adds to the price. So that it is never below 0, the order's greatest favour is added. */
  cost = 0.5;
  /** The chance of passing over a place, which keeps the search from repeating itself. */
  blink = 0;
  private isFound = false;
  private searches = 0;
  private readonly prices: Prices;
  /** A group passes over the tours whose `triedBy` is this. */
  attempt = 1;
  private readonly trial = new Trial();
  private readonly found = new Trial();
  /** Of the tour being walked: its fee, and the positions that the order's first stop may follow. */
  private fee = 0.5;
  private lowest = 0;
  private highest = 0;
  /** By position: the least detour to a pair's delivery from there on, were it alone. */
  private leastDetours = new Float64Array(0);

  constructor(
    private readonly solution: Solution,
    private readonly random: Random,
  ) {
    this.prices = solution.prices;
  }

  /** Whether it has a place that costs less than `allowance`. */
  find(order: SearchOrder, allowance: number): boolean {
    const { model, used } = this.solution;
    this.reset(allowance);
    this.considerLikely(order);
    if (order.saves)
      for (const index of order.saves.keys()) this.considerFavoured(model.firstOfType[index]!, order);
    if (!this.isFound && allowance === Infinity) for (const tour of used) this.consider(tour, order);
    for (const { spare, fixedCost } of model.vehicleTypes) {
      if (spare.length > 0 && fixedCost < this.cost) this.consider(spare[spare.length - 1]!, order);
    }
    return this.isFound;
  }

  findOn(tour: Tour, order: SearchOrder, allowance: number): boolean {
    this.reset(allowance);
    this.consider(tour, order);
    return this.isFound;
  }

  /** In the place that was just found. */
  insert(order: SearchOrder): void {
    const { after, secondAfter, ownTrip } = this.found;
    const tour = after.tour!;
    this.solution.touch(tour);
    if (order.second) tour.put(order.second, secondAfter);
    tour.put(order.first, after);
    if (ownTrip) tour.put(tour.vehicleType.newReload(), after.order ? after : order.first);
    tour.schedule.stale = true;
    this.solution.notePlaced(order, tour);
  }

  private reset(allowance: number): void {
    this.searches++;
    this.isFound = false;
    this.cost = allowance;
  }

  private considerLikely(order: SearchOrder): void {
    const { touched, used } = this.solution;
    for (const tour of touched) this.consider(tour, order);
    if (used.length <= TUNING.fewTours) {
      for (const tour of used) this.consider(tour, order);
      return;
    }
    this.considerNear(order, order.first);
    if (order.second) this.considerNear(order, order.second);
  }

  private consider(tour: Tour, order: SearchOrder): void {
    if (tour.seenBy === this.searches || (order.group && tour.triedBy === this.attempt)) return;
    tour.seenBy = this.searches;
    this.fee = feeFor(tour, order);
    if (this.fee >= this.cost) return;
    const schedule = tour.schedule;
    schedule.refresh();
    this.lowest = Math.max(
      tour.firstFree > 0 && tour.stops > 0 ? firstFreeOn(tour) : 0,
      lowestFor(order.first),
    );
    this.highest = highestFor(order.first, tour);
    if (order.second) {
      this.considerPair(tour, order, order.second);
      return;
    }
    for (let trip = 0; trip < schedule.trips; trip++) {
      const head = schedule.heads[trip]!;
      if (schedule.loads.mayLoad(order, head)) this.considerTrip(tour, order, head);
    }
    if (schedule.trips > tour.vehicleType.maxReloads || tour.stops === 0 || order.given.pickup) return;
    this.considerOwnTrip(tour, order, tour.start);
    for (let trip = 1; trip < schedule.trips; trip++)
      this.considerOwnTrip(tour, order, schedule.heads[trip]!.previous);
    this.considerOwnTrip(tour, order, tour.end.previous);
  }

  private considerFavoured(tour: Tour, order: SearchOrder): void {
    // One with no stops is a spare, unless another thread has it.
    if (tour.stops > 0) this.consider(tour, order);
  }

  private considerNear(order: SearchOrder, { neighbours }: Node): void {
    const count = Math.min(neighbours.length, TUNING.nearTours);
    for (let index = 0; index < count; index++) {
      const { tour } = neighbours[index]!;
      if (tour && tour.seenBy !== this.searches) this.consider(tour, order);
    }
  }

  /** In the units of the tour's cost matrix. */
  private detourToBeat(tour: Tour): number {
    return (this.cost - this.fee) / tour.vehicleType.rate;
  }

  private considerTrip(tour: Tour, order: SearchOrder, head: Node): void {
    const { costs, size } = tour.vehicleType;
    const node = order.first;
    const { place, closes } = node;
    const soonest = node.opens + node.service;
    let toBeat = this.detourToBeat(tour);
    let time = Math.max(head.leaves, order.ready);
    for (let from = head; time <= closes; from = from.next) {
      const to = from.next;
      if (to.latest + to.setup >= soonest) {
        // Written out, as most of the search's time goes here.
        const there = from.place < 0 ? 0 : costs[from.place * size + place]!;
        const detour = there + (to.place < 0 ? 0 : costs[place * size + to.place]!) - from.legCost;
        if (detour < toBeat) toBeat = this.offerStop(tour, order, head, from, time, detour);
      }
      if (to.order === null) return;
      // Goods that are ready late hold up the stops before them too.
      if (time === from.leaves) time = to.leaves;
      else if (time + from.legTime > to.closes) return;
      else time = to.leavesAfter(time + from.legTime, from.place);
    }
  }

  /** With `from` left at `time`. Gives the detour that is then to be beaten. */
  private offerStop(tour: Tour, order: SearchOrder, head: Node, from: Node, time: number, detour: number): number {
    if (this.mayFollow(from) && this.reaches(tour, from.place, time, order.first, from.next) && tour.schedule.loads.takesStop(order, from)) {
      this.trial.set(head, from, from, false);
      this.offer(tour, order, detour);
    }
    return this.detourToBeat(tour);
  }

  /** A trip with this order alone: first of all if `after` is the start, or else after the trip that it ends. */
  private considerOwnTrip(tour: Tour, order: SearchOrder, after: Node): void {
    const { vehicleType, start } = tour;
    const node = order.first;
    const to = after.next;
    const home = start.place;
    const detour =
      vehicleType.cost(home, node.place) +
      (after.order
        ? vehicleType.cost(after.place, home) + vehicleType.cost(node.place, to.place) - after.legCost
        : vehicleType.cost(node.place, home));
    if (detour >= this.detourToBeat(tour) || !this.mayFollow(after)) return;

    const { reloadService = 0 } = vehicleType.vehicle;
    const free = after.order
      ? after.leaves + vehicleType.seconds(after.place, home) + reloadService
      : start.opens;
    const leaves = Math.max(free, order.ready);
    if (after.order) {
      if (!this.reaches(tour, home, leaves, node, to)) return;
    } else {
      const arrival = leaves + vehicleType.seconds(home, node.place);
      if (arrival > node.closes) return;
      const back = node.leavesAfter(arrival, home) + vehicleType.seconds(node.place, home);
      this.trial.startsAt = node.earliestStart(arrival);
      this.trial.rejoinsAt = Math.max(back + reloadService, start.leaves) + start.legTime;
      if (this.trial.rejoinsAt > to.latest) return;
    }
    if (!tour.schedule.loads.takesTrip(order, after)) return;
    this.trial.set(after, after, after, true);
    this.offer(tour, order, detour);
  }

  private considerPair(tour: Tour, order: SearchOrder, delivery: Node): void {
    const { vehicleType, end } = tour;
    const pickup = order.first;
    const soonest = pickup.opens + pickup.service;
    let isBounded = false;
    for (let after = tour.start; after !== end && after.leaves <= pickup.closes; after = after.next) {
      const to = after.next;
      if (to.latest + to.setup < soonest) continue;
      const toPickup = vehicleType.cost(after.place, pickup.place) - after.legCost;
      const detour = toPickup + vehicleType.cost(pickup.place, to.place);
      if ((detour >= this.detourToBeat(tour) && tour.stops > 0) || !this.mayFollow(after)) continue;
      const arrival = after.leaves + vehicleType.seconds(after.place, pickup.place);
      if (arrival > pickup.closes || !tour.schedule.loads.carries(order, after)) continue;
      const leaves = pickup.leavesAfter(arrival, after.place);

      const together =
        toPickup +
        vehicleType.cost(pickup.place, delivery.place) +
        vehicleType.cost(delivery.place, to.place);
      if (together < this.detourToBeat(tour) && this.reaches(tour, pickup.place, leaves, delivery, to))
        this.offerPair(tour, order, after, after, together);

      const onward = leaves + vehicleType.seconds(pickup.place, to.place);
      if (to === end || onward > to.latestFrom(pickup.place)) continue;
      if (!isBounded) this.boundDetours(tour, delivery, to);
      isBounded = true;
      this.carryOn(tour, order, after, to.leavesAfter(onward, pickup.place), detour);
    }
  }

  /** With the pickup after `after`, and the next stop left at `leaves`, tries the delivery after each stop. */
  private carryOn(tour: Tour, order: SearchOrder, after: Node, leaves: number, pickupDetour: number): void {
    const { vehicleType, end } = tour;
    const delivery = order.second!;
    let toBeat = this.detourToBeat(tour) - pickupDetour;
    let time = leaves;
    for (let from = after.next; this.leastDetours[from.position]! < toBeat; from = from.next) {
      if (time > delivery.closes || !tour.schedule.loads.carries(order, from)) return;
      const to = from.next;
      const detour =
        vehicleType.cost(from.place, delivery.place) +
        vehicleType.cost(delivery.place, to.place) -
        from.legCost;
      if (detour < toBeat && this.reaches(tour, from.place, time, delivery, to)) {
        this.offerPair(tour, order, after, from, pickupDetour + detour);
        toBeat = this.detourToBeat(tour) - pickupDetour;
      }
      if (to === end || time + from.legTime > to.latest) return;
      time = to.leavesAfter(time + from.legTime, from.place);
    }
  }

  private boundDetours(tour: Tour, delivery: Node, first: Node): void {
    const { vehicleType, end } = tour;
    if (this.leastDetours.length < end.position) this.leastDetours = new Float64Array(2 * end.position);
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
        if (detour < least && this.reaches(tour, from.place, from.leaves - from.setup, delivery, to))
          least = detour;
      }
      this.leastDetours[from.position] = least;
    }
  }

  private mayFollow({ position }: Node): boolean {
    return position >= this.lowest && position <= this.highest;
  }

  /** Whether a vehicle that leaves a place at `time` can serve `node` and be at `next` soon enough. */
  private reaches({ vehicleType }: Tour, place: number, time: number, node: Node, next: Node): boolean {
    const arrival = time + vehicleType.seconds(place, node.place);
    if (arrival > node.closes) return false;
    const start = node.earliestStart(arrival);
    const rejoinsAt = start + node.stay(place) + vehicleType.seconds(node.place, next.place);
    this.trial.startsAt = start;
    this.trial.rejoinsAt = rejoinsAt;
    return rejoinsAt <= next.latestFrom(node.place);
  }

  private offerPair(tour: Tour, order: SearchOrder, after: Node, secondAfter: Node, detour: number): void {
    const { position } = secondAfter;
    if (position < lowestFor(order.second!) || position > highestFor(order.second!, tour)) return;
    const { first } = order;
    if (after === tour.start)
      this.trial.startsAt = first.earliestStart(
        after.leaves + tour.vehicleType.seconds(after.place, first.place),
      );
    this.trial.set(after, after, secondAfter, false);
    this.offer(tour, order, detour);
  }

  /** Takes the place on trial if it is cheaper and passes the slower tests. */
  private offer(tour: Tour, order: SearchOrder, detour: number): void {
    const { trial, prices } = this;
    let cost = this.fee + detour * tour.vehicleType.rate;
    if (prices.second > 0) {
      const work = tour.schedule.work();
      cost += prices.ofWork(work + trial.extraWork(tour, order)) - prices.ofWork(work);
      if (cost >= this.cost) return;
    }
    if (!keepsLimits(trial, tour, order) || !keepsBreaks(trial, tour, order) || this.random() < this.blink)
      return;
    this.found.set(trial.head, trial.after, trial.secondAfter, trial.ownTrip);
    this.isFound = true;
    this.cost = cost;
  }
}

/** The position of the last stop that is locked first. Reloads may lie before it. */
function firstFreeOn(tour: Tour): number {
  let node = tour.start;
  for (let passed = 0; passed < tour.firstFree; passed += node.order ? 1 : 0) node = node.next;
  return node.position;
}
