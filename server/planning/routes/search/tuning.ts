/** The search's constants. One set serves every problem. */
export const TUNING = {
  // Ruin
  meanRemoved: 11.5,
  longestRun: 11,
  splitChance: 0.5,
  splitEndChance: 0.25,
  /** Full vehicles take back only what fits exactly, so more is removed to give them a choice. */
  ruinIfOverfull: 2,
  /** A route of this many stops may lose several runs, each with this chance at each of its stops nearby. */
  longRoute: 40,
  againChance: 0.2,
  /** Plain routes of this many stops lose so many times more, since it takes that to change their shape. */
  hugeRoute: 90,
  ruinIfHuge: 2,
  /** How often a reload within a run goes too. */
  joinTripsChance: 0.1,
  /** So many ruins in a row begin among so many neighbours, which keeps what they need in the processor's cache. */
  focusFor: 32,
  focusSize: 10,

  // Recreate
  blink: 0.008,
  /** In a plain problem an order is tried beside this many neighbours. */
  nearNeighbours: 18,
  nearWithWindows: 42,
  /** How many tours' ways out and home it is also tried on, on average. */
  wideTours: 4,
  /** In any other it is tried along the tours of this many neighbours, or along all if they are this few. */
  nearTours: 20,
  fewTours: 4,
  /** How often the first order is given a tour of its own. */
  openChance: 0.02,
  openChanceIfMixed: 0.12,
  /** On how many vehicles a group is tried. */
  groupTries: 3,
  /** How many left-out orders are tried again in one iteration. */
  retried: 8,

  // Other moves
  /** How many neighbours a stop tries to link to, and at what share of the temperature. */
  relinked: 10,
  relinkHeat: 0.45,
  /** How many stops try in one iteration where there are windows, which rule out most links. Elsewhere one does. */
  relinksWithWindows: 2,
  /** How often an iteration begins by changing vehicles, and how often cut routes first get smaller ones. */
  fleetChance: 0.07,
  shrinkChance: 0.6,

  // Cooling
  /** The first and last temperatures, in short trips. The more rules there are, the more heat it takes. */
  hot: 1.5,
  cold: 0.07,
  hotIfMixed: 3,
  hotIfTimed: 7,
  hotIfNotPlain: 7,
  coldIfConstrained: 0.1,
  /** What the prices of work multiply all costs by, about. */
  heatIfBalanced: 3,
  /** Over this last share of the cooling, the temperature falls on to nothing. */
  quench: 0.2,
  /** How far into the cooling it goes back to its best plan, to polish that. */
  polishFrom: 0.97,
  /** How far into the cooling it begins, if it is given a whole plan. */
  headStart: 0.5,
  /** One or two routes of up to this many stops soon settle, so they are cooled several times, from so far in. */
  quickToSettle: 300,
  coolings: 5,
  reheat: 0.2,

  // Rules that a plain problem's routes may bend
  /** In short trips for an average order's load, and in the cost of driving for as long. */
  firstOverload: 10,
  leastOverload: 0.1,
  firstLateness: 3,
  /** The most that a price moves in one batch of iterations. */
  priceStep: 0.01,
  /** The share of routes that should bend each rule at first. It falls to nothing at `bendUntil`. */
  overloadShare: 0.2,
  lateShare: 0.2,
  bendUntil: 0.85,
  /** The number of routes that still may, on average, and the same from `mendFrom` on. */
  bendFloor: 0.7,
  mendFloor: 0.2,
  mendFrom: 0.9,
  /** What leaving out an order costs, in average costs of serving one, and what the lowest priority adds to 1. */
  firstPrize: 4,
  lastPrize: 30,
  priorityPrize: 5,

  // Making room for left-out orders, whatever the cost
  /** Shares of the budget: for any order, for one that fits alone, and for the last few. */
  firstTryShare: 0.03,
  squeezeShare: 0.3,
  longSqueezeShare: 0.85,
  fewLeftOut: 4,
  /** Up to this many stops, room is made again and again if it took this many iterations, with so many between. */
  smallProblem: 150,
  hardSqueeze: 100,
  tidyFor: 500,

  // Even shares
  /** What a vehicle is paid to set out, in short trips. */
  bonusForUse: 1e5,
  /** What any second of work costs, in seconds of driving. */
  workPrice: 0.05,
  /** That rises by `evenness` for each usual day's length: between two shares of one, and again above a third. */
  evenness: 32,
  shortDay: 0.86,
  evenFrom: 0.97,
  evenUntil: 1.02,
  /** The longest day over the shortest at which no more ways to share out the vehicles are tried. */
  evenEnough: 1.18,
  /** Of two ways, what the longest day's lead over the shortest counts for, beside its length. */
  spreadWeight: 4,
  /** Shares of the budget: for one trial, and for them all. */
  trialShare: 0.04,
  trialsUntil: 0.65,
  /** How far into the cooling a trial begins and ends, and the annealing after them begins. */
  trialFrom: 0.2,
  trialTo: 0.8,
  afterTrials: 0.2,
  /** How often a trial starts from the last one, and not from the best. */
  wander: 0.6,

  // Threads
  /** How often they meet to divide the plan anew, and the least that is worth a thread of its own. */
  meetings: 80,
  stopsInPart: 200,
  routesInPart: 18,
  /** When they meet if they all have the whole plan. */
  raceMeetings: [0.5, 0.65, 0.8, 0.9],
};
