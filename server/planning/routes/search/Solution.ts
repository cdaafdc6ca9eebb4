import type { Sequence } from '../plan.ts';
import type { SearchModel } from './buildModel.ts';
import type { SearchOrder, Tour } from './Tour.ts';

/** `loss` is the worth of the orders left out. It counts before any cost. */
export interface Score {
  loss: number;
  cost: number;
}

export const isBetter = (a: Score, b: Score): boolean =>
  a.loss < b.loss || (a.loss === b.loss && a.cost < b.cost - 1e-6);

function copy<T>(from: T[], into: T[]): void {
  for (let index = 0; index < from.length; index++) into[index] = from[index]!;
  while (into.length > from.length) into.pop();
}

/** The plan that the search is changing. Changes are then kept or undone, at the cost of the routes they touched. */
export class Solution implements Score {
  cost = 0;
  loss = 0;
  /** The tours that have stops. */
  readonly used: Tour[] = [];
  /** The orders left out when changes were last kept. */
  leftOut: SearchOrder[];
  /** The orders taken off their routes since then. */
  readonly removed: SearchOrder[] = [];
  readonly touched: Tour[] = [];
  readonly kept: Score = { loss: 0, cost: 0 };
  readonly best: Score = { loss: Infinity, cost: Infinity };
  leftOutOfBest = 0;
  private readonly inserted: SearchOrder[] = [];
  private readonly changedSinceBest: Tour[] = [];

  constructor(readonly model: SearchModel) {
    this.leftOut = model.orders.filter((order) => !order.locked);
    for (const order of this.leftOut) this.loss += order.worth;
    for (const tour of model.tours.toReversed()) {
      tour.inUse = tour.stops > 0;
      (tour.inUse ? this.used : tour.vehicleType.spare).push(tour);
      this.cost += tour.cost;
      this.touch(tour);
    }
    this.keep();
  }

  /** Call before changing a tour's nodes. */
  touch(tour: Tour): void {
    if (tour.touched) return;
    tour.touched = true;
    copy(tour.nodes, tour.saved);
    this.touched.push(tour);
  }

  /** Marks an order as taken off. Its stops go when the tour is settled. */
  remove(order: SearchOrder): void {
    if (order.locked || !order.first.tour) return;
    this.touch(order.first.tour);
    unlink(order);
    this.removed.push(order);
    this.loss += order.worth;
  }

  /** Drops the stops of removed orders, and brings the tour's figures up to date. */
  settle(tour: Tour): void {
    const { nodes } = tour;
    let kept = 0;
    for (let at = 0; at < nodes.length; at++)
      if (nodes[at]!.tour || !nodes[at]!.order) nodes[kept++] = nodes[at]!;
    while (nodes.length > kept) nodes.pop();
    this.refresh(tour);
  }

  insert(order: SearchOrder, tour: Tour, after: number, secondAfter: number): void {
    this.touch(tour);
    this.cost -= tour.cost;
    tour.insert(order, after, secondAfter);
    this.account(tour);
    this.inserted.push(order);
    this.loss -= order.worth;
  }

  keep(): void {
    if (this.loss > 0 || this.kept.loss > 0) {
      this.leftOut = this.leftOut
        .concat(this.removed.filter((order) => !order.first.tour))
        .filter((order) => !order.first.tour);
    }
    for (const tour of this.touched) {
      if (!tour.changedSinceBest) this.changedSinceBest.push(tour);
      tour.changedSinceBest = true;
    }
    this.kept.loss = this.loss;
    this.kept.cost = this.cost;
    this.forgetChanges();
    if (isBetter(this, this.best)) this.rememberBest();
  }

  undo(): void {
    for (const order of this.inserted) unlink(order);
    for (const tour of this.touched) {
      const changed = tour.nodes;
      tour.nodes = tour.saved;
      tour.saved = changed;
      this.refresh(tour);
    }
    this.loss = this.kept.loss;
    this.cost = this.kept.cost;
    this.forgetChanges();
  }

  returnToBest(): void {
    for (const order of this.model.orders) unlink(order);
    for (const tour of this.model.tours) {
      copy(tour.best, tour.nodes);
      this.refresh(tour);
    }
    this.loss = this.best.loss;
    this.cost = this.best.cost;
    this.leftOut = this.model.orders.filter((order) => !order.first.tour);
    this.keep();
  }

  bestSequences(): Sequence[] {
    return this.model.tours
      .filter((tour) => tour.best.length > 2)
      .map((tour) => ({
        vehicle: tour.vehicle.id,
        visits: tour.best.slice(1, -1).map((node) => ({ order: node.order!.given.id, kind: node.kind })),
      }));
  }

  private refresh(tour: Tour): void {
    this.cost -= tour.cost;
    tour.refresh();
    this.account(tour);
  }

  private account(tour: Tour): void {
    this.cost += tour.cost;
    if (tour.inUse === tour.stops > 0) return;
    const from = tour.inUse ? this.used : tour.vehicleType.spare;
    from.splice(from.lastIndexOf(tour), 1);
    tour.inUse = !tour.inUse;
    (tour.inUse ? this.used : tour.vehicleType.spare).push(tour);
  }

  private rememberBest(): void {
    this.best.loss = this.loss;
    this.best.cost = this.cost;
    this.leftOutOfBest = this.leftOut.length;
    for (let tour = this.changedSinceBest.pop(); tour; tour = this.changedSinceBest.pop()) {
      copy(tour.nodes, tour.best);
      tour.changedSinceBest = false;
    }
  }

  private forgetChanges(): void {
    while (this.touched.length > 0) this.touched.pop()!.touched = false;
    while (this.removed.length > 0) this.removed.pop();
    while (this.inserted.length > 0) this.inserted.pop();
  }
}

function unlink(order: SearchOrder): void {
  order.first.tour = null;
  if (order.second) order.second.tour = null;
}
