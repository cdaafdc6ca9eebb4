import { type Random, seededRandom } from '../../../../domain/collections/random.ts';
import { Best } from './Best.ts';
import type { SearchModel } from './buildModel.ts';
import { changeFleet, emptyToursNear, refit } from './changeFleet.ts';
import { placeLeftOut } from './firstPlan.ts';
import { absences, bulk, isOverfull, wantsRoom } from './leftOut.ts';
import { Pricer } from './Pricer.ts';
import { Recreator } from './Recreator.ts';
import { Relinker } from './Relinker.ts';
import { Ruiner } from './Ruiner.ts';
import { type Routes, Solution } from './Solution.ts';
import type { Node, SearchOrder } from './Tour.ts';
import { TUNING } from './tuning.ts';

/**
 * Slack induction by string removals (Christiaens and Vanden Berghe, 2020): take out runs of nearby stops, put
 * them back greedily, and accept the result by simulated annealing. It keeps no clock: the caller says how much
 * of the budget is spent.
 */
export class Search {
  readonly solution: Solution;
  readonly best: Best;
  private readonly pricer: Pricer;
  private readonly ruiner: Ruiner;
  private readonly recreator: Recreator;
  private readonly relinker: Relinker;
  private readonly random: Random;
  /** The share of the budget spent when annealing began; null while room is being made for left-out orders. */
  private annealingFrom: number | null = null;
  /** How far into the cooling it begins. */
  private headStart = 0;
  private polishing = false;
  private squeezes = 0;
  private tidyings = 0;
  /** Seeds stay near one stop for a while, so that what they need stays in the processor's cache. */
  private focus: Node;

  constructor(model: SearchModel, seed: number) {
    this.random = seededRandom(Math.imul(seed + 1, 0x9e3779b1));
    this.solution = new Solution(model);
    this.best = new Best(this.solution);
    this.pricer = new Pricer(this.solution, this.best);
    this.ruiner = new Ruiner(this.solution, this.random);
    this.recreator = new Recreator(this.solution, this.random);
    this.relinker = new Relinker(this.solution);
    this.focus = model.nodes[0]!;
  }

  /** Makes the first plan. Gives the orders that it had not tried when told to stop. */
  start(routes: Routes, mustStop: () => boolean): SearchOrder[] {
    const { solution, recreator } = this;
    const { model } = solution;
    solution.load(new Map());
    for (const order of model.orders) order.fitsAlone = recreator.placer.find(order, Infinity);
    model.isOverfull = isOverfull(model);
    solution.load(routes);
    const free = model.orders.filter((order) => !order.locked).length;
    this.headStart = TUNING.headStart * (1 - solution.leftOut.length / Math.max(1, free));
    const untried = placeLeftOut(solution, recreator, mustStop);
    this.best.consider();
    recreator.placer.blink = TUNING.blink;
    return untried;
  }

  /** `spent` runs from 0 to 1. */
  run(iterations: number, spent: number): void {
    const { solution, pricer } = this;
    if (solution.prices.second > 0) pricer.followWork();
    if (this.annealingFrom === null) {
      if (this.makesRoom(spent)) {
        for (let count = 0; count < iterations; count++) this.makeRoom();
        return;
      }
      solution.load(this.best.routes);
      this.annealingFrom = spent;
    }
    const progress = (spent - this.annealingFrom) / (1 - this.annealingFrom);
    if (progress >= TUNING.polishFrom && !this.polishing) {
      solution.load(this.best.routes);
      pricer.harden();
      this.polishing = true;
    }
    if (!this.polishing && solution.model.features.plain && !wantsRoom(solution)) {
      const share = TUNING.bendShare * Math.max(0, 1 - progress / TUNING.bendUntil);
      pricer.soften(Math.max(share, TUNING.bendFloor / solution.used.length));
    }
    const temperature = this.temperature(this.headStart + progress * (1 - this.headStart));
    for (let count = 0; count < iterations; count++) {
      if (count % TUNING.focusFor === 0) this.focus = this.anyStop();
      this.anneal(temperature);
    }
  }

  private makesRoom(spent: number): boolean {
    const { solution, best } = this;
    if (spent < TUNING.squeezeShare) return wantsRoom(solution) || this.isTight;
    // So near to serving everything, it is worth going on.
    const isClose = best.leftOut > 0 && best.leftOut <= TUNING.fewLeftOut && !solution.model.isOverfull;
    return spent < TUNING.longSqueezeShare && isClose && wantsRoom(solution);
  }

  /** Whether making room was hard, in a problem small enough to do it several times. */
  private get isTight(): boolean {
    return (
      this.squeezes > TUNING.hardSqueeze &&
      this.solution.nodes.length <= TUNING.smallProblem &&
      !this.solution.model.features.plain
    );
  }

  /**
   * A tight fleet has few plans that serve everything, and annealing cannot cross from one to another.
   * So each that is found is tidied, and then broken up to look for the next.
   */
  private makeRoom(): void {
    const { solution } = this;
    this.focus = this.anyStop();
    if (wantsRoom(solution)) {
      if (solution.model.isOverfull) this.pack();
      else this.squeeze();
    } else if (++this.tidyings % TUNING.tidyFor > 0) {
      this.anneal(this.temperature(0.5));
    } else {
      emptyToursNear(solution, this.focus);
      this.conclude(this.recreator.recreate(this.focus, Infinity, Infinity) && solution.extra() < Infinity);
    }
  }

  private temperature(progress: number): number {
    const { hasWindows, choosesFleet, vehicleTypes, shortTrip } = this.solution.model;
    const constrained = hasWindows || choosesFleet || vehicleTypes[0]!.limited;
    const hot = constrained ? TUNING.hotIfConstrained : TUNING.hot;
    const cold = constrained ? TUNING.coldIfConstrained : TUNING.cold;
    return shortTrip * hot * (cold / hot) ** progress;
  }

  private anneal(temperature: number): void {
    const { solution, relinker } = this;
    for (let tries = 0; tries < TUNING.relinks; tries++) {
      const maxExtra = this.tolerance(temperature * TUNING.relinkHeat);
      if (relinker.relink(this.nearFocus(), maxExtra)) this.judge(relinker.isWhole, maxExtra);
    }
    const maxExtra = this.tolerance(temperature);
    this.judge(this.change(this.nearFocus(), solution.loss, maxExtra), maxExtra);
  }

  /** The most that the next change may add to the price. */
  private tolerance(temperature: number): number {
    return -temperature * Math.log(1 - this.random());
  }

  private judge(isWhole: boolean, maxExtra: number): void {
    const { solution } = this;
    if (isWhole && solution.model.hasSiblings) refit(solution);
    const gain = solution.keptLoss - solution.loss;
    this.conclude(isWhole && gain >= 0 && solution.extra() < (gain > 0 ? Infinity : maxExtra));
  }

  private conclude(isWanted: boolean): void {
    if (!isWanted || !this.solution.isSound()) this.solution.undo();
    else if (this.solution.keep()) this.best.consider();
  }

  /** Trades orders that have long been left out for ones that have not, until the hard ones are all in. */
  private squeeze(): void {
    const { solution } = this;
    const before = absences(solution.leftOut);
    const extra = this.change(this.focus, Infinity, Infinity) ? solution.extra() : Infinity;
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
    const extra = this.change(this.focus, maxLoss, Infinity) ? solution.extra() : Infinity;
    const freed = bulk(solution.leftOut) + bulk(solution.removed) - before;
    const isNoWorse = freed > 1e-9 || (freed > -1e-9 && extra < 0);
    this.conclude(extra < Infinity && (solution.loss < maxLoss || (solution.loss === maxLoss && isNoWorse)));
  }

  private change(seed: Node, maxLoss: number, maxExtra: number): boolean {
    const { solution, random } = this;
    const { choosesFleet, hasSiblings } = solution.model;
    if (choosesFleet && random() < TUNING.fleetChance && !changeFleet(solution, seed, random)) return false;
    this.ruiner.ruin(seed);
    if (hasSiblings && random() < TUNING.shrinkChance) refit(solution);
    return this.recreator.recreate(seed, maxLoss, maxExtra);
  }

  private anyStop(): Node {
    const { nodes } = this.solution;
    return nodes[Math.floor(this.random() * nodes.length)]!;
  }

  private nearFocus(): Node {
    const { focus } = this;
    const index = Math.floor(this.random() * (TUNING.focusSize + 1));
    return index < focus.neighbours.length && index < TUNING.focusSize ? focus.neighbours[index]! : focus;
  }
}
