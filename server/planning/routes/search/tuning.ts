/** The search's constants. One set serves every problem. */
export const TUNING = {
  meanRemoved: 10,
  longestRun: 10,
  splitChance: 0.5,
  splitEndChance: 0.1,
  blink: 0.01,
  gather: true,
  /** How often an iteration also tries to link a stop to a neighbour, and how many neighbours it looks at. */
  relinkChance: 0.5,
  relinked: 10,
  /** How often an iteration begins by changing vehicles. */
  fleetChance: 0.03,
  /** Above this many stops, a job is first tried only on the routes of its nearest neighbours. */
  largeProblem: 300,
  nearNeighbours: 40,
  /** How many left-out jobs are tried again in one iteration. */
  retried: 8,
  /** The first and last temperatures, in short trips. */
  hotWithWindows: 6,
  coldWithWindows: 0.1,
  hot: 2,
  cold: 0.03,
  /** The share of the budget that may go on making room for left-out jobs, whatever the cost. */
  squeezeShare: 0.3,
};
