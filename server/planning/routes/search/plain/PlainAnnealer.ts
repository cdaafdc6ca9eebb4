import type { Random } from '../../../../../domain/collections/random.ts';
import type { Annealer, Part, Scored } from '../annealer.ts';
import type { SearchModel } from '../buildModel.ts';
import type { Routes } from '../Solution.ts';
import type { Node, Tour } from '../Tour.ts';
import { TUNING } from '../tuning.ts';
import { NONE } from './links.ts';
import { newPlainPlan, type PlainPlan } from './plainPlan.ts';
import { newStep } from './step.ts';

/**
 * Anneals the orders that are on routes. It lets vehicles be overloaded or late at a price, since the way from one
 * tight plan to another often leads through such plans. The prices rise as it cools, until no rule is bent.
 */
export class PlainAnnealer implements Annealer {
  private readonly plan: PlainPlan;
  private readonly step: ReturnType<typeof newStep>;
  private readonly kept: { cost: number; next: Int32Array; typeOf: Int32Array };
  private readonly leastPrices: PlainPlan['prices'];
  private part: Part = { routes: new Map(), orders: [], tours: [] };
  private stops: number[] = [];
  private loss = 0;

  constructor(model: SearchModel, random: Random) {
    const plan = newPlainPlan(model, random);
    const { next, typeOf, totals, prices, demand, stopCount } = plan;
    const kept = { cost: Infinity, next: next.slice(), typeOf: typeOf.slice() };
    this.plan = plan;
    this.kept = kept;
    this.step = newStep(plan, () => {
      if (totals.bending > 0 || totals.cost >= kept.cost - 1e-6) return;
      kept.cost = totals.cost;
      kept.next.set(next);
      kept.typeOf.set(typeOf);
    });
    const perUnit = model.shortTrip / (demand.reduce((sum, units) => sum + units) / stopCount || 1);
    this.leastPrices = {
      overload: perUnit * TUNING.leastOverload,
      lateness: model.secondCost * TUNING.leastLateness,
    };
    prices.overload = perUnit * TUNING.firstOverload;
    prices.lateness = model.secondCost * TUNING.firstLateness;
    for (let tour = 0; tour < plan.tourCount; tour++) this.fill(tour, NONE, []);
  }

  load(part: Part): void {
    const { plan, kept } = this;
    const { used, spare, tourOf, totals } = plan;
    while (used.count > 0) this.fill(used.items[0]!, NONE, []);
    tourOf.fill(plan.OFF, 0, plan.stopCount);
    spare.fill(0);
    totals.cost = 0;
    for (const { vehicleType } of part.tours) spare[vehicleType.index]!++;
    for (const [{ vehicleType }, nodes] of part.routes)
      this.fill(used.items[used.count]!, vehicleType.index, nodes);
    this.part = part;
    this.stops = [...part.routes.values()].flat().map(({ index }) => index);
    this.loss = part.orders.reduce(
      (sum, { first, worth }) => (tourOf[first.index] === plan.OFF ? sum + worth : sum),
      0,
    );
    kept.cost = totals.bending > 0 ? Infinity : totals.cost;
    kept.next.set(plan.next);
    kept.typeOf.set(plan.typeOf);
  }

  run(iterations: number, temperature: number, progress: number): void {
    const { step, stops } = this;
    const { random, used } = this.plan;
    if (stops.length === 0) return;
    this.movePrices(progress);
    let focus = 0;
    for (let count = 0; count < iterations; count++) {
      if (count % TUNING.focusFor === 0) focus = stops[Math.floor(random() * stops.length)]!;
      step(focus, temperature, stops.length / used.count);
    }
  }

  current(): Scored {
    const { next, typeOf, used, price } = this.plan;
    const total = used.items.subarray(0, used.count).reduce((sum, tour) => sum + price(tour), 0);
    return { routes: this.routesOf(next, typeOf), loss: this.loss, price: total };
  }

  best(): Scored | null {
    const { next, typeOf, cost } = this.kept;
    return cost < Infinity ? { routes: this.routesOf(next, typeOf), loss: this.loss, price: cost } : null;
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
    const moved = (rule: keyof typeof prices, count: number, share: number): number => {
      const wanted = Math.max(floor, share * left * used.count);
      const price =
        prices[rule] * (1 + TUNING.priceStep * Math.min(1, (count - wanted) / Math.max(1, wanted)));
      return Math.min(Math.max(price, this.leastPrices[rule]), this.leastPrices[rule] * 1e9);
    };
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
    for (const tour of this.part.tours.toReversed()) free[tour.vehicleType.index]!.push(tour);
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
