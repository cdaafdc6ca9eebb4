import type {
  DraftDriver,
  DraftRoute,
  Limits,
  PreOrder,
  RouteOutline,
} from '../../../../domain/dispatch/planning.ts';
import { doorSeconds } from '../../../../domain/geo/pace.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { VAN } from '../../../../domain/geo/travel.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { addMinutes, type Instant, instantAt, secondsBetween } from '../../../../domain/time/instants.ts';
import { Checker } from '../../../planning/routes/check/Checker.ts';
import type { Route } from '../../../planning/routes/plan.ts';
import type { Order, RoutingProblem, Vehicle } from '../../../planning/routes/problem.ts';
import type { FleetTravel } from './fleetTravel.ts';
import type { FreeShift } from './rota.ts';

export type LocatedParcel = PreOrder & { location: Point };

const HOUR = 3600;
const WORKING_DAY = 10 * HOUR;
/** Sending one more vehicle out costs as much as this much driving. */
const VEHICLE_SECONDS = 1800;
/** A second dimension of capacity, which an order that must travel alone fills. */
const SEATS = 100_000;
const NO_WEIGHT_LIMIT = 1_000_000_000;

/** A warehouse's pre-orders in the planner's terms. Place 0 is the warehouse, and time 0 is `now`. */
export class WarehousePlanner {
  private readonly stops = new Map<number, { parcel: LocatedParcel; order: Order }>();
  private readonly days: string[];

  constructor(
    readonly parcels: readonly LocatedParcel[],
    readonly limits: Limits,
    /** Null where the vans are alike and have no drivers yet. */
    readonly rota: readonly FreeShift[] | null,
    private readonly roads: FleetTravel,
    private readonly settings: Settings,
    private readonly now: Instant,
  ) {
    this.days = [...new Set(parcels.map(({ day }) => day))];
    for (const [index, parcel] of parcels.entries())
      this.stops.set(parcel.id, { parcel, order: this.orderOf(parcel, index + 1) });
  }

  has(id: number): boolean {
    return this.stops.has(id);
  }

  private parcelsOf(ids: readonly number[]): LocatedParcel[] {
    return ids.flatMap((id) => this.stops.get(id)?.parcel ?? []);
  }

  private at(instant: Instant): number {
    return Math.max(0, Math.round(secondsBetween(this.now, instant)));
  }

  /** The fallback deadline is nobody's promise, and one that has passed cannot be kept: neither holds a parcel back. */
  private closes({ window_end_at, deadline_at, job_at }: LocatedParcel): number | null {
    const isFallback = !window_end_at && deadline_at === addMinutes(job_at, this.settings.deadline_minutes);
    const ends = [window_end_at, isFallback ? null : deadline_at].flatMap((end) => (end ? this.at(end) : []));
    const closes = Math.min(...ends);
    return ends.length > 0 && closes > 0 ? closes : null;
  }

  private opens({ window_start_at, job_at }: LocatedParcel): number {
    return this.at(window_start_at ?? job_at);
  }

  private ready({ ready_at }: LocatedParcel): number {
    return ready_at ? this.at(ready_at) : 0;
  }

  private orderOf(parcel: LocatedParcel, place: number): Order {
    const opens = Math.max(this.ready(parcel), parcel.window_start_at ? this.at(parcel.window_start_at) : 0);
    const closes = Math.max(opens, this.closes(parcel) ?? this.opens(parcel) + 100 * WORKING_DAY);
    return {
      id: parcel.id,
      delivery: {
        place,
        service: doorSeconds(this.roads.pace, { ...parcel, kind: 'delivery' }),
        windows: [[opens, closes]],
      },
      amount: [parcel.weight, parcel.is_single ? SEATS : 1],
      priority: Math.min(100, Math.max(0, parcel.priority)),
    };
  }

  /** The shifts that none of these routes is for. */
  shiftsBeside(routes: readonly RouteOutline[]): FreeShift[] {
    return (this.rota ?? []).filter((shift) => !routes.some(({ shift_id }) => shift_id === shift.shift_id));
  }

  private shiftOf({ shift_id }: RouteOutline): FreeShift | undefined {
    return this.rota?.find((shift) => shift.shift_id === shift_id);
  }

  driverOf(outline: RouteOutline): DraftDriver | undefined {
    const shift = this.shiftOf(outline);
    if (!shift) return undefined;
    const { shift_id, user_id, driver_name, transport_type } = shift;
    return { shift_id, user_id, driver_name, transport_type };
  }

  private capacityOf(shift?: FreeShift): number | null {
    const limits = [this.limits.vehicle_capacity, shift?.capacity].filter(
      (grams) => typeof grams === 'number',
    );
    return limits.length > 0 ? Math.min(...limits) : null;
  }

  private vehicleFor(parcels: readonly LocatedParcel[], shift?: FreeShift, ready = 0): Vehicle {
    const { max_tour_size, vehicle_max_distance } = this.limits;
    const loads = Math.max(ready, shift ? this.at(shift.starts_at) : 0);
    const firstDue = Math.min(...parcels.map((parcel) => this.opens(parcel)));
    const leaves = Math.max(loads + this.settings.pickup_service_seconds, firstDue - HOUR);
    const lastDue = Math.max(...parcels.map((parcel) => this.closes(parcel) ?? this.opens(parcel)));
    const ends = shift ? this.at(shift.ends_at) : Math.max(leaves + WORKING_DAY, lastDue + 3 * HOUR);
    return {
      ...{ id: shift?.shift_id ?? 0, start: 0, end: 0, fixedCost: VEHICLE_SECONDS },
      ...this.roads.motionOf(shift ?? VAN, leaves),
      capacity: [this.capacityOf(shift) ?? NO_WEIGHT_LIMIT, SEATS],
      shift: [leaves, Math.max(leaves, ends)],
      maxStops: max_tour_size ?? undefined,
      maxDistance: vehicle_max_distance ?? undefined,
    };
  }

  /** A vehicle's id is its shift's. Orders that the same shifts can carry need the same skill. */
  rotaProblem(ids: readonly number[], shifts: readonly FreeShift[]): RoutingProblem {
    const skills = new Map<string, number>();
    const orders = ids.map((id) => {
      const carriers = shifts.map(({ carries }) => Number(carries.has(id))).join('');
      const skill = skills.get(carriers) ?? skills.size;
      skills.set(carriers, skill);
      return { ...this.stops.get(id)?.order, id, skills: [skill] };
    });
    const vehicles = shifts.flatMap((shift, index) => {
      const parcels = this.parcelsOf(ids.filter((id) => shift.carries.has(id)));
      const held = [...skills].filter(([carriers]) => carriers[index] === '1').map(([, skill]) => skill);
      return parcels.length > 0 ? { ...this.vehicleFor(parcels, shift), skills: held } : [];
    });
    return { orders, vehicles, travel: this.roads.travel };
  }

  /** No route spans two days: each day has its own vehicles, and orders that are overdue count as today's. */
  problem(ids: readonly number[], vehiclesADay: number | null, shareEvenly: boolean): RoutingProblem {
    const problem: RoutingProblem = { orders: [], vehicles: [], travel: this.roads.travel };
    const today = this.parcels.filter(({ job_at }) => job_at <= this.now).map(({ day }) => day);
    const latest = today.toSorted().at(-1) ?? '';
    const dayOf = ({ day }: LocatedParcel): string => (day < latest ? latest : day);
    const all = this.parcelsOf(ids);
    for (const [skill, day] of this.days.entries()) {
      const parcels = all.filter((parcel) => dayOf(parcel) === day);
      if (parcels.length === 0) continue;
      const count = Math.min(parcels.length, vehiclesADay ?? 500);
      const vehicle = { ...this.vehicleFor(parcels), skills: [skill] };
      if (shareEvenly) vehicle.maxStops ??= Math.ceil(parcels.length / Math.max(1, count));
      for (let made = 0; made < count; made++)
        problem.vehicles.push({ ...vehicle, id: problem.vehicles.length + 1 });
      for (const { id } of parcels)
        problem.orders.push({ ...this.stops.get(id)?.order, id, skills: [skill] });
    }
    return problem;
  }

  /** Gives a function that times these orders in any sequence. The van loads once the last of them is ready. */
  timer(outline: RouteOutline): (sequence: readonly number[]) => Route {
    const parcels = this.parcelsOf(outline.order_ids);
    const shift = this.shiftOf(outline);
    const skillsFor = (id: number): number[] => (shift?.carries.has(id) === false ? [1] : []);
    const loads = Math.max(0, ...parcels.map((parcel) => this.ready(parcel)));
    const checker = new Checker({
      orders: parcels.map(({ id }) => ({ ...this.stops.get(id)?.order, id, skills: skillsFor(id) })),
      vehicles: [{ ...this.vehicleFor(parcels, shift, loads), id: 1 }],
      travel: this.roads.travel,
    });
    return (sequence) =>
      checker.route({ vehicle: 1, visits: sequence.map((order) => ({ order, kind: 'delivery' })) });
  }

  draftRoute(outline: RouteOutline): DraftRoute {
    const ids = outline.order_ids;
    const { steps, distance, driving, violations } = this.timer(outline)(ids);
    const instant = (seconds = 0): Instant => instantAt(Date.parse(this.now) + seconds * 1000);
    const parcels = this.parcelsOf(ids);
    const stops = parcels.map(({ id, window_end_at, deadline_at }, index) => {
      const step = steps[index + 1];
      const arrives_at = instant(step && step.arrival + step.waiting);
      const late_seconds = Math.max(0, secondsBetween(window_end_at ?? deadline_at, arrives_at));
      return { order_id: id, arrives_at, late_seconds };
    });
    return {
      ...this.driverOf(outline),
      stops,
      capacity: this.capacityOf(this.shiftOf(outline)),
      starts_at: instant((steps[0]?.arrival ?? 0) - this.settings.pickup_service_seconds),
      ends_at: instant(steps.at(-1)?.arrival),
      load: parcels.reduce((sum, { weight }) => sum + weight, 0),
      distance,
      driving_seconds: driving,
      faults: [...new Set(violations.map(({ rule }) => rule))],
    };
  }
}
