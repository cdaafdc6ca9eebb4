import { nth } from './lists.ts';

/** Gives a number from 0 up to 1, as `Math.random` does. */
export type Random = () => number;

/** The same numbers each time, so that a stored demo finds its town unchanged and a search repeats. */
export function seededRandom(seed: number): Random {
  let state = seed;
  return () => {
    // Signed, since an unsigned state would be allocated anew at every other call.
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) | 0;
    return (state >>> 0) / 2 ** 32;
  };
}

export const pick = <T>(list: readonly T[], random: Random = Math.random): T =>
  nth(list, Math.floor(random() * list.length));
