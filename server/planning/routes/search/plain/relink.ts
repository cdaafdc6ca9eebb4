import { TUNING } from '../tuning.ts';
import type { PlainPlan } from './plainPlan.ts';
import type { Splices } from './splices.ts';

/**
 * Looks for a way to link a stop to one of its neighbours, judging each in constant time. It makes the first that
 * seems to add less than `allowance`, if there is one, for the caller to judge.
 */
export function newRelink(plan: PlainPlan, splices: Splices): (stop: number, allowance: number) => boolean {
  const { near, nearCount, place, opens, closes, service, family, hasSiblings, rate, cost, seconds, timed } =
    plan;
  const {
    next,
    previous,
    tourOf,
    legCost,
    legTime,
    position,
    costTo,
    costBack,
    loadTo,
    startOf,
    endOf,
    OFF,
  } = plan;
  const { typeOf, stops, load, length, spare, prices, priceOn, lateOver, mayServe } = plan;
  const { swapTails, joinHeads, reverse, swapStretches } = splices;
  const { hasWindows } = plan.model;
  const tried = Math.min(nearCount, TUNING.relinked);
  const most = { extra: 0.5, length: 0.5 };

  const trip = (from: number, to: number): number => cost(place[from]!, place[to]!);

  /** What the tour's price would gain with such a load and length, on the vehicle that suits them. */
  function extraOn(tour: number, carried: number, driven: number, visited: number): number {
    const type = typeOf[tour]!;
    let least = visited === 0 ? 0 : priceOn(type, carried, driven);
    for (let index = 0; hasSiblings && index < family[type]!.length; index++) {
      const sibling = family[type]![index]!;
      const price = priceOn(sibling, carried, driven);
      if (price < least && spare[sibling]! > 0) least = price;
    }
    return least - priceOn(type, load[tour]!, length[tour]!);
  }

  const laterBy = (from: number, to: number): number =>
    lateOver(from, seconds(place[from]!, place[to]!), to) - lateOver(from, legTime[from]!, next[from]!);

  /** Of `a`'s tour, if it went on from there with the stops after `b`, and then to its own end. */
  function lengthWithTail(a: number, b: number): number {
    const end = endOf(tourOf[a]!);
    const last = previous[endOf(tourOf[b]!)]!;
    return (
      costTo[a]! +
      (last === b ? trip(a, end) : trip(a, next[b]!) + costTo[last]! - costTo[next[b]!]! + trip(last, end))
    );
  }

  function tryTails(a: number, b: number): boolean {
    const one = tourOf[a]!;
    const two = tourOf[b]!;
    const afterA = next[a]!;
    const afterB = next[b]!;
    const extra =
      (timed ? (laterBy(a, afterB) + laterBy(b, afterA)) * prices.lateness : 0) +
      extraOn(one, loadTo[a]! + load[two]! - loadTo[b]!, lengthWithTail(a, b), 1) +
      extraOn(
        two,
        loadTo[b]! + load[one]! - loadTo[a]!,
        lengthWithTail(b, a),
        position[b]! + stops[one]! - position[a]!,
      );
    if (
      extra >= most.extra ||
      !mayServe(typeOf[two]!, afterA, endOf(one)) ||
      !mayServe(typeOf[one]!, afterB, endOf(two))
    )
      return false;
    swapTails(a, b, typeOf[two]!);
    return true;
  }

  function tryHeads(a: number, b: number): boolean {
    const one = tourOf[a]!;
    const two = tourOf[b]!;
    const last = previous[endOf(one)]!;
    const first = next[startOf(two)]!;
    const heads = costTo[a]! + trip(a, b) + costBack[b]! + trip(first, endOf(one));
    const toTail =
      a === last
        ? trip(startOf(two), next[b]!)
        : trip(startOf(two), last) + costBack[last]! - costBack[next[a]!]! + trip(next[a]!, next[b]!);
    const carried = loadTo[a]! + loadTo[b]!;
    const extra =
      extraOn(one, carried, heads, 1) +
      extraOn(
        two,
        load[one]! + load[two]! - carried,
        toTail + length[two]! - costTo[next[b]!]!,
        stops[one]! - position[a]! + stops[two]! - position[b]!,
      );
    if (
      extra >= most.extra ||
      !mayServe(typeOf[two]!, next[a]!, endOf(one)) ||
      !mayServe(typeOf[one]!, first, next[b]!)
    )
      return false;
    joinHeads(a, b);
    return true;
  }

  const mayPrecede = (one: number, other: number): boolean =>
    !hasWindows || opens[one]! + service[one]! <= closes[other]!;

  function tryReversal(a: number, b: number): boolean {
    const first = next[a]!;
    const turned = costBack[b]! - costBack[first]! - (costTo[b]! - costTo[first]!);
    const longer = trip(a, b) + trip(first, next[b]!) - legCost[a]! - legCost[b]! + turned;
    if (longer >= most.length || first === b || !mayPrecede(b, first)) return false;
    reverse(a, b);
    return true;
  }

  function trySwap(a: number, b: number, c: number): boolean {
    if (position[a]! > position[b]! || position[b]! > position[c]! || !mayPrecede(c, next[a]!)) return false;
    swapStretches(a, b, c);
    return true;
  }

  /** Goes from `a` to what follows `b`, and from a third stop to what follows `a`. Nothing is turned round. */
  function tryStretches(a: number, b: number): boolean {
    const afterA = next[a]!;
    if (afterA === endOf(tourOf[a]!)) return false;
    const room = most.length + legCost[a]! + legCost[b]! - trip(a, next[b]!);
    for (let cell = afterA * nearCount, end = cell + tried; cell < end; cell++) {
      const c = near[cell]!;
      if (trip(afterA, c) >= room) return false;
      if (
        tourOf[c] !== tourOf[a] ||
        c === a ||
        c === b ||
        trip(c, afterA) + trip(b, next[c]!) - legCost[c]! >= room
      )
        continue;
      if (trySwap(a, b, c) || trySwap(b, c, a) || trySwap(c, a, b)) return true;
    }
    return false;
  }

  return (stop, allowance) => {
    const tour = tourOf[stop]!;
    if (tour === OFF) return false;
    most.extra = allowance;
    most.length = allowance / rate[typeOf[tour]!]!;
    for (let cell = stop * nearCount, end = cell + tried; cell < end; cell++) {
      const other = near[cell]!;
      // One of a good move's new trips is shorter than the one it replaces, or nearly, so only such are begun with.
      if (trip(stop, other) >= legCost[stop]! + most.length) return false;
      if (tourOf[other] === OFF || other === next[stop]) continue;
      if (tourOf[other] !== tour) {
        if (tryTails(stop, previous[other]!) || (!hasWindows && tryHeads(stop, other))) return true;
        continue;
      }
      const isAhead = position[other]! > position[stop]!;
      if (tryReversal(isAhead ? stop : other, isAhead ? other : stop) || tryStretches(stop, previous[other]!))
        return true;
    }
    return false;
  };
}
