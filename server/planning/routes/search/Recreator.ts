import { pick, type Random } from '../../../../domain/collections/random.ts';
import { sortQueue } from './orderings.ts';
import { Placer } from './Placer.ts';
import type { Solution } from './Solution.ts';
import type { Group, Node, SearchOrder } from './Tour.ts';
import { TUNING } from './tuning.ts';

/** Puts orders back, one by one, each in its cheapest place. */
export class Recreator {
  readonly placer: Placer;
  private readonly queue: SearchOrder[] = [];
  /** What the orders still to be placed may add to the price. */
  private allowance = 0.5;
  private rounds = 0;

  constructor(
    private readonly solution: Solution,
    private readonly random: Random,
  ) {
    this.placer = new Placer(solution, random);
  }

  /** At any cost, and with its group. */
  place(order: SearchOrder): boolean {
    return order.group ? this.placeGroup(order.group, false, Infinity) : this.placeOne(order, false);
  }

  /**
   * Places the removed orders, and some left-out ones near `seed`. It gives up, with false, as soon as the result
   * is sure to lose more than `maxLoss`, or to lose that much and add more than `maxExtra` to the price.
   */
  recreate(seed: Node, maxLoss: number, maxExtra: number): boolean {
    const { solution, queue } = this;
    const extra = solution.extra();
    while (queue.length > 0) queue.pop();
    for (const order of solution.removed) queue.push(order);
    if (solution.leftOut.length > 0) this.queueLeftOut(seed);
    sortQueue(queue, solution, this.random);
    this.rounds++;

    let leastLoss = solution.loss;
    this.allowance = maxExtra - extra;
    for (const order of queue) {
      leastLoss -= order.worth;
      this.allowance += order.mostSaved;
    }
    // A new tour seldom pays for its first order, so at times that order is given one whatever it costs.
    if (this.random() < TUNING.openChance && this.placeAlone(queue[0])) queue.shift();
    for (const order of queue) {
      const { group } = order;
      const isBound = leastLoss >= maxLoss;
      if (!group) {
        if (this.placeOne(order, isBound)) continue;
      } else if (order.first.tour) continue;
      else if (group.orders.some(({ first }) => first.tour)) {
        if (this.join(group, order, isBound)) continue;
        return false;
      } else if (group.failedIn !== this.rounds && this.placeGroup(group, isBound, TUNING.groupTries))
        continue;
      leastLoss += order.worth;
      if (leastLoss > maxLoss) return false;
    }
    return true;
  }

  private placeOne(order: SearchOrder, isBound: boolean): boolean {
    return this.placer.find(order, isBound ? this.allowance : Infinity) && this.insert(order);
  }

  private placeAlone(order?: SearchOrder): boolean {
    const spare = pick(this.solution.model.vehicleTypes, this.random).spare.at(-1);
    return Boolean(
      order && !order.group && spare && this.placer.findOn(spare, order, Infinity) && this.insert(order),
    );
  }

  /** On the tour that has the rest of its group. */
  private join({ orders }: Group, order: SearchOrder, isBound: boolean): boolean {
    const tour = orders.find(({ first }) => first.tour)!.first.tour!;
    return this.placer.findOn(tour, order, isBound ? this.allowance : Infinity) && this.insert(order);
  }

  private insert(order: SearchOrder): true {
    this.allowance -= this.placer.offers.cost;
    this.placer.insert(order);
    return true;
  }

  /** One member picks the vehicle. If the rest do not fit there, it picks another. */
  private placeGroup(group: Group, isBound: boolean, tries: number): boolean {
    const { solution, allowance, placer } = this;
    const members = [...group.orders];
    sortQueue(members, solution, this.random);
    let isPlaced = false;
    for (let tried = 0; !isPlaced && tried < tries && this.placeOne(members[0]!, isBound); tried++) {
      const tour = members[0]!.first.tour!;
      isPlaced = members.every((member) => member.first.tour || this.join(group, member, isBound));
      if (isPlaced) break;
      for (const member of members) solution.remove(member);
      solution.settle(tour);
      tour.triedBy = placer.attempt;
      this.allowance = allowance;
    }
    placer.attempt++;
    if (!isPlaced) group.failedIn = this.rounds;
    return isPlaced;
  }

  private queueLeftOut(seed: Node): void {
    const { queue, random } = this;
    const { leftOut } = this.solution;
    const full = queue.length + Math.min(leftOut.length, 1 + Math.floor(random() * TUNING.retried));
    this.retry(seed.order!);
    this.retry(pick(leftOut, random));
    if (leftOut.length <= TUNING.retried) {
      for (let index = 0; index < leftOut.length && queue.length < full; index++) this.retry(leftOut[index]!);
    } else {
      const { neighbours } = seed;
      for (let index = 0; index < neighbours.length && queue.length < full; index++)
        this.retry(neighbours[index]!.order!);
    }
  }

  /** An order that fits nowhere alone may yet fit after another, where a detour is quicker than the direct way. */
  private retry(order: SearchOrder): void {
    if (!order.loose || this.queue.includes(order) || !(order.fitsAlone || this.random() < 0.05)) return;
    if (order.group) this.queue.push(...order.group.orders);
    else this.queue.push(order);
  }
}
