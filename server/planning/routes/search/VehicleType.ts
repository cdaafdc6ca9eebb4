import { type Travel, UNREACHABLE, type Vehicle, type Window } from '../problem.ts';
import { type Clock, compact } from './Clock.ts';
import { NOWHERE, NodeOn } from './Node.ts';
import { Slot } from './Slot.ts';
import type { Tariff } from './tariffs.ts';

/** What a problem asks at all, so that the search can skip the rest. */
export interface ProblemFeatures {
  /** The dimensions of capacity, the tightest first. */
  dimensions: number[];
  /** Whether a load can grow along a route. */
  collects: boolean;
  /** Whether time matters to any rule. */
  timed: boolean;
  reloads: boolean;
}

/** What interchangeable vehicles have in common. */
export class VehicleTypeOn<Route> {
  readonly size: number = 0;
  readonly costs: Int32Array;
  /** What one unit of `costs` costs. */
  readonly rate: number = 0;
  fixedCost = 0;
  readonly capacity: number[];
  readonly maxStops: number = 0;
  readonly maxReloads: number = 0;
  readonly maxDriving: number = 0;
  readonly maxDistance: number = 0;
  /** Whether there is a limit on driving or distance. */
  readonly limited: boolean = false;
  readonly shift: Window;
  readonly breaks: Slot[];
  /** By the number of breaks taken: the latest that a route may end. */
  readonly endsBy: number[];
  /** Its vehicles that have no stops. */
  readonly spare: Route[] = [];
  readonly durations: Int32Array;
  readonly distances: Int32Array | null;
  readonly speed: number = 1;
  private readonly horizon: number = 0;

  constructor(
    readonly index: number,
    readonly vehicle: Vehicle,
    readonly features: ProblemFeatures,
    { travel, tariff, clock }: { travel: Travel; tariff: Tariff; clock: Clock },
  ) {
    this.size = travel.size;
    this.durations = travel.durations;
    this.distances = travel.distances ?? null;
    this.speed = vehicle.speedFactor ?? 1;
    this.horizon = clock.horizon;
    this.costs = tariff.costs;
    this.rate = tariff.rate;
    this.fixedCost = vehicle.fixedCost ?? 0;
    this.capacity = features.dimensions.map((d) => vehicle.capacity?.[d] ?? Infinity);
    this.maxStops = compact(vehicle.maxStops ?? 2 ** 30);
    this.maxReloads = compact(vehicle.maxReloads ?? 0);
    this.maxDriving = vehicle.maxDrivingTime ?? Infinity;
    this.maxDistance = vehicle.maxDistance ?? Infinity;
    this.limited = vehicle.maxDrivingTime !== undefined || vehicle.maxDistance !== undefined;
    this.shift = clock.windows([vehicle.shift ?? [0, Infinity]])[0]!;

    const { breaks = [] } = vehicle;
    this.breaks = breaks.map((pause) => new Slot(pause.duration, clock.windows(pause.windows)));
    this.endsBy = [this.shift[1]];
    for (let index = breaks.length - 1; index >= 0; index--) {
      this.endsBy.unshift(
        breaks[index]!.unlessDone ? Math.min(this.endsBy[0]!, this.breaks[index]!.closes) : -Infinity,
      );
    }
  }

  cost(from: number, to: number): number {
    return (from | to) < 0 ? 0 : this.costs[from * this.size + to]!;
  }

  /** Past the horizon where there is no way. */
  seconds(from: number, to: number): number {
    if ((from | to) < 0) return 0;
    const duration = this.durations[from * this.size + to]!;
    if (duration >= UNREACHABLE) return this.horizon + 1;
    return this.speed === 1 ? duration : Math.round(duration / this.speed);
  }

  metres(from: number, to: number): number {
    return (from | to) < 0 || !this.distances ? 0 : this.distances[from * this.size + to]!;
  }

  newTerminus(place = NOWHERE): NodeOn<Route> {
    return new NodeOn(place, 0, [this.shift]);
  }

  newReload(): NodeOn<Route> {
    return new NodeOn(this.vehicle.start ?? NOWHERE, this.vehicle.reloadService ?? 0, [this.shift]);
  }
}
