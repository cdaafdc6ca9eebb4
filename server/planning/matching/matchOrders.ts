import { type Random, seededRandom } from '../../../domain/collections/random.ts';
import { DraftMatching, type Schedule } from './DraftMatching.ts';
import type { Match, MatchOrder, MatchProblem } from './model.ts';
import { leaveAt } from './tripCost.ts';

const TRIES_PER_ORDER = 8;
const MOST_TRIES = 1500;
const LANES_SHAKEN = 3;
const SHAKEN_AMONG = 6;
/** With so many drivers to spare, none is worth keeping near the pickups for the next order. */
const PLENTY_SPARE = 6;

/** Takes an order and those of a few drivers near it out of the draft, and places them again in a random order. */
function shake(draft: DraftMatching, order: MatchOrder, random: Random): void {
  const nearest = draft.nearest.get(order) ?? [];
  const schedules = new Set<Schedule | undefined>([draft.scheduleOf.get(order)]);
  for (let count = 1; count < LANES_SHAKEN; count++)
    schedules.add(nearest[Math.floor(random() * Math.min(nearest.length, SHAKEN_AMONG))]);
  const theirs = [...schedules]
    .flatMap((schedule) => schedule?.trips.flat() ?? [])
    .filter((each) => draft.scheduleOf.has(each));
  const loose = [...new Set([order, ...theirs])].map((each) => ({ each, turn: random() }));
  for (const { each } of loose) draft.remove(each);
  for (const { each } of loose.sort((a, b) => a.turn - b.turn)) draft.place(each);
  draft.keepIfBetter();
}

/**
 * Plans every driver's next few trips for all waiting orders together, and gives each driver's first. The later
 * trips only shape the first: they are planned again next round, with whatever has come in by then.
 * The same problem always gives the same answer.
 */
export function matchOrders(problem: MatchProblem): Match[] {
  const { orders, now, notice } = problem;
  const idle = problem.drivers.filter(
    ({ freeAt, doubt, boarding }) => freeAt - doubt <= now && boarding.length === 0,
  );
  const draft = new DraftMatching(
    idle.length - orders.length >= PLENTY_SPARE ? { ...problem, hub: null } : problem,
  );
  const byUrgency = orders.toSorted(
    (a, b) => b.importance - a.importance || a.readyAt - b.readyAt || a.deadline - b.deadline,
  );
  for (const order of byUrgency) draft.place(order);
  draft.keep();

  const random = seededRandom(1);
  const tries = Math.min(orders.length * TRIES_PER_ORDER, MOST_TRIES);
  for (let count = 0; count < tries; count++)
    shake(draft, byUrgency[count % orders.length] as MatchOrder, random);

  return draft.schedules.flatMap(({ driver, trips: [trip] }) => {
    if (!trip || trip.length === driver.boarding.length) return [];
    const leaving = leaveAt(driver, trip);
    return [{ driver, trip, leaveAt: leaving, isDue: driver.boarding.length > 0 || leaving <= now + notice }];
  });
}
