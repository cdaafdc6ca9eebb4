import { type RoutingProblem, UNREACHABLE, type Window } from '../problem.ts';

/** V8 holds a small whole number in the object itself, but not if it has been through a list of fractions. */
export const compact = (value: number): number => ((value | 0) === value ? value | 0 : value);

function survey(durations: Int32Array): { longest: number; hasGaps: boolean } {
  let longest = 0;
  let hasGaps = false;
  for (let cell = 0; cell < durations.length; cell++) {
    const seconds = durations[cell]!;
    if (seconds >= UNREACHABLE) hasGaps = true;
    else if (seconds > longest) longest = seconds;
  }
  return { longest, hasGaps };
}

/** The search's own time, which starts with the first shift, so that its numbers stay small. */
export class Clock {
  /** Later than any route can end. */
  readonly horizon: number;
  /** When the last shift ends, if that is sooner. */
  readonly latest: number;
  /** Whether some trip cannot be made at all. */
  readonly hasGaps: boolean;
  /** Of those that can, for the slowest vehicle. */
  readonly longestTrip: number;
  private readonly origin: number;

  constructor({ orders, vehicles, travel }: RoutingProblem) {
    const surveys = Object.values(travel).map(({ durations }) => survey(durations));
    this.hasGaps = surveys.some(({ hasGaps }) => hasGaps);
    const starts = vehicles.map(({ shift }) => shift?.[0] ?? 0);
    this.origin = Math.min(...starts);

    const stops = orders.flatMap(({ pickup, delivery }) => [pickup ?? [], delivery ?? []].flat());
    const breaks = vehicles.flatMap((vehicle) => vehicle.breaks ?? []);
    let lastOpening = Math.max(...starts, ...orders.map(({ availableAt }) => availableAt ?? this.origin));
    for (const { windows } of [...stops, ...breaks])
      lastOpening = Math.max(lastOpening, windows?.at(-1)?.[0] ?? this.origin);
    const slowest = Math.min(...vehicles.map(({ speedFactor = 1 }) => speedFactor));
    this.longestTrip = Math.ceil(Math.max(...surveys.map(({ longest }) => longest)) / slowest);
    const longestReload = Math.max(...vehicles.map(({ reloadService = 0 }) => reloadService));
    let busy = (stops.length + 1) * (2 * this.longestTrip + longestReload);
    for (const { setup = 0, service = 0 } of stops) busy += setup + service;
    for (const { duration } of breaks) busy += duration;
    this.horizon = compact(lastOpening - this.origin + busy + 1);
    this.latest = this.time(Math.max(...vehicles.map(({ shift }) => shift?.[1] ?? Infinity)));
  }

  /** Whatever is before the clock starts is as good as just before. */
  time(instant: number): number {
    return compact(Math.max(-1, Math.min(instant - this.origin, this.horizon)));
  }

  windows(given: Window[] = []): Window[] {
    if (given.length === 0) return [[0, this.horizon]];
    return given.map(([opens, closes]) => [this.time(opens), this.time(closes)]);
  }
}
