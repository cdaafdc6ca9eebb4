import { type Random, seededRandom } from '../../../../domain/collections/random.ts';
import type { RoutingProblem } from '../problem.ts';
import { buildModel } from './buildModel.ts';
import { changeFleet, emptyToursNear } from './changeFleet.ts';
import { absences, bulk, isOverfull, wantsRoom } from './leftOut.ts';
import { Recreator } from './Recreator.ts';
import { relink } from './relink.ts';
import { removeRuns } from './ruin.ts';
import { Solution } from './Solution.ts';
import type { Node } from './Tour.ts';
import { TUNING } from './tuning.ts';

/**
 * Slack induction by string removals (Christiaens and Vanden Berghe, 2020): take out runs of nearby stops, put
 * them back greedily, and accept the result by simulated annealing. It keeps no clock: the caller says how much
 * of the budget is spent. The problem needs at least one order and one vehicle.
 */
export class Search {
  readonly solution: Solution;
  private readonly recreator: Recreator;
  private readonly random: Random;
  /** The share of the budget spent when annealing began; null while room is being made for left-out orders. */
  private annealingFrom: number | null = null;
  private polishing = false;
  private squeezes = 0;
  private tidyings = 0;

  constructor(problem: RoutingProblem, seed: number) {
    this.random = seededRandom(Math.imul(seed + 1, 0x9e3779b1));
    this.solution = new Solution(buildModel(problem));
    this.recreator = new Recreator(this.solution, this.random);
  }

  /** Makes the first plan. Gives the ids of the orders that it had not tried when told to stop. */
  start(mustStop: () => boolean): number[] {
    const { solution, recreator } = this;
    const orders = solution.leftOut.toSorted((a, b) => b.worth - a.worth || b.remoteness - a.remoteness);
    for (const order of orders) order.fitsAlone = recreator.find(order);
    solution.model.isOverfull = isOverfull(solution.model);
    let tried = 0;
    while (tried < orders.length && !mustStop()) {
      const order = orders[tried++]!;
      if (!order.first.tour && recreator.place(order)) recreator.gatherAround(order);
    }
    solution.keep();
    recreator.placement.blink = TUNING.blink;
    return orders
      .slice(tried)
      .filter((order) => !order.first.tour)
      .map((order) => order.given.id);
  }

  /** `spent` runs from 0 to 1. */
  run(iterations: number, spent: number): void {
    const { solution } = this;
    if (this.annealingFrom === null) {
      if (spent < TUNING.squeezeShare && (wantsRoom(solution) || this.isTight)) {
        for (let count = 0; count < iterations; count++) this.makeRoom();
        return;
      }
      solution.returnToBest();
      this.annealingFrom = spent;
    }
    const progress = (spent - this.annealingFrom) / (1 - this.annealingFrom);
    if (progress >= TUNING.polishFrom && !this.polishing) {
      solution.returnToBest();
      this.polishing = true;
    }
    const temperature = this.temperature(progress);
    for (let count = 0; count < iterations; count++) this.anneal(temperature);
  }

  /** Whether making room was hard, in a problem small enough to do it several times. */
  private get isTight(): boolean {
    return this.squeezes > TUNING.hardSqueeze && this.solution.model.nodes.length <= TUNING.largeProblem;
  }

  /**
   * A tight fleet has few plans that serve everything, and annealing cannot cross from one to another.
   * So each that is found is tidied, and then broken up to look for the next.
   */
  private makeRoom(): void {
    const { solution } = this;
    if (wantsRoom(solution)) {
      if (solution.model.isOverfull) this.pack();
      else this.squeeze();
    } else if (++this.tidyings % TUNING.tidyFor > 0) {
      this.anneal(this.temperature(0.5));
    } else {
      const seed = this.anyStop();
      emptyToursNear(solution, seed);
      const feasible = this.settle();
      if (feasible) this.recreator.recreate(seed, Infinity, Infinity);
      if (feasible) solution.keep();
      else solution.undo();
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
    const { solution } = this;
    if (this.random() < TUNING.relinkChance) {
      const maxCost = this.threshold(temperature);
      if (relink(solution, this.anyStop(), maxCost - solution.cost)) this.judge(this.settle(), maxCost);
    }
    const maxCost = this.threshold(temperature);
    this.judge(this.change(solution.loss, maxCost), maxCost);
  }

  /** The most that the next plan may cost. */
  private threshold(temperature: number): number {
    return this.solution.cost - temperature * Math.log(1 - this.random());
  }

  private judge(feasible: boolean, maxCost: number): void {
    const { solution } = this;
    const gain = solution.kept.loss - solution.loss;
    if (feasible && (gain > 0 || (gain === 0 && solution.cost < maxCost))) solution.keep();
    else solution.undo();
  }

  /** Trades orders that have long been left out for ones that have not, until the hard ones are all in. */
  private squeeze(): void {
    const { solution } = this;
    const before = absences(solution.leftOut);
    const changed = this.change(Infinity, Infinity);
    const after = absences(solution.leftOut) + absences(solution.removed);
    const cheaper =
      solution.loss === solution.kept.loss && after === before && solution.cost < solution.kept.cost;
    if (changed && (solution.loss < solution.kept.loss || after < before || cheaper)) solution.keep();
    else solution.undo();
    for (const order of solution.leftOut) order.absences++;
    this.squeezes++;
  }

  /** Trades bulky orders for smaller ones, until the room that this frees takes one more. */
  private pack(): void {
    const { solution } = this;
    const before = bulk(solution.leftOut);
    const maxLoss = solution.loss;
    const changed = this.change(maxLoss, Infinity);
    const freed = bulk(solution.leftOut) + bulk(solution.removed) - before;
    const noWorse = freed > 1e-9 || (freed > -1e-9 && solution.cost < solution.kept.cost);
    if (changed && (solution.loss < maxLoss || (solution.loss === maxLoss && noWorse))) solution.keep();
    else solution.undo();
  }

  private change(maxLoss: number, maxCost: number): boolean {
    const { solution, random } = this;
    const seed = this.anyStop();
    if (solution.model.choosesFleet && random() < TUNING.fleetChance) changeFleet(solution, seed, random);
    removeRuns(solution, seed, random);
    if (!this.settle()) return false;
    this.recreator.recreate(seed, maxLoss, maxCost);
    return true;
  }

  /** False if a route now breaks a rule. Even taking a stop out can, where a detour is quicker than the direct way. */
  private settle(): boolean {
    let feasible = true;
    for (const tour of this.solution.touched) {
      this.solution.settle(tour);
      feasible &&= tour.feasible;
    }
    return feasible;
  }

  private anyStop(): Node {
    const { nodes } = this.solution.model;
    return nodes[Math.floor(this.random() * nodes.length)]!;
  }
}
