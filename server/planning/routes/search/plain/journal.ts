import type { Garage } from './garage.ts';
import type { Layout } from './layout.ts';
import { type Links, NONE, newStack } from './links.ts';

/** Notes what changes, so that it can be kept or undone at the cost of the change alone. */
export function newJournal(layout: Layout, links: Links, garage: Garage) {
  const { size, tourCount, stopCount, place, demand, fixedCost, rate, cost, timed, limited } = layout;
  const { next, previous, tourOf, legCost, legTime, legMetres, leaves, latest, startOf, endOf } = links;
  const { position, costTo, costBack, loadTo, otherLoads, otherDimensions } = links;
  const { typeOf, stops, load, room, length, driving, distance, late } = links;
  const { price, setType, isOverloaded, overtime } = garage;

  const byNode = (): Int32Array => new Int32Array(size);
  const [keptNext, keptTour, keptCost, keptTime] = [byNode(), tourOf.slice(), byNode(), byNode()];
  const [keptMetres, keptLeaves, keptLatest] = [byNode(), byNode(), byNode()];
  const [keptType, keptRoom, keptOtherLoads] = [typeOf.slice(), room.slice(), otherLoads.slice()];
  const [keptDriving, keptDistance, keptLate] = [driving.slice(), distance.slice(), late.slice()];
  /** By tour: its share of the totals. */
  const [shareOfCost, bends] = [new Float64Array(tourCount), new Int32Array(tourCount)];
  /** As last kept: the real cost, the worth of the orders left out, and how many tours bend a rule. */
  const totals = { cost: 0.5, loss: 0.5, bending: 0 };

  /** A node may be listed several times. */
  const dirty = new Int32Array(8 * size);
  const counts = { dirty: 0 };
  const touched = newStack(tourCount);
  const touchedTours = touched.items;
  const isTouched = new Uint8Array(tourCount);
  const priceBefore = new Float64Array(tourCount);

  /** Call before changing a tour. */
  function touch(tour: number): void {
    if (isTouched[tour] === 1) return;
    isTouched[tour] = 1;
    priceBefore[tour] = price(tour);
    touchedTours[touched.count++] = tour;
  }

  /** Call when a node's tour or next node changes. */
  function note(node: number): void {
    dirty[counts.dirty++] = node;
  }

  /** What the changes add to the price. */
  function extra(): number {
    let sum = 0;
    for (let index = 0; index < touched.count; index++)
      sum += price(touchedTours[index]!) - priceBefore[touchedTours[index]!]!;
    return sum;
  }

  function recordNodes(tour: number): void {
    const end = endOf(tour);
    let count = 0;
    let forwards = 0;
    let backwards = 0;
    let carried = 0;
    for (let node = startOf(tour); node !== end; ) {
      const to = next[node]!;
      keptNext[node] = to;
      keptTour[node] = tour;
      keptCost[node] = legCost[node]!;
      if (timed) {
        keptTime[node] = legTime[node]!;
        keptLeaves[node] = leaves[node]!;
        keptLatest[node] = latest[node]!;
        if (limited) keptMetres[node] = legMetres[node]!;
      }
      forwards += legCost[node]!;
      if (node < stopCount && to < stopCount) backwards += cost(place[to]!, place[node]!);
      carried += demand[to]!;
      position[to] = ++count;
      costTo[to] = forwards;
      costBack[to] = backwards;
      loadTo[to] = carried;
      node = to;
    }
  }

  function record(tour: number): void {
    recordNodes(tour);
    const type = typeOf[tour]!;
    keptType[tour] = type;
    keptRoom[tour] = room[tour]!;
    keptLate[tour] = late[tour]!;
    keptDriving[tour] = driving[tour]!;
    keptDistance[tour] = distance[tour]!;
    for (let cell = tour * otherDimensions; cell < (tour + 1) * otherDimensions; cell++)
      keptOtherLoads[cell] = otherLoads[cell]!;
    const share = type === NONE ? 0 : fixedCost[type]! + rate[type]! * length[tour]!;
    const bent = type !== NONE && (isOverloaded(tour) || overtime(tour) > 0) ? 1 : 0;
    totals.cost += share - shareOfCost[tour]!;
    totals.bending += bent - bends[tour]!;
    shareOfCost[tour] = share;
    bends[tour] = bent;
  }

  /** Most changes put everything back where it was. */
  function differs(): boolean {
    for (let index = 0; index < counts.dirty; index++)
      if (next[dirty[index]!] !== keptNext[dirty[index]!]) return true;
    for (let index = 0; index < touched.count; index++)
      if (typeOf[touchedTours[index]!] !== keptType[touchedTours[index]!]) return true;
    return false;
  }

  /** Call for a stop that is on no tour, and is to be kept so. */
  function keepOff(stop: number): void {
    tourOf[stop] = keptTour[stop] = links.OFF;
    keptNext[stop] = stop;
  }

  function keep(isNew = differs()): void {
    for (let index = 0; index < touched.count; index++) {
      isTouched[touchedTours[index]!] = 0;
      if (isNew) record(touchedTours[index]!);
    }
    touched.count = counts.dirty = 0;
  }

  function restore(tour: number): void {
    const end = endOf(tour);
    if (typeOf[tour] !== keptType[tour]) setType(tour, keptType[tour]!);
    stops[tour] = position[end]! - 1;
    load[tour] = loadTo[end]!;
    length[tour] = costTo[end]!;
    room[tour] = keptRoom[tour]!;
    for (let cell = tour * otherDimensions; cell < (tour + 1) * otherDimensions; cell++)
      otherLoads[cell] = keptOtherLoads[cell]!;
    if (!timed) return;
    late[tour] = keptLate[tour]!;
    driving[tour] = keptDriving[tour]!;
    distance[tour] = keptDistance[tour]!;
    for (let node = next[startOf(tour)]!; node !== end; node = next[node]!) {
      leaves[node] = keptLeaves[node]!;
      latest[node] = keptLatest[node]!;
    }
  }

  function undo(): void {
    for (let index = 0; index < counts.dirty; index++) {
      const node = dirty[index]!;
      next[node] = keptNext[node]!;
      previous[keptNext[node]!] = node;
      tourOf[node] = keptTour[node]!;
      legCost[node] = keptCost[node]!;
      if (timed) legTime[node] = keptTime[node]!;
      if (limited) legMetres[node] = keptMetres[node]!;
    }
    for (let index = 0; index < touched.count; index++) {
      isTouched[touchedTours[index]!] = 0;
      restore(touchedTours[index]!);
    }
    touched.count = counts.dirty = 0;
  }

  return { totals, touched, touch, note, extra, keep, keepOff, undo };
}

export type Journal = ReturnType<typeof newJournal>;
