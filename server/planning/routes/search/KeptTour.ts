import type { Node, Tour } from './Tour.ts';

/** A tour as it was when changes were last kept, which is all that an undo needs. */
export class KeptTour {
  /** With the start and the end. */
  readonly nodes: Node[] = [];
  /** Whether the tour has been changed since, and its price just before that. */
  touched = false;
  price = 0.5;
  /** Its share of the plan's totals. */
  cost = 0;
  work = 0;
  /** Its place in the list of used tours, or in its type's list of spare ones. */
  inUse = false;
  listedAt = 0;
  private stops = 0;
  private load = 0;
  private length = 0;
  private driving = 0;
  private distance = 0;
  private saves = 0;

  constructor(private readonly tour: Tour) {
    this.record();
  }

  /** Whether the tour's stops are other than they were. */
  differs(): boolean {
    const { nodes, tour } = this;
    if (tour.length !== this.length) return true;
    for (let at = 1, node = tour.start.next; at < nodes.length; at++, node = node.next) {
      if (node !== nodes[at]) return true;
    }
    return false;
  }

  record(): void {
    const { nodes, tour } = this;
    const { vehicleType, end } = tour;
    let position = 0;
    let costTo = 0;
    let costBack = 0;
    let loadTo = 0;
    let openPairs = 0;
    for (let node = tour.start; ; node = node.next) {
      const { order } = node;
      if (order) {
        loadTo += order.load;
        if (order.second) openPairs += node === order.first ? 1 : -1;
        if (node.previous.order) costBack += vehicleType.cost(node.place, node.previous.place);
      }
      nodes[position] = node;
      node.position = position++;
      node.costTo = costTo;
      node.costBack = costBack;
      node.loadTo = loadTo;
      node.openPairs = openPairs;
      node.keptCost = node.legCost;
      node.keptTime = node.legTime;
      node.keptMetres = node.legMetres;
      node.keptLeaves = node.leaves;
      node.keptLatest = node.latest;
      if (node === end) break;
      costTo += node.legCost;
    }
    while (nodes.length > position) nodes.pop();
    this.stops = tour.stops;
    this.load = tour.load;
    this.length = tour.length;
    this.driving = tour.driving;
    this.distance = tour.distance;
    this.saves = tour.saves;
  }

  restore(): void {
    const { nodes, tour } = this;
    for (let at = 0; at < nodes.length - 1; at++) {
      const node = nodes[at]!;
      const next = nodes[at + 1]!;
      if (node.next !== next || node.tour !== tour || next.previous !== node) {
        node.next = next;
        next.previous = node;
        node.tour = tour;
      }
      node.legCost = node.keptCost;
      node.legTime = node.keptTime;
      node.legMetres = node.keptMetres;
      node.leaves = node.keptLeaves;
      node.latest = node.keptLatest;
      next.position = at + 1;
    }
    tour.stops = this.stops;
    tour.load = this.load;
    tour.length = this.length;
    tour.driving = this.driving;
    tour.distance = this.distance;
    tour.saves = this.saves;
    tour.schedule.stale = true;
  }
}
