import type { Window } from '../problem.ts';

/** The latest time for what cannot be done at all. The search's clock starts at 0. */
const NEVER = -1;

/** When something may start, and how long it takes. */
export class Slot {
  // Fields that are numbers from the first are read faster than ones that begin as undefined.
  opens = 0;
  readonly closes: number = 0;
  readonly service: number = 0;
  readonly several: Window[] | null = null;

  /** There is at least one window, on the search's clock. */
  constructor(service: number, windows: Window[]) {
    this.opens = windows[0]![0];
    this.closes = windows.at(-1)![1];
    this.service = service;
    if (windows.length > 1) this.several = windows;
  }

  /** For an arrival no later than `closes`. */
  earliestStart(arrival: number): number {
    if (arrival <= this.opens) return this.opens;
    return this.several ? nextOpen(this.several, arrival) : arrival;
  }

  /** The latest start that is no later than `time`. */
  latestStart(time: number): number {
    if (time < this.opens) return NEVER;
    if (time >= this.closes) return this.closes;
    return this.several ? lastOpen(this.several, time) : time;
  }
}

function nextOpen(windows: Window[], time: number): number {
  for (const window of windows) if (time <= window[1]) return Math.max(time, window[0]);
  return time;
}

function lastOpen(windows: Window[], time: number): number {
  let index = windows.length - 1;
  while (time < windows[index]![0]) index--;
  return Math.min(time, windows[index]![1]);
}
