import { END_OF_TIME, type Travel, UNREACHABLE, type Vehicle } from '../problem.ts';
import { NOWHERE, Slot } from './SearchOrder.ts';
import type { Tariff } from './tariffs.ts';

/** What a problem asks at all, so that the search can skip the rest. */
export interface ProblemFeatures {
  dimensions: number;
  /** Whether a load can grow along a route. */
  collects: boolean;
  /** Whether any stop has a window, or any shift an end. */
  timed: boolean;
}

/** What interchangeable vehicles have in common. */
export class VehicleTypeOn<Route> {
  readonly size: number;
  readonly costs: Int32Array;
  /** What one unit of `costs` costs. */
  readonly rate: number;
  readonly symmetric: boolean;
  readonly fixedCost: number;
  readonly capacity: number[];
  readonly maxStops: number;
  readonly maxDriving: number;
  readonly maxDistance: number;
  readonly breaks: Slot[];
  /** Whether there is a limit on driving or distance. */
  readonly limited: boolean;
  /** Its vehicles that have no stops. */
  readonly spare: Route[] = [];
  private readonly durations: Int32Array;
  private readonly distances: Int32Array | null;
  private readonly speed: number;

  constructor(
    readonly index: number,
    readonly vehicle: Vehicle,
    readonly features: ProblemFeatures,
    travel: Travel,
    tariff: Tariff,
  ) {
    this.size = travel.size;
    this.durations = travel.durations;
    this.distances = travel.distances ?? null;
    this.speed = vehicle.speedFactor ?? 1;
    this.costs = tariff.costs;
    this.rate = tariff.rate;
    this.symmetric = tariff.symmetric;
    this.fixedCost = vehicle.fixedCost ?? 0;
    this.capacity = Array.from({ length: features.dimensions }, (_, d) => vehicle.capacity?.[d] ?? Infinity);
    this.maxStops = vehicle.maxStops ?? Infinity;
    this.maxDriving = vehicle.maxDrivingTime ?? END_OF_TIME;
    this.maxDistance = vehicle.maxDistance ?? Infinity;
    this.breaks = (vehicle.breaks ?? []).map((pause) => new Slot(pause.duration, pause.windows));
    this.limited = vehicle.maxDrivingTime !== undefined || vehicle.maxDistance !== undefined;
  }

  cost(from: number, to: number): number {
    return from === NOWHERE || to === NOWHERE ? 0 : this.costs[from * this.size + to]!;
  }

  /** Infinity where there is no way. */
  seconds(from: number, to: number): number {
    if (from === NOWHERE || to === NOWHERE) return 0;
    const duration = this.durations[from * this.size + to]!;
    if (duration >= UNREACHABLE) return Infinity;
    return this.speed === 1 ? duration : Math.round(duration / this.speed);
  }

  length(inMetres: boolean, from: number, to: number): number {
    return inMetres ? this.metres(from, to) : this.seconds(from, to);
  }

  metres(from: number, to: number): number {
    return from === NOWHERE || to === NOWHERE || !this.distances ? 0 : this.distances[from * this.size + to]!;
  }
}
