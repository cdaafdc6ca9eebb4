/** Gives a number from 0 up to 1, as `Math.random` does. */
export type Random = () => number;

/** The same numbers each time, so that a stored demo finds its town unchanged and a search repeats. */
export function seededRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The list's entry at `index`, going round again past its end. */
export function nth<T>(list: readonly T[], index: number): T {
  const entry = list[index % list.length];
  if (entry === undefined) throw new Error('There is nothing to choose from');
  return entry;
}

export const pick = <T>(list: readonly T[], random: Random = Math.random): T =>
  nth(list, Math.floor(random() * list.length));

export const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index);
