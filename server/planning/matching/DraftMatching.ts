import { deliveryCost } from '../costs.ts';
import type { MatchDriver, MatchOrder, MatchProblem, Trip } from './model.ts';
import { canHold, canJoin, tripsCost } from './tripCost.ts';

const TRIPS_AHEAD = 3;
/** An order is tried with so many of its nearest drivers, and then only with the next few who have nothing to do. */
const NEAREST_TRIED = 10;
const IDLE_TRIED = 3;
/** An order with no driver in the draft is costed as if it waited this much longer. */
const UNPLACED_SECONDS = 3 * 3600;

/** One driver's trips. They are replaced and never changed, so an undo needs only the old ones. */
export interface Schedule {
  readonly driver: MatchDriver;
  trips: readonly Trip[];
  cost: number;
}

/** The ways to add an order: at each place in a trip from its pickup, or as a trip of its own. */
function waysToAdd({ driver, trips }: Schedule, order: MatchOrder): (readonly Trip[])[] {
  const ways: (readonly Trip[])[] = [];
  for (const [index, trip] of trips.entries()) {
    if (!canJoin(driver, trip, order)) continue;
    for (let place = 0; place <= trip.length; place++)
      ways.push(trips.with(index, trip.toSpliced(place, 0, order)));
  }
  if (trips.length < TRIPS_AHEAD) {
    const first = driver.boarding.length > 0 ? 1 : 0;
    for (let place = first; place <= trips.length; place++) ways.push(trips.toSpliced(place, 0, [order]));
  }
  return ways;
}

/** Who would carry what, while the search changes its mind. */
export class DraftMatching {
  readonly schedules: Schedule[];
  readonly scheduleOf = new Map<MatchOrder, Schedule>();
  /** For each order, the schedules of those who may carry it, by how soon they could be at its pickup. */
  readonly nearest = new Map<MatchOrder, Schedule[]>();
  /** Leaving an order out adds to it and placing one takes away, so only its changes mean anything. */
  cost = 0;
  private readonly before = new Map<Schedule, Pick<Schedule, 'trips' | 'cost'>>();
  private readonly moved = new Map<MatchOrder, Schedule | undefined>();
  private costBefore = 0;

  constructor(private readonly problem: MatchProblem) {
    this.schedules = problem.drivers.map((driver) => {
      const trips = driver.boarding.length > 0 ? [driver.boarding] : [];
      return { driver, trips, cost: tripsCost(problem, driver, trips) };
    });
    for (const [index, order] of problem.orders.entries())
      this.nearest.set(order, this.rankSchedules(order, index));
  }

  private rankSchedules(order: MatchOrder, orderIndex: number): Schedule[] {
    const { drivers, now, mayCarry } = this.problem;
    // Seconds and index in one number, as sorting plain numbers is several times faster.
    const keys: number[] = [];
    for (let index = 0; index < drivers.length; index++) {
      const driver = drivers[index] as MatchDriver;
      const { point, freeAt, travelSeconds } = driver;
      if (!canHold(driver, order) || !mayCarry(orderIndex, index)) continue;
      keys.push(Math.round(freeAt - now + travelSeconds(point, order.pickup)) * drivers.length + index);
    }
    return Array.from(
      Float64Array.from(keys).sort(),
      (key) => this.schedules[key % drivers.length] as Schedule,
    );
  }

  private unplacedCost({ importance, readyAt, deadline }: MatchOrder): number {
    return (
      importance * deliveryCost(Math.max(this.problem.now, readyAt) + UNPLACED_SECONDS, readyAt, deadline)
    );
  }

  private change(order: MatchOrder, schedule: Schedule, trips: readonly Trip[], cost: number): void {
    if (!this.before.has(schedule)) this.before.set(schedule, { trips: schedule.trips, cost: schedule.cost });
    if (!this.moved.has(order)) this.moved.set(order, this.scheduleOf.get(order));
    this.cost += cost - schedule.cost;
    schedule.trips = trips;
    schedule.cost = cost;
  }

  /** Puts an order wherever it adds the least, if anyone can take it. */
  place(order: MatchOrder): void {
    let best: { schedule: Schedule; trips: readonly Trip[]; cost: number } | undefined;
    let leastAdded = Number.POSITIVE_INFINITY;
    let tried = 0;
    let idleTried = 0;
    for (const schedule of this.nearest.get(order) ?? []) {
      const isIdle = schedule.trips.length === 0;
      if (best && tried++ >= NEAREST_TRIED) {
        if (idleTried >= IDLE_TRIED) break;
        if (!isIdle) continue;
      }
      if (isIdle) idleTried++;
      for (const trips of waysToAdd(schedule, order)) {
        const cost = tripsCost(this.problem, schedule.driver, trips);
        if (cost - schedule.cost >= leastAdded) continue;
        leastAdded = cost - schedule.cost;
        best = { schedule, trips, cost };
      }
    }
    if (!best) return;
    this.change(order, best.schedule, best.trips, best.cost);
    this.scheduleOf.set(order, best.schedule);
    this.cost -= this.unplacedCost(order);
  }

  remove(order: MatchOrder): void {
    const schedule = this.scheduleOf.get(order);
    if (!schedule) return;
    const { boarding } = schedule.driver;
    const trips = schedule.trips
      .map((trip) => (trip.includes(order) ? trip.filter((each) => each !== order) : trip))
      .map((trip, index) => (index === 0 && trip.length === boarding.length ? boarding : trip))
      .filter((trip) => trip.length > 0);
    this.change(order, schedule, trips, tripsCost(this.problem, schedule.driver, trips));
    this.scheduleOf.delete(order);
    this.cost += this.unplacedCost(order);
  }

  /** Makes the draft as it stands the one that `keepIfBetter` compares with. */
  keep(): void {
    this.before.clear();
    this.moved.clear();
    this.costBefore = this.cost;
  }

  keepIfBetter(): void {
    // A tie goes back too, so that of two like orders the older keeps the nearer driver.
    if (!(this.cost < this.costBefore - 0.001)) {
      for (const [schedule, old] of this.before) Object.assign(schedule, old);
      for (const [order, schedule] of this.moved)
        schedule ? this.scheduleOf.set(order, schedule) : this.scheduleOf.delete(order);
      this.cost = this.costBefore;
    }
    this.keep();
  }
}
