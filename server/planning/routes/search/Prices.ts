import { TUNING } from './tuning.ts';

/** What the search charges for working time, so as to share it evenly. */
export class Prices {
  /** What a second of driving costs, and the usual length of a day, while work is shared evenly; else 0. */
  second = 0;
  usualWork = 1;

  /** Every second costs something, so no detour or wait ever pays. Near the usual day and past it, each costs more. */
  ofWork(seconds: number): number {
    const over = Math.max(0, seconds - this.usualWork * TUNING.evenFrom);
    return this.second * (TUNING.workPrice * seconds + (TUNING.evenness * over * over) / this.usualWork);
  }

  /** The usual day is the median by hours worked, so that neither short shifts nor one far trip set it. */
  follow(works: number[]): void {
    let half = works.reduce((sum, work) => sum + work, 0) / 2;
    const median = works
      .toSorted((a, b) => b - a)
      .find((work) => {
        half -= work;
        return half <= 0;
      });
    this.usualWork += ((median || 1) - this.usualWork) * 0.2;
  }
}
