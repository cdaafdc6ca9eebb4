/** The search's constants. One set serves every problem. */
export const TUNING = {
  meanRemoved: 10,
  longestRun: 10,
  /** Full vehicles take back only what fits exactly, so more is removed to give them a choice. */
  ruinIfOverfull: 2,
  splitChance: 0.5,
  splitEndChance: 0.2,
  blink: 0.01,
  /** How often an iteration also tries to link a stop to a neighbour, and how many neighbours it looks at. */
  relinkChance: 0.5,
  relinked: 10,
  /** How often an iteration begins by changing vehicles. */
  fleetChance: 0.07,
  /** Above this many stops, an order is first tried only on the routes of its nearest neighbours. */
  largeProblem: 150,
  nearNeighbours: 30,
  /** How many left-out orders are tried again in one iteration. */
  retried: 8,
  /** The first and last temperatures, in short trips. Windows, limits and mixed fleets need more heat. */
  hot: 3,
  cold: 0.06,
  hotIfConstrained: 7,
  coldIfConstrained: 0.12,
  /** How far into the annealing the search goes back to its best plan, to polish that. */
  polishFrom: 0.85,
  /** The share of the budget that may go on making room for left-out orders, whatever the cost. */
  squeezeShare: 0.3,
  /** In iterations: how long making room takes where the fleet is tight, and how long each plan is then tidied. */
  hardSqueeze: 100,
  tidyFor: 500,
};
