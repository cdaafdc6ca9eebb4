import { above0, NONE } from './links.ts';
import type { PlainPlan } from './plainPlan.ts';

/** More than any change may cost. */
const BARRED = 1e30;

/** What it adds to a tour's price to take a stop, beside the detour. */
export function newFees(plan: PlainPlan) {
  const {
    tourCount,
    stopCount,
    place,
    demand,
    family,
    hasSiblings,
    restricted,
    rate,
    fixedCost,
    cost,
    seconds,
    metres,
    timed,
    limited,
  } = plan;
  const {
    next,
    legTime,
    legMetres,
    typeOf,
    stops,
    load,
    room,
    length,
    driving,
    distance,
    otherLoads,
    otherDimensions,
  } = plan;
  const { opens, closes, service, spare, prices, priceOn, overLimits, lateBy } = plan;
  const { orders, vehicleTypes, firstOfType } = plan.model;
  const quotes = new Float64Array(tourCount + 1);
  const quotedFor = new Int32Array(tourCount + 1);

  /** On a tour that has nothing yet, if `tour` is past the last. */
  function mayTake(tour: number, type: number, stop: number): boolean {
    const { allowed, fromStart } = orders[stop]!;
    const { maxStops, capacity } = vehicleTypes[type]!;
    for (let d = 0; d < otherDimensions; d++) {
      if (otherLoads[tour * otherDimensions + d]! + fromStart[d + 1]! > capacity[d + 1]!) return false;
    }
    return allowed[type] === 1 && stops[tour]! < maxStops;
  }

  const overloadFee = (tour: number, stop: number): number =>
    above0(demand[stop]! - room[tour]!) * prices.overload;

  /** A larger vehicle may cost less than an overload. */
  function quote(tour: number, stop: number): number {
    const type = typeOf[tour]!;
    if (type === NONE || (restricted && !mayTake(tour, type, stop))) return BARRED;
    let least = overloadFee(tour, stop);
    if (!hasSiblings || least === 0) return least;
    const now = priceOn(type, load[tour]!, length[tour]!);
    const siblings = family[type]!;
    for (let index = 0; index < siblings.length; index++) {
      const fee = priceOn(siblings[index]!, load[tour]! + demand[stop]!, length[tour]!) - now;
      if (fee < least && spare[siblings[index]!]! > 0) least = fee;
    }
    return least;
  }

  /** A quote stands for one `search`. */
  function quotedFee(tour: number, stop: number, search: number): number {
    if (quotedFor[tour] !== search) quotes[tour] = quote(tour, stop);
    quotedFor[tour] = search;
    return quotes[tour]!;
  }

  /** For lateness and limits, with the stop after `from`. */
  function timeFee(tour: number, from: number, stop: number): number {
    const to = next[from]!;
    const there = seconds(place[from]!, place[stop]!);
    const onward = seconds(place[stop]!, place[to]!);
    let over = lateBy(from, there, stop, onward);
    if (limited) {
      const further =
        metres(place[from]!, place[stop]!) + metres(place[stop]!, place[to]!) - legMetres[from]!;
      over += overLimits(
        typeOf[tour]!,
        driving[tour]! + there + onward - legTime[from]!,
        distance[tour]! + further,
      );
      over -= overLimits(typeOf[tour]!, driving[tour]!, distance[tour]!);
    }
    return over * prices.lateness;
  }

  function lengthAlone(type: number, stop: number): number {
    const { start, end } = firstOfType[type]!;
    return cost(start.place, place[stop]!) + cost(place[stop]!, end.place);
  }

  /** The whole price of a new tour for this stop. */
  function priceAlone(type: number, stop: number): number {
    if (restricted && !mayTake(tourCount, type, stop)) return BARRED;
    const price = priceOn(type, demand[stop]!, lengthAlone(type, stop));
    if (!timed) return price;
    const { start, end } = firstOfType[type]!;
    const there = seconds(start.place, place[stop]!);
    const back = seconds(place[stop]!, end.place);
    const ends = Math.max(start.opens + there, opens[stop]!) + service[stop]! + back;
    let over = Math.max(0, start.opens + there - closes[stop]!, ends - end.closes);
    if (limited)
      over += overLimits(
        type,
        there + back,
        metres(start.place, place[stop]!) + metres(place[stop]!, end.place),
      );
    return price + over * prices.lateness;
  }

  /** By stop: a new tour for it costs no less. */
  const leastAlone = new Float64Array(stopCount).map((_, stop) =>
    vehicleTypes.reduce(
      (least, { index }) => Math.min(least, fixedCost[index]! + rate[index]! * lengthAlone(index, stop)),
      BARRED,
    ),
  );

  const loadFee: typeof quotedFee = hasSiblings || restricted ? quotedFee : overloadFee;
  return { loadFee, timeFee, priceAlone, leastAlone };
}
