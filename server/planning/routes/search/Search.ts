import type { Random } from '../../../../domain/collections/random.ts';
import type { Annealer, Part, Scored } from './annealer.ts';
import { Best } from './Best.ts';
import type { SearchModel } from './buildModel.ts';
import { changeFleet, emptyToursNear } from './changeFleet.ts';
import { placeLeftOut } from './firstPlan.ts';
import { absences, bulk, isOverfull, wantsRoom } from './leftOut.ts';
import { Recreator } from './Recreator.ts';
import { Relinker } from './Relinker.ts';
import { Ruiner } from './Ruiner.ts';
import { type Routes, Solution } from './Solution.ts';
import type { Node, SearchOrder } from './Tour.ts';
import { temperatureAt } from './temperature.ts';
import { TUNING } from './tuning.ts';

/** Ruin and recreate, for any problem. Every plan that it passes through keeps every rule. */
export class Search implements Annealer {
  readonly solution: Solution;
  private readonly record: Best;
  private readonly ruiner: Ruiner;
  private readonly recreator: Recreator;
  private readonly relinker: Relinker;
  private squeezes = 0;
  private tidyings = 0;

  constructor(
    model: SearchModel,
    private readonly random: Random,
  ) {
    this.solution = new Solution(model);
    this.record = new Best(this.solution);
    this.ruiner = new Ruiner(this.solution, random);
    this.recreator = new Recreator(this.solution, random);
    this.relinker = new Relinker(this.solution);
  }

  /** Makes the first plan. Gives the orders that it had not tried when told to stop. */
  start(routes: Routes, mustStop: () => boolean): SearchOrder[] {
    const { solution, recreator } = this;
    const { model } = solution;
    solution.load(new Map());
    for (const order of model.orders) order.fitsAlone = recreator.placer.find(order, Infinity);
    model.isOverfull = isOverfull(model);
    solution.load(routes);
    const untried = placeLeftOut(solution, recreator, mustStop);
    this.record.consider();
    recreator.placer.offers.blink = TUNING.blink;
    return untried;
  }

  /** The routes, with those of `orders` that they lack in their cheapest places. */
  filled(routes: Routes, orders: SearchOrder[]): Routes {
    this.solution.load(routes, orders);
    placeLeftOut(this.solution, this.recreator, () => false);
    return this.solution.routes();
  }

  load({ routes, orders, tours }: Part): void {
    this.solution.load(routes, orders, tours);
    this.record.forget();
    this.record.consider();
  }

  run(iterations: number, temperature: number): void {
    const { solution } = this;
    if (solution.nodes.length === 0) return;
    if (solution.prices.second > 0) {
      solution.prices.follow(solution.used.map((tour) => solution.keptOf(tour).work));
      this.record.reprice();
    }
    for (let count = 0; count < iterations; count++) this.anneal(temperature);
  }

  current(): Scored {
    const { solution } = this;
    return { routes: solution.routes(), loss: solution.loss, price: solution.price() };
  }

  best(): Scored {
    const { routes, loss, price } = this.record;
    return { routes: new Map(routes), loss, price };
  }

  /** Whether to go on making room for left-out orders, whatever the cost, with so much of the budget spent. */
  needsRoom(spent: number): boolean {
    const { solution, record } = this;
    // An order that fits nowhere alone may yet fit after another.
    if (spent < TUNING.firstTryShare && solution.leftOut.length > 0) return true;
    if (solution.model.isOverfull && solution.model.isPlain) return false;
    if (spent < TUNING.squeezeShare) return wantsRoom(solution) || this.isTight;
    // So near to serving everything, it is worth going on.
    const isClose = record.leftOut > 0 && record.leftOut <= TUNING.fewLeftOut && !solution.model.isOverfull;
    return spent < TUNING.longSqueezeShare && isClose && wantsRoom(solution);
  }

  makeRoom(iterations: number): void {
    for (let count = 0; count < iterations; count++) this.tryForRoom();
  }

  /** Whether making room for pairs was hard, in a problem small enough to do it several times. */
  private get isTight(): boolean {
    const { nodes, hasPairs } = this.solution.model;
    return hasPairs && this.squeezes > TUNING.hardSqueeze && nodes.length <= TUNING.smallProblem;
  }

  /**
   * A tight fleet has few plans that serve everything, and annealing cannot cross from one to another.
   * So each that is found is tidied, and then broken up to look for the next.
   */
  private tryForRoom(): void {
    const { solution } = this;
    if (wantsRoom(solution)) {
      if (solution.model.isOverfull) this.pack();
      else this.squeeze();
    } else if (!this.isTight || ++this.tidyings % TUNING.tidyFor > 0) {
      this.anneal(temperatureAt(solution.model, 0.5));
    } else {
      const seed = this.anyStop();
      emptyToursNear(solution, seed);
      this.conclude(this.recreator.recreate(seed, Infinity, Infinity));
    }
  }

  private anneal(temperature: number): void {
    const { solution, relinker } = this;
    const allowed = this.tolerance(temperature * TUNING.relinkHeat);
    if (relinker.relink(this.anyStop(), allowed)) this.judge(relinker.isWhole, allowed);
    const maxExtra = this.tolerance(temperature);
    this.judge(this.change(solution.loss, maxExtra), maxExtra);
  }

  /** The most that the next change may add to the price. */
  private tolerance(temperature: number): number {
    return -temperature * Math.log(1 - this.random());
  }

  private judge(isWhole: boolean, maxExtra: number): void {
    const { solution } = this;
    const gain = solution.keptLoss - solution.loss;
    this.conclude(isWhole && gain >= 0 && solution.extra() < (gain > 0 ? Infinity : maxExtra));
  }

  private conclude(isWanted: boolean): void {
    if (!isWanted || !this.solution.isSound()) this.solution.undo();
    else if (this.solution.keep()) this.record.consider();
  }

  /** Trades orders that have long been left out for ones that have not, until the hard ones are all in. */
  private squeeze(): void {
    const { solution } = this;
    const before = absences(solution.leftOut);
    const extra = this.change(Infinity, Infinity) ? solution.extra() : Infinity;
    const after = absences(solution.leftOut) + absences(solution.removed);
    const isCheaper = solution.loss === solution.keptLoss && after === before && extra < 0;
    this.conclude(extra < Infinity && (solution.loss < solution.keptLoss || after < before || isCheaper));
    for (const order of solution.leftOut) order.absences++;
    this.squeezes++;
  }

  /** Trades bulky orders for smaller ones, until the room that this frees takes one more. */
  private pack(): void {
    const { solution } = this;
    const before = bulk(solution.leftOut);
    const maxLoss = solution.loss;
    const extra = this.change(maxLoss, Infinity) ? solution.extra() : Infinity;
    const freed = bulk(solution.leftOut) + bulk(solution.removed) - before;
    const isNoWorse = freed > 1e-9 || (freed > -1e-9 && extra < 0);
    this.conclude(extra < Infinity && (solution.loss < maxLoss || (solution.loss === maxLoss && isNoWorse)));
  }

  private change(maxLoss: number, maxExtra: number): boolean {
    const { solution, random } = this;
    const seed = this.anyStop();
    if (solution.model.choosesFleet && random() < TUNING.fleetChance && !changeFleet(solution, seed, random))
      return false;
    this.ruiner.ruin(seed);
    return this.recreator.recreate(seed, maxLoss, maxExtra);
  }

  private anyStop(): Node {
    const { nodes } = this.solution;
    return nodes[Math.floor(this.random() * nodes.length)]!;
  }
}
