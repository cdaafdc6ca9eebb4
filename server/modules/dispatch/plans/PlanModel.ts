import { groupBy, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import type { RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { LOAD_KINDS, type LoadKind } from '../../../../domain/dispatch/loads.ts';
import { orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import type { PlanOrder, PlanTerms } from '../../../../domain/dispatch/planning.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import { doorSeconds } from '../../../../domain/geo/pace.ts';
import { type Point, spotOf } from '../../../../domain/geo/points.ts';
import {
  addSeconds,
  type Instant,
  instantAt,
  later,
  secondsBetween,
} from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { type CrewMember, worksOn } from './crew.ts';
import type { FleetTravel } from './fleetTravel.ts';
import type { PlanScope } from './planScope.ts';

export interface PlanFacts {
  scope: PlanScope;
  terms: PlanTerms;
  orders: readonly PlanOrder[];
  crew: readonly CrewMember[];
  /** The site where every van starts and loads. Orders from anywhere else are collected on the way. */
  depot: Place | null;
  /** The day that all the orders are planned for. Without one, each is for its own, and an overdue one for today. */
  day: string | null;
  now: Instant;
}

/** A dimension of capacity that an order which must travel alone fills. */
export type Dimension = LoadKind | 'seats';

/** All that a plan is made from, with times as seconds from now and points as places of its matrices. */
export class PlanModel {
  readonly facts: PlanFacts;
  readonly today: string;
  /** Only those that some vehicle or order has a limit in, as each slows the search. */
  readonly dimensions: Dimension[];
  /** How long loading at the depot takes, however many orders there are. */
  readonly loadingSeconds: number;
  private readonly byId: Map<number, PlanOrder>;
  private readonly byDay: Map<string, PlanOrder[]>;
  private readonly places: Map<number, number>;

  constructor(
    facts: PlanFacts,
    readonly roads: FleetTravel,
    points: readonly Point[],
  ) {
    const { crew, terms, scope, now } = facts;
    // The planner counts whole seconds, and a route must not come out a fraction before its shift.
    this.facts = { ...facts, now: instantAt(1000 * Math.floor(Date.parse(now) / 1000)) };
    const orders = facts.orders.filter(({ location }) => location);
    this.today = localDay(now, scope.time_zone);
    this.byId = keyedById(orders);
    this.byDay = groupBy(orders, (order) => this.dayOf(order));
    this.places = new Map(points.map((point, index) => [spotOf(point), index]));
    const isLimited = (kind: LoadKind): boolean =>
      (kind === 'weight' && terms.vehicle_capacity !== null) ||
      crew.some(({ limits }) => limits[kind] !== null);
    this.dimensions = LOAD_KINDS.filter(isLimited);
    if (orders.some(({ is_single }) => is_single)) this.dimensions.push('seats');
    const loaded = orders.filter((order) => this.isLoadedAtDepot(order));
    this.loadingSeconds = Math.max(0, ...loaded.map((order) => this.pickupSeconds(order)));
  }

  /** Whether it is one of the plan's orders, and has its pins. */
  has(id: number): boolean {
    return this.byId.has(id);
  }

  order(id: number): PlanOrder {
    return valueAt(this.byId, id);
  }

  get days(): string[] {
    return [...this.byDay.keys()].sort();
  }

  dayOf(order: PlanOrder): string {
    return later(this.facts.day ?? order.day, this.today);
  }

  ordersOn(day: string): PlanOrder[] {
    return this.byDay.get(day) ?? [];
  }

  dayOfRoute(outline: RouteOutline): string {
    return orderIdsOn(outline).reduce((last, id) => later(last, this.dayOf(this.order(id))), this.today);
  }

  /** With the rest of their bookings of the same day. */
  withBookings(ids: readonly number[]): number[] {
    const bookingOf = (order: PlanOrder): string =>
      order.booking_id ? `${order.booking_id} ${this.dayOf(order)}` : `${order.id}`;
    const chosen = new Set(ids.filter((id) => this.has(id)).map((id) => bookingOf(this.order(id))));
    return [...this.byId.values()].filter((order) => chosen.has(bookingOf(order))).map(({ id }) => id);
  }

  /** A pickup that must be made by some time is a stop of its own, wherever it is. */
  isLoadedAtDepot({ pickup }: PlanOrder): boolean {
    return pickup.place_id === this.facts.depot?.id && !pickup.window_end_at;
  }

  pickupSeconds({ pickup }: PlanOrder): number {
    return doorSeconds(this.roads.pace, { ...pickup, kind: 'pickup' });
  }

  crewOf({ shift_id, user_id }: Pick<RouteOutline, 'shift_id' | 'user_id'>): CrewMember | undefined {
    return this.facts.crew.find((member) =>
      shift_id ? member.shift_id === shift_id : member.shift_id === null && member.user_id === user_id,
    );
  }

  /** The rota's shifts on that day that none of these routes is for, fit or not. */
  spareCrew(day: string, routes: readonly RouteOutline[]): CrewMember[] {
    const taken = new Set(routes.map(({ shift_id }) => shift_id));
    return this.facts.crew.filter(
      (member) =>
        member.shift_id && !taken.has(member.shift_id) && worksOn(member, day, this.facts.scope.time_zone),
    );
  }

  mayGoOut({ unfit }: CrewMember): boolean {
    return !unfit || this.facts.terms.force;
  }

  place(point: Point | null): number {
    return valueAt(this.places, point ? spotOf(point) : Number.NaN);
  }

  /** What has passed is now. */
  at(instant: Instant): number {
    return Math.max(0, Math.ceil(secondsBetween(this.facts.now, instant)));
  }

  instant(seconds: number): Instant {
    return addSeconds(this.facts.now, seconds);
  }
}
