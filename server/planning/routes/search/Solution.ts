import type { SearchModel } from './buildModel.ts';
import { KeptTour } from './KeptTour.ts';
import type { Prices } from './Prices.ts';
import type { Node, SearchOrder, Tour } from './Tour.ts';

/** The stops and reloads of each tour that is used. */
export type Routes = Map<Tour, Node[]>;

export const ordersOn = (nodes: Node[] = []): SearchOrder[] =>
  nodes.flatMap((node) => (node.order?.first === node ? [node.order] : []));

/** The plan that the search is changing. Changes are then kept or undone, at the cost of the routes they touched. */
export class Solution {
  /** The worth of the orders left out, now and when changes were last kept. It counts before any cost. */
  loss = 0;
  keptLoss = 0;
  /** As last kept: the tours' costs. */
  cost = 0;
  /** The tours that have stops. */
  readonly used: Tour[] = [];
  /** The orders left out when changes were last kept. */
  leftOut: SearchOrder[] = [];
  /** The orders taken off their routes since then. */
  readonly removed: SearchOrder[] = [];
  readonly touched: Tour[] = [];
  /** The stops of the orders that it has to plan. */
  nodes: Node[] = [];
  /** The tours whose changes have been kept since the set was last emptied. */
  readonly changed = new Set<Tour>();
  readonly prices: Prices;
  private readonly kept: KeptTour[];

  constructor(readonly model: SearchModel) {
    this.prices = model.prices;
    this.kept = model.tours.map((tour) => new KeptTour(tour));
  }

  keptOf(tour: Tour): KeptTour {
    return this.kept[tour.index]!;
  }

  /** Starts afresh from these routes. It may be given only a part of the problem's orders and vehicles. */
  load(routes: Routes, orders = this.model.orders, tours = this.model.tours): void {
    for (const tour of this.used.splice(0)) this.refill(tour, []);
    for (const { spare } of this.model.vehicleTypes) spare.length = 0;
    for (const node of this.model.nodes) node.tour = null;
    for (const order of this.model.orders) order.loose = false;
    for (const [tour, nodes] of routes) this.refill(tour, nodes);
    for (const tour of tours.toReversed()) this.list(tour);
    for (const order of orders) order.loose = !order.first.tour;
    this.nodes = orders.flatMap(({ first, second }) => (second ? [first, second] : [first]));
    this.leftOut = orders.filter((order) => order.loose);
    this.loss = this.keptLoss = this.leftOut.reduce((sum, order) => sum + order.worth, 0);
    this.cost = this.used.reduce((sum, tour) => sum + tour.cost, 0);
  }

  routes(): Routes {
    return new Map(this.used.map((tour) => [tour, tour.list()]));
  }

  /** The tours' costs, with the price of their work. */
  price(): number {
    return this.used.reduce((sum, tour) => sum + tour.price(this.prices), 0);
  }

  /** Call before changing a tour. */
  touch(tour: Tour): void {
    const kept = this.keptOf(tour);
    if (kept.touched) return;
    kept.touched = true;
    kept.price = tour.price(this.prices);
    this.touched.push(tour);
  }

  /** Takes an order off its tour, which is then still to be settled. */
  remove(order: SearchOrder): void {
    const { tour } = order.first;
    if (order.locked || !tour) return;
    this.touch(tour);
    tour.take(order.first);
    if (order.second) tour.take(order.second);
    if (!order.loose) this.removed.push(order);
    order.loose = true;
    this.loss += order.worth;
  }

  /** Gives a tour other stops, which it takes from tours that get others too. */
  fill(tour: Tour, nodes: Node[]): void {
    this.touch(tour);
    tour.fill(nodes);
    this.settle(tour);
  }

  settle(tour: Tour): void {
    tour.retime();
    this.relist(tour);
  }

  /** Call when an order has been put on a tour. */
  notePlaced(order: SearchOrder, tour: Tour): void {
    this.loss -= order.worth;
    if (tour.stops <= 2) this.relist(tour);
  }

  /** What the changes add to the price. */
  extra(): number {
    let extra = 0;
    for (const tour of this.touched) extra += tour.price(this.prices) - this.keptOf(tour).price;
    return extra;
  }

  /** Even taking a stop out can break a rule, where a detour is quicker than the direct way. */
  isSound(): boolean {
    for (const tour of this.touched) if (!tour.isSound()) return false;
    return true;
  }

  /** Whether anything had changed. */
  keep(): boolean {
    let differs = false;
    for (let tour = this.touched.pop(); tour; tour = this.touched.pop()) {
      const kept = this.keptOf(tour);
      kept.touched = false;
      if (!kept.differs()) continue;
      this.record(tour);
      differs = true;
    }
    if (this.loss > 0 || this.keptLoss > 0) {
      const loose = this.leftOut.concat(this.removed);
      for (const order of loose) order.loose = !order.first.tour;
      this.leftOut = loose.filter((order) => order.loose);
    }
    for (let order = this.removed.pop(); order; order = this.removed.pop()) order.loose = !order.first.tour;
    this.keptLoss = this.loss;
    return differs;
  }

  undo(): void {
    for (const { first, second } of this.leftOut) {
      first.tour = null;
      if (second) second.tour = null;
    }
    for (let tour = this.touched.pop(); tour; tour = this.touched.pop()) {
      const kept = this.keptOf(tour);
      kept.touched = false;
      kept.restore();
      this.relist(tour);
    }
    for (let order = this.removed.pop(); order; order = this.removed.pop()) order.loose = false;
    this.loss = this.keptLoss;
  }

  private refill(tour: Tour, nodes: Node[]): void {
    tour.fill(nodes);
    tour.retime();
    this.record(tour);
  }

  private record(tour: Tour): void {
    const kept = this.keptOf(tour);
    const { cost } = tour;
    tour.schedule.refresh();
    kept.record();
    this.cost += cost - kept.cost;
    kept.cost = cost;
    if (this.prices.second > 0) kept.work = tour.schedule.work();
    this.changed.add(tour);
  }

  private list(tour: Tour): void {
    const kept = this.keptOf(tour);
    kept.inUse = tour.stops > 0;
    kept.listedAt = (kept.inUse ? this.used : tour.vehicleType.spare).push(tour) - 1;
  }

  private relist(tour: Tour): void {
    const { inUse, listedAt } = this.keptOf(tour);
    if (inUse === tour.stops > 0) return;
    const from = inUse ? this.used : tour.vehicleType.spare;
    const last = from.pop()!;
    if (last !== tour) {
      from[listedAt] = last;
      this.keptOf(last).listedAt = listedAt;
    }
    this.list(tour);
  }
}
