// How a vehicle with no other work might serve an order or a group, for saying why it was left out.

import {
  isSameVisit,
  type Order,
  type RoutingProblem,
  type Sequence,
  type Stop,
  travelOf,
  type Vehicle,
  type Visit,
  visitsOf,
} from './problem.ts';

interface Call {
  visit: Visit;
  order: Order;
  stop: Stop;
  /** Those that must come first. */
  follows: Visit[];
}

/** Goes on each time to the call that ranks lowest, of those that may come next. */
function arrange(calls: Call[], rank: (call: Call, previous?: Call) => number): Call[] {
  const waiting = new Set(calls);
  const made: Call[] = [];
  const isMade = (visit: Visit): boolean => made.some((call) => isSameVisit(call.visit, visit));
  while (waiting.size > 0) {
    const next = [...waiting]
      .filter((call) => call.follows.every(isMade))
      .reduce((a, b) => (rank(b, made.at(-1)) < rank(a, made.at(-1)) ? b : a));
    waiting.delete(next);
    made.push(next);
  }
  return made;
}

/** Goes back whenever the next goods would not fit, as often as it may. */
function reloadsFor({ capacity = [], maxReloads = 0 }: Vehicle, calls: Call[]): number[] {
  const reloads: number[] = [];
  let room = capacity;
  for (const [index, { order }] of calls.entries()) {
    const less = (free: number[]): number[] => free.map((units, d) => units - (order.amount?.[d] ?? 0));
    if (order.pickup) continue;
    room = less(room);
    if (index === 0 || reloads.length === maxReloads || room.every((units) => units >= 0)) continue;
    reloads.push(index);
    room = less(capacity);
  }
  return reloads;
}

/** The nearest stop first, and the most urgent first. */
export function sequencesAlone(
  problem: RoutingProblem,
  vehicle: Vehicle,
  orders: Order[],
  sequence: Visit[] = [],
): Sequence[] {
  const [only] = orders;
  if (only && orders.length === 1) return [{ vehicle: vehicle.id, visits: visitsOf(only) }];

  const calls = orders.flatMap((order) =>
    visitsOf(order).map((visit, index, own): Call => {
      const listedBefore = sequence[sequence.findIndex((listed) => isSameVisit(listed, visit)) - 1];
      return {
        visit,
        order,
        stop: order[visit.kind] as Stop,
        follows: own.slice(0, index).concat(listedBefore ?? []),
      };
    }),
  );
  const { durations, size } = travelOf(problem, vehicle);
  const nearness = ({ stop }: Call, previous?: Call): number =>
    durations[(previous?.stop.place ?? vehicle.start ?? stop.place) * size + stop.place] ?? 0;
  const urgency = ({ stop }: Call): number => stop.windows?.at(-1)?.[1] ?? Infinity;
  return [nearness, urgency].map((rank) => {
    const arranged = arrange(calls, rank);
    return {
      vehicle: vehicle.id,
      visits: arranged.map(({ visit }) => visit),
      reloads: reloadsFor(vehicle, arranged),
    };
  });
}
