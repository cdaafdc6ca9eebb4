import { isOneSlip } from './spelling.ts';

/** Sorted keys, each with a number. A key may come more than once. */
export interface KeyIndex {
  keys: string[];
  values: Int32Array;
}

export function keyIndexOf(entries: [key: string, value: number][]): KeyIndex {
  entries.sort(([a], [b]) => (a < b ? -1 : Number(a > b)));
  return { keys: entries.map(([key]) => key), values: Int32Array.from(entries, ([, value]) => value) };
}

function firstFrom(keys: readonly string[], key: string): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((keys[middle] as string) < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

const rangeOf = ({ keys }: KeyIndex, start: string): [number, number] => [
  firstFrom(keys, start),
  firstFrom(keys, `${start}\uffff`),
];

export const valuesAt = ({ keys, values }: KeyIndex, key: string): Int32Array =>
  values.subarray(firstFrom(keys, key), firstFrom(keys, `${key}\0`));

export const valuesStarting = (index: KeyIndex, start: string): Int32Array =>
  index.values.subarray(...rangeOf(index, start));

/** The same keys from both ends, as one slip leaves either the first half of a key whole or the second. */
export interface SlipIndex {
  forward: KeyIndex;
  backward: KeyIndex;
}

const reversed = (key: string): string => [...key].reverse().join('');

export const slipIndexOf = (entries: [string, number][]): SlipIndex => ({
  forward: keyIndexOf(entries),
  backward: keyIndexOf(entries.map(([key, value]) => [reversed(key), value])),
});

function slipsAfterHalf(index: KeyIndex, key: string): number[] {
  const [from, to] = rangeOf(index, key.slice(0, (key.length - 1) >> 1));
  const found: number[] = [];
  for (let at = from; at < to; at++)
    if (isOneSlip(key, index.keys[at] as string)) found.push(index.values[at] as number);
  return found;
}

export const valuesOneSlipFrom = ({ forward, backward }: SlipIndex, key: string): number[] => [
  ...new Set([...slipsAfterHalf(forward, key), ...slipsAfterHalf(backward, reversed(key))]),
];
