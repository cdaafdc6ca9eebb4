import type { Random } from '../../../../../domain/collections/random.ts';
import type { Annealer, Part, Scored } from '../annealer.ts';
import type { Score } from '../Best.ts';
import type { SearchModel } from '../buildModel.ts';
import type { Routes } from '../Solution.ts';
import type { Node, SearchOrder, Tour } from '../Tour.ts';
import { TUNING } from '../tuning.ts';
import { type Drops, newDrops } from './drops.ts';
import { NONE } from './links.ts';
import { newPlainPlan, type PlainPlan } from './plainPlan.ts';
import { newStep } from './step.ts';

type Rule = 'overload' | 'lateness';

/**
 * It lets vehicles be overloaded or late at a price, since the way from one tight plan to another often leads
 * through such plans. The prices rise as it cools, until no rule is bent.
 */
export class PlainAnnealer implements Annealer {
  private readonly plan: PlainPlan;
  private readonly drops: Drops;
  private readonly step: ReturnType<typeof newStep>;
  private readonly record: Score & { next: Int32Array; typeOf: Int32Array };
  private readonly leastPrices: Record<Rule, number>;
  /** What an order cost on average in the first plan that it was given. */
  private meanCost = 0;
  private tours: Tour[] = [];
  private stops: number[] = [];

  /** Unless `mayDrop`, it plans just the orders that it is given on routes. */
  constructor(model: SearchModel, random: Random, mayDrop: boolean) {
    const plan = newPlainPlan(model, random, mayDrop);
    const { next, typeOf, prices, demand, stopCount } = plan;
    const record = { loss: Infinity, price: Infinity, next: next.slice(), typeOf: typeOf.slice() };
    this.plan = plan;
    this.record = record;
    this.drops = newDrops(plan);
    this.step = newStep(plan, this.drops, () => this.consider());
    const perUnit = model.shortTrip / (demand.reduce((sum, units) => sum + units) / stopCount || 1);
    this.leastPrices = { overload: perUnit * TUNING.leastOverload, lateness: model.secondCost };
    prices.overload = perUnit * TUNING.firstOverload;
    prices.lateness = model.secondCost * TUNING.firstLateness;
    for (let tour = 0; tour < plan.tourCount; tour++) this.fill(tour, NONE, []);
  }

  load({ routes, orders, tours }: Part): void {
    const { used, spare, tourOf, totals, stopCount, OFF, mayDrop, keepOff } = this.plan;
    while (used.count > 0) this.fill(used.items[0]!, NONE, []);
    for (let stop = 0; stop < stopCount; stop++) keepOff(stop);
    spare.fill(0);
    totals.cost = 0;
    for (const { vehicleType } of tours) spare[vehicleType.index]!++;
    for (const [{ vehicleType }, nodes] of routes)
      this.fill(used.items[used.count]!, vehicleType.index, nodes);

    const isOff = ({ first }: SearchOrder): boolean => tourOf[first.index] === OFF;
    totals.loss = orders.filter(isOff).reduce((sum, { worth }) => sum + worth, 0);
    this.tours = tours;
    this.stops = orders
      .filter((order) => !isOff(order) || (mayDrop && order.fitsAlone))
      .map(({ first }) => first.index);
    this.drops.isWanted.fill(0);
    for (const stop of this.stops) this.drops.isWanted[stop] = 1;
    this.meanCost ||= totals.cost / Math.max(1, [...routes.values()].flat().length);
    this.record.loss = Infinity;
    this.consider();
  }

  run(iterations: number, temperature: number, progress: number): void {
    const { step, stops } = this;
    const { random, used } = this.plan;
    if (stops.length === 0) return;
    this.movePrices(progress);
    let focus = 0;
    for (let count = 0; count < iterations; count++) {
      if (count % TUNING.focusFor === 0) focus = stops[Math.floor(random() * stops.length)]!;
      step(focus, temperature, stops.length / Math.max(1, used.count));
    }
  }

  current(): Scored {
    const { next, typeOf, used, totals, price } = this.plan;
    const total = used.items.subarray(0, used.count).reduce((sum, tour) => sum + price(tour), 0);
    return { routes: this.routesOf(next, typeOf), loss: totals.loss, price: total };
  }

  best(): Scored | null {
    const { next, typeOf, loss, price } = this.record;
    return loss < Infinity ? { routes: this.routesOf(next, typeOf), loss, price } : null;
  }

  private consider(): void {
    const { record, plan } = this;
    const { bending, loss, cost } = plan.totals;
    if (bending > 0 || loss > record.loss || (loss === record.loss && cost >= record.price - 1e-6)) return;
    record.loss = loss;
    record.price = cost;
    record.next.set(plan.next);
    record.typeOf.set(plan.typeOf);
  }

  /** Towards the prices at which a falling share of the routes bend each rule. */
  private movePrices(progress: number): void {
    const { used, prices, isOverloaded, overtime } = this.plan;
    let overloaded = 0;
    let late = 0;
    for (let index = 0; index < used.count; index++) {
      if (isOverloaded(used.items[index]!)) overloaded++;
      if (overtime(used.items[index]!) > 0) late++;
    }
    const left = Math.max(0, 1 - progress / TUNING.bendUntil);
    const floor = progress < TUNING.mendFrom ? TUNING.bendFloor : TUNING.mendFloor;
    const moved = (rule: Rule, count: number, share: number): number => {
      const wanted = Math.max(floor, share * left * used.count);
      const price =
        prices[rule] * (1 + TUNING.priceStep * Math.min(1, (count - wanted) / Math.max(1, wanted)));
      return Math.min(Math.max(price, this.leastPrices[rule]), this.leastPrices[rule] * 1e9);
    };
    prices.dropped = this.meanCost * TUNING.firstPrize * (TUNING.lastPrize / TUNING.firstPrize) ** progress;
    prices.overload = moved('overload', overloaded, TUNING.overloadShare);
    prices.lateness = moved('lateness', late, TUNING.lateShare);
  }

  private fill(tour: number, type: number, nodes: Node[]): void {
    this.plan.fill(tour, type, { items: Int32Array.from(nodes, ({ index }) => index), count: nodes.length });
    this.plan.keep(true);
  }

  private routesOf(next: Int32Array, typeOf: Int32Array): Routes {
    const { model, stopCount, tourCount, startOf } = this.plan;
    const free = model.vehicleTypes.map((): Tour[] => []);
    for (const tour of this.tours.toReversed()) free[tour.vehicleType.index]!.push(tour);
    const routes: Routes = new Map();
    for (let tour = 0; tour < tourCount; tour++) {
      if (typeOf[tour] === NONE) continue;
      const nodes: Node[] = [];
      for (let stop = next[startOf(tour)]!; stop < stopCount; stop = next[stop]!)
        nodes.push(model.nodes[stop]!);
      routes.set(free[typeOf[tour]!]!.pop()!, nodes);
    }
    return routes;
  }
}
