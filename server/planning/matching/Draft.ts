import { deliveryCost } from '../costs.ts';
import type { MatchDriver, MatchOrder, MatchProblem, Trip } from './model.ts';
import { canJoin, tripsCost } from './tripCost.ts';

const TRIPS_AHEAD = 3;
/** An order is tried with so many of its nearest drivers, and then only with the next few who have nothing to do. */
const NEAREST_TRIED = 10;
const IDLE_TRIED = 3;
/** An order with no driver in the draft is costed as if it waited this much longer. */
const UNPLACED_SECONDS = 3 * 3600;

/** One driver's trips. They are replaced and never changed, so an undo needs only the old ones. */
export interface Lane {
  readonly driver: MatchDriver;
  trips: readonly Trip[];
  cost: number;
}

/** The ways to add an order: at each place in a trip from its pickup, or as a trip of its own. */
function waysToAdd({ driver, trips }: Lane, order: MatchOrder): (readonly Trip[])[] {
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
export class Draft {
  readonly lanes: Lane[];
  readonly laneOf = new Map<MatchOrder, Lane>();
  /** For each order, the lanes of those who may carry it, by how soon they could be at its pickup. */
  readonly nearest = new Map<MatchOrder, Lane[]>();
  /** Leaving an order out adds to it and placing one takes away, so only its changes mean anything. */
  cost = 0;
  private readonly before = new Map<Lane, Pick<Lane, 'trips' | 'cost'>>();
  private readonly moved = new Map<MatchOrder, Lane | undefined>();
  private costBefore = 0;

  constructor(private readonly problem: MatchProblem) {
    this.lanes = problem.drivers.map((driver) => {
      const trips = driver.boarding.length > 0 ? [driver.boarding] : [];
      return { driver, trips, cost: tripsCost(problem, driver, trips) };
    });
    for (const [index, order] of problem.orders.entries())
      this.nearest.set(order, this.rankLanes(order, index));
  }

  private rankLanes(order: MatchOrder, orderIndex: number): Lane[] {
    const { drivers, now, mayCarry, travelSeconds } = this.problem;
    // Seconds and index in one number, as sorting plain numbers is several times faster.
    const keys: number[] = [];
    for (let index = 0; index < drivers.length; index++) {
      const { spot, freeAt, speed, capacity } = drivers[index] as MatchDriver;
      if (order.weight > capacity || !mayCarry(orderIndex, index)) continue;
      keys.push(Math.round(freeAt - now + travelSeconds(spot, order.pickup, speed)) * drivers.length + index);
    }
    return Array.from(Float64Array.from(keys).sort(), (key) => this.lanes[key % drivers.length] as Lane);
  }

  private unplacedCost({ importance, readyAt, deadline }: MatchOrder): number {
    return (
      importance * deliveryCost(Math.max(this.problem.now, readyAt) + UNPLACED_SECONDS, readyAt, deadline)
    );
  }

  private change(order: MatchOrder, lane: Lane, trips: readonly Trip[], cost: number): void {
    if (!this.before.has(lane)) this.before.set(lane, { trips: lane.trips, cost: lane.cost });
    if (!this.moved.has(order)) this.moved.set(order, this.laneOf.get(order));
    this.cost += cost - lane.cost;
    lane.trips = trips;
    lane.cost = cost;
  }

  /** Puts an order wherever it adds the least, if anyone can take it. */
  place(order: MatchOrder): void {
    let best: { lane: Lane; trips: readonly Trip[]; cost: number } | undefined;
    let leastAdded = Number.POSITIVE_INFINITY;
    let tried = 0;
    let idleTried = 0;
    for (const lane of this.nearest.get(order) ?? []) {
      const isIdle = lane.trips.length === 0;
      if (best && tried++ >= NEAREST_TRIED) {
        if (idleTried >= IDLE_TRIED) break;
        if (!isIdle) continue;
      }
      if (isIdle) idleTried++;
      for (const trips of waysToAdd(lane, order)) {
        const cost = tripsCost(this.problem, lane.driver, trips);
        if (cost - lane.cost >= leastAdded) continue;
        leastAdded = cost - lane.cost;
        best = { lane, trips, cost };
      }
    }
    if (!best) return;
    this.change(order, best.lane, best.trips, best.cost);
    this.laneOf.set(order, best.lane);
    this.cost -= this.unplacedCost(order);
  }

  remove(order: MatchOrder): void {
    const lane = this.laneOf.get(order);
    if (!lane) return;
    const { boarding } = lane.driver;
    const trips = lane.trips
      .map((trip) => (trip.includes(order) ? trip.filter((each) => each !== order) : trip))
      .map((trip, index) => (index === 0 && trip.length === boarding.length ? boarding : trip))
      .filter((trip) => trip.length > 0);
    this.change(order, lane, trips, tripsCost(this.problem, lane.driver, trips));
    this.laneOf.delete(order);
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
      for (const [lane, old] of this.before) Object.assign(lane, old);
      for (const [order, lane] of this.moved) lane ? this.laneOf.set(order, lane) : this.laneOf.delete(order);
      this.cost = this.costBefore;
    }
    this.keep();
  }
}
