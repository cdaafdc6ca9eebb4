import type { Step } from '../plan.ts';
import { type Break, type Stop, type Travel, UNREACHABLE, type Vehicle, type Window } from '../problem.ts';

export interface UntimedStop extends Partial<Stop> {
  kind: Step['kind'];
  id?: number;
}

export interface Trip {
  seconds: number;
  metres: number;
  cost: number;
  reachable: boolean;
}

export type TimedStep = Omit<Step, 'load'>;

/** One way to get as far as `step`. Ways differ in where they put the breaks. */
interface Way {
  step: TimedStep;
  before?: Way;
  lateness: number;
  /** When the goods are ready, if the way is still at the start. */
  heldUntil?: number;
}

export function tripBetween(travel: Travel, vehicle: Vehicle, from?: number, to?: number): Trip {
  if (from === undefined || to === undefined) return { seconds: 0, metres: 0, cost: 0, reachable: true };
  const cell = from * travel.size + to;
  const duration = travel.durations[cell] ?? UNREACHABLE;
  if (duration >= UNREACHABLE) return { seconds: 0, metres: 0, cost: 0, reachable: false };
  const seconds = Math.round(duration / (vehicle.speedFactor ?? 1));
  const metres = travel.distances?.[cell] ?? 0;
  const cost =
    travel.costs?.[cell] ?? seconds * (vehicle.costPerSecond ?? 1) + metres * (vehicle.costPerMetre ?? 0);
  return { seconds, metres, cost, reachable: true };
}

function meet(arrival: number, windows: Window[] = []): { waiting: number; late: number } {
  const [opens, closes] = windows.find(([, end]) => arrival <= end) ?? windows.at(-1) ?? [arrival, arrival];
  return { waiting: Math.max(0, opens - arrival), late: Math.max(0, arrival - closes) };
}

const leaves = ({ step, heldUntil = -Infinity }: Way): number =>
  Math.max(heldUntil, step.arrival + step.waiting + step.service);

const extend = (before: Way, step: TimedStep): Way => ({
  step,
  before,
  lateness: before.lateness + step.late,
});

/** The driver keeps going until a break's window opens, and drives the rest of the trip after it. */
function drive(from: Way, trip: Trip, breaks: Break[], stop: UntimedStop): Way {
  const driving = from.step.driving + trip.seconds;
  let way = from;
  for (const pause of breaks) {
    const { waiting, late } = meet(leaves(way), pause.windows);
    const driven = Math.min(waiting, driving - way.step.driving);
    const share = trip.seconds && (way.step.driving + driven - from.step.driving) / trip.seconds;
    way = extend(way, {
      kind: 'break',
      id: pause.id,
      arrival: leaves(way) + driven,
      waiting: waiting - driven,
      service: pause.duration,
      setup: 0,
      late,
      driving: way.step.driving + driven,
      distance: from.step.distance + Math.round(share * trip.metres),
    });
  }
  const arrival = leaves(way) + driving - way.step.driving;
  const { kind, id, place, setup = 0, service = 0 } = stop;
  const distance = from.step.distance + trip.metres;
  return extend(way, {
    kind,
    id,
    place,
    arrival,
    ...meet(arrival, stop.windows),
    service: setup + service,
    setup,
    driving,
    distance,
  });
}

const better = (a: Way, b: Way): Way => ((a.lateness - b.lateness || leaves(a) - leaves(b)) < 0 ? a : b);

const lastCall = ({ windows }: Break): number => windows?.at(-1)?.[1] ?? Infinity;

/** The way as far as leaving the start, with the breaks that cannot wait until the goods are `ready`. */
function setOut({ start: place, shift }: Vehicle, ready: number, early: Break[]): Way {
  const nothing = { waiting: 0, service: 0, setup: 0, late: 0, driving: 0, distance: 0 };
  const arrival = Math.max(shift?.[0] ?? 0, early.length > 0 ? -Infinity : ready);
  let way: Way = { step: { kind: 'start', place, arrival, ...nothing }, lateness: 0 };
  for (const { id, duration: service, windows } of early) {
    way = extend(way, {
      ...nothing,
      kind: 'break',
      id,
      arrival: leaves(way),
      ...meet(leaves(way), windows),
      service,
    });
  }
  return { ...way, heldUntil: ready };
}

/** Times the stops after the start, each reached by its trip, with the breaks where they make nobody late. */
export function timeStops(vehicle: Vehicle, ready: number, stops: UntimedStop[], trips: Trip[]): TimedStep[] {
  const all = vehicle.breaks ?? [];
  const passed = all.findLastIndex((pause) => lastCall(pause) < Math.max(ready, vehicle.shift?.[0] ?? 0)) + 1;
  const early = all.slice(0, passed).filter((pause) => !pause.unlessDone);
  const breaks = all.slice(passed);

  // The best way so far for each number of breaks taken.
  let ways = [setOut(vehicle, ready, early)];
  for (const [index, stop] of stops.entries()) {
    const trip = trips[index] as Trip;
    const previous = ways;
    ways = Array.from({ length: breaks.length + 1 }, (_, taken) =>
      previous
        .slice(0, taken + 1)
        .map((way, takenBefore) => drive(way, trip, breaks.slice(takenBefore, taken), stop))
        .reduce(better),
    );
  }

  const isDone = ({ step }: Way, taken: number): boolean =>
    breaks.slice(taken).every((pause) => pause.unlessDone && step.arrival <= lastCall(pause));
  const steps: TimedStep[] = [];
  for (let way = ways.find(isDone); way; way = way.before) steps.push(way.step);
  return leaveJustInTime(steps.reverse());
}

/** Nobody sets out early only to wait at the first stop. */
function leaveJustInTime(steps: TimedStep[]): TimedStep[] {
  const [start, first, ...rest] = steps;
  if (!start || !first) return steps;
  return [
    { ...start, arrival: start.arrival + first.waiting },
    { ...first, arrival: first.arrival + first.waiting, waiting: 0 },
    ...rest,
  ];
}
