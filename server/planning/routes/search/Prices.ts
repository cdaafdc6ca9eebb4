import { sum } from '../../../../domain/collections/lists.ts';
import { TUNING } from './tuning.ts';

const squareAbove = (value: number, from: number): number =>
  value > from ? (value - from) * (value - from) : 0;

/** What the search charges for working time, so as to share it evenly. */
export class Prices {
  /** What a second of driving costs, and the usual length of a day, while work is shared evenly; else 0. */
  second = 0;
  usualWork = 1;

  /**
   * Every second costs something, so no detour or wait ever pays. One costs little in a short day, and much in a
   * long one. In all days of about the usual length it costs the same, so those are planned by their real cost.
   */
  ofWork(seconds: number): number {
    const share = seconds / this.usualWork;
    const rise =
      squareAbove(share, TUNING.shortDay) -
      squareAbove(share, TUNING.evenFrom) +
      squareAbove(share, TUNING.evenUntil);
    return this.second * (TUNING.workPrice * seconds + (TUNING.evenness / 2) * rise * this.usualWork);
  }

  /** The usual day is the mean. A median would let most routes stay long beside a few short ones. */
  follow(works: number[]): void {
    const mean = sum(works) / works.length;
    this.usualWork += ((mean || 1) - this.usualWork) * 0.2;
  }
}
