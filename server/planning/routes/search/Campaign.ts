import { type Random, seededRandom } from '../../../../domain/collections/random.ts';
import type { Annealer, Meter, Scored } from './annealer.ts';
import { bestOf, isBetter } from './Best.ts';
import { blend } from './blend.ts';
import type { SearchModel } from './buildModel.ts';
import { divide } from './divide.ts';
import { PlainAnnealer } from './plain/PlainAnnealer.ts';
import { Search } from './Search.ts';
import type { Routes } from './Solution.ts';
import { mostEvenShares, type Shares, sharesOf } from './shareOut.ts';
import type { SearchOrder } from './Tour.ts';
import { pack, type Team, unpack } from './team.ts';
import { inCoolings, temperatureAt } from './temperature.ts';
import { TUNING } from './tuning.ts';

const randomFrom = (seed: number): Random => seededRandom(Math.imul(seed + 1, 0x9e3779b1));

/** As shares of the annealing. After the last but one, the best plan is polished. */
function meetingsFor(parts: number, { size }: Team): number[] {
  if (parts > 1) return Array.from({ length: TUNING.meetings }, (_, index) => (index + 1) / TUNING.meetings);
  return [...(size > 1 ? TUNING.raceMeetings : []), TUNING.polishFrom, 1];
}

/**
 * A whole search, as one thread of a team runs it: a first plan, room for the orders left out, and annealing.
 * The threads meet at fixed shares of the budget, so that a budget of iterations repeats exactly.
 */
export class Campaign {
  readonly search: Search;
  private annealer: Annealer;
  /** The best whole plan as of the last meeting. */
  private leader: Scored;
  /** Whether the annealer has only a part of the problem. */
  private isDivided = false;
  private readonly random: Random;
  /** Gives the same numbers in every thread. */
  private readonly shared: Random;
  readonly untried: SearchOrder[];
  /** How far into the cooling it begins, which is further the more of the plan was given. */
  private headStart: number;

  constructor(
    private readonly model: SearchModel,
    private readonly team: Team,
    private readonly meter: Meter,
    { seed, start, mustStop }: { seed: number; start: Routes; mustStop: () => boolean },
  ) {
    this.random = randomFrom(seed + team.rank * 1_000_003);
    this.shared = randomFrom(seed - 1);
    this.annealer = this.search = new Search(model, this.random);
    const given = [...start.values()].flat().filter(({ order }) => order && !order.locked).length;
    this.headStart =
      (TUNING.headStart * given) / Math.max(1, model.nodes.filter(({ order }) => !order!.locked).length);
    this.untried = this.search.start(start, mustStop);
    this.leader = this.search.best();
  }

  /** The best whole plan so far. */
  best(): Scored {
    const own = this.isDivided ? null : this.annealer.best();
    return own && !isBetter(this.leader, own) ? own : this.leader;
  }

  run(): Scored {
    this.makeRoom();
    const planned = new Set([...this.leader.routes.values()].flat());
    const isFull = this.model.orders.some(({ first, fitsAlone }) => fitsAlone && !planned.has(first));
    if (this.model.isPlain) this.annealer = new PlainAnnealer(this.model, this.random, isFull);
    const shares = this.choosesShares ? this.shareOut() : null;
    this.anneal(isFull);
    if (!shares) return this.leader;
    const found = sharesOf(this.search, this.leader.routes);
    return found.isEven || !isBetter(shares, found) ? this.leader : this.scored(shares.routes);
  }

  /** A plan that was given is changed as little as it can be. */
  private get choosesShares(): boolean {
    const { prices, hasWindows, orders } = this.model;
    const isFree = this.headStart === 0 && !orders.some(({ locked }) => locked);
    return prices.second > 0 && hasWindows && isFree && this.leader.routes.size > 1;
  }

  private scored(routes: Routes): Scored {
    this.search.load({ routes, orders: this.model.orders, tours: this.model.tours });
    return this.search.best();
  }

  /** Each thread tries by itself, until its shares are even. They go on from the most even. */
  private shareOut(): Shares {
    const best = mostEvenShares(this.search, this.leader.routes, this.meter, this.random);
    const { routes } = unpack(this.model, [bestOf(this.team.exchange(pack(best)))]);
    this.leader = this.scored(routes);
    this.headStart = TUNING.afterTrials;
    return sharesOf(this.search, routes);
  }

  /** Each thread tries by itself. They go on from the best plan as soon as one of them is done. */
  private makeRoom(): void {
    const { search, meter, team } = this;
    for (let meeting = 0; ; meeting++) {
      const until = meeting / TUNING.meetings;
      while (meter.spent() < until && search.needsRoom(meter.spent())) search.makeRoom(meter.take());
      const reports = team.exchange({ best: pack(search.best()), isDone: !search.needsRoom(meter.spent()) });
      this.leader = unpack(this.model, [bestOf(reports.map(({ best }) => best))]);
      if (reports.some(({ isDone }) => isDone)) return;
    }
  }

  /** A large plan is divided anew at each meeting. Threads that have the same part race, and go on from the winner. */
  private anneal(isFull: boolean): void {
    const { model, team, meter, headStart } = this;
    const count = this.partCount();
    const settlesSoon = this.leader.routes.size <= 2 && model.nodes.length <= TUNING.quickToSettle;
    const from = meter.spent();
    const progress = (): number => (from < 1 ? (meter.spent() - from) / (1 - from) : 1);
    let { routes } = this.leader;
    for (const until of meetingsFor(count, team)) {
      if (until === 1) routes = this.leader.routes;
      // Only the search that bends no rule takes in whatever order it can, whatever the cost.
      if (until === 1 && isFull) this.annealer = this.search;
      this.annealer.load(divide(model, routes, count, this.shared)[team.rank % count]!);
      this.isDivided = count > 1;
      for (let now = progress(); now < until; now = progress()) {
        const cooled = headStart + (1 - headStart) * (settlesSoon ? inCoolings(now) : now);
        this.annealer.run(meter.take(), temperatureAt(model, cooled), now);
      }
      const next = this.meet(count);
      if (!next) return;
      routes = next;
    }
  }

  private partCount(): number {
    const { model, team, leader } = this;
    // Each thread has its own idea of a usual day, so their prices of work cannot be added up.
    if (model.prices.second > 0) return 1;
    const most = Math.min(model.nodes.length / TUNING.stopsInPart, leader.routes.size / TUNING.routesInPart);
    return Math.max(1, Math.min(team.size, Math.floor(most)));
  }

  /** Updates the leader, and gives the whole plan to go on from; null if the search is over. */
  private meet(count: number): Routes | null {
    const { model, annealer } = this;
    const best = annealer.best();
    const reports = this.team.exchange({
      current: pack(annealer.current()),
      best: best && pack(best),
      isOver: this.meter.spent() >= 1,
    });
    const parts = Array.from({ length: count }, (_, part) =>
      reports.filter((_report, rank) => rank % count === part),
    );
    const sound = parts.map((rivals) => rivals.flatMap((report) => report.best ?? []));
    if (count === 1) for (const rival of sound.flat()) this.takeIn(unpack(model, [rival]));
    else if (sound.every((rivals) => rivals.length > 0))
      this.leader = bestOf([this.leader, unpack(model, sound.map(bestOf))]);
    if (reports.some(({ isOver }) => isOver)) return null;
    return unpack(
      model,
      parts.map((rivals) => bestOf(rivals.map(({ current }) => current))),
    ).routes;
  }

  /** Betters the leader with whatever is better in another whole plan. */
  private takeIn({ routes }: Scored): void {
    this.leader = blend(this.search.solution, this.leader.routes, routes);
  }
}
