import type { Random } from '../../../../domain/collections/random.ts';
import { Offers } from './Offers.ts';
import { offerPair } from './offerPair.ts';
import { offerStop } from './offerStop.ts';
import type { Solution } from './Solution.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';
import { TUNING } from './tuning.ts';

/** Finds an order's cheapest place, by walking each likely tour with the time, and puts it there. */
export class Placer {
  readonly offers: Offers;
  private searches = 0;
  /** A group passes over the tours whose `triedBy` is this. */
  attempt = 1;

  constructor(
    private readonly solution: Solution,
    random: Random,
  ) {
    this.offers = new Offers(solution.prices, random);
  }

  /** Whether it has a place that costs less than `allowance`. */
  find(order: SearchOrder, allowance: number): boolean {
    const { model, used } = this.solution;
    this.reset(allowance);
    this.considerLikely(order);
    if (order.saves)
      for (const index of order.saves.keys()) this.considerFavoured(model.firstOfType[index]!, order);
    if (!this.offers.isFound && allowance === Infinity) for (const tour of used) this.consider(tour, order);
    for (const { spare, fixedCost } of model.vehicleTypes) {
      if (spare.length > 0 && fixedCost < this.offers.cost) this.consider(spare[spare.length - 1]!, order);
    }
    return this.offers.isFound;
  }

  findOn(tour: Tour, order: SearchOrder, allowance: number): boolean {
    this.reset(allowance);
    this.consider(tour, order);
    return this.offers.isFound;
  }

  /** In the place that was just found. */
  insert(order: SearchOrder): void {
    const { after, secondAfter, ownTrip } = this.offers.found;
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
    this.offers.isFound = false;
    this.offers.cost = allowance;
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
    if (!this.offers.turnTo(tour, order)) return;
    if (order.second === null) offerStop(this.offers, tour, order);
    else offerPair(this.offers, tour, order, order.second);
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
}
