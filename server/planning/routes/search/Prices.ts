import { TUNING } from './tuning.ts';

/** What the search charges beside real costs. The prices move as it goes. */
export class Prices {
  /** For each unit of load over, and each second late or over a limit. Infinity while rules may not be bent. */
  overload = Infinity;
  lateness = Infinity;
  /** The seconds that a metre over a limit counts as. */
  secondsPerMetre = 0.1;
  /** What a second of driving costs, and the usual length of a day, while work is shared evenly. */
  second = 0;
  usualWork = 1;

  get areSoft(): boolean {
    return this.overload < Infinity;
  }

  /** Every second costs something, so no detour or wait ever pays. Near the usual day and past it, each costs more. */
  ofWork(seconds: number): number {
    const over = Math.max(0, seconds - this.usualWork * TUNING.evenFrom);
    return this.second * (TUNING.workPrice * seconds + (TUNING.evenness * over * over) / this.usualWork);
  }
}
