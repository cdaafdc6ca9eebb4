import fc from 'fast-check';
import { COMMANDS, ON_AN_ORDER } from './commands/index.ts';
import { THREADS } from './threads.ts';

const STEPS_A_DAY = 30;

const dice = fc.noShrink(fc.noBias(fc.array(fc.nat(), { minLength: 24, maxLength: 24 })));
const step = (names, follows) =>
  fc.record({ name: fc.constantFrom(...names), dice, follows: fc.constant(follows) });
const thread = (names) => fc.tuple(...names.map((choices, index) => step(choices.split('|'), index > 0)));

/** Any day. It tells fast-check how to shrink one that was dealt. */
export const anyDay = fc.record({
  terms: dice,
  steps: fc.array(
    fc.record({
      name: fc.noShrink(fc.constantFrom(...Object.keys(COMMANDS))),
      dice,
      follows: fc.noShrink(fc.boolean()),
    }),
    { maxLength: 200 },
  ),
});

/** Shuffles threads of commands, and cuts them into days. */
export function deal(threads, seed) {
  const deck = fc
    .tuple(...threads.map(thread))
    .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));
  const [shuffled] = fc.sample(deck, { seed, numRuns: 1, unbiased: true });
  const days = [[]];
  for (const steps of shuffled) {
    if (days.at(-1).length >= STEPS_A_DAY) days.push([]);
    days.at(-1).push(...steps);
  }
  const terms = fc.sample(dice, { seed, numRuns: days.length });
  return days.map((steps, index) => ({ terms: terms[index], steps }));
}

const FREE_THREAD = [
  'book|book several drops|book there and back|book at the depot|collect|fail an attempt|hand over',
  ...Array(6).fill(ON_AN_ORDER.join('|')),
];

/** Every thread, and by itself each command that none of them is sure to have. */
const DECK = [
  ...THREADS,
  ...Object.keys(COMMANDS)
    .filter((name) => !THREADS.flat().includes(name))
    .map((name) => [name]),
];

/** The days of the deck, and then of threads in which anything may follow anything. */
export const daysOfSeed = (seed, freeThreads) => [
  ...deal(DECK, seed),
  ...deal(Array(freeThreads).fill(FREE_THREAD), seed),
];
