export function groupBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export const idsOf = (records: readonly { id: number }[]): number[] => records.map(({ id }) => id);

export const keyedById = <R extends { id: number }>(records: readonly R[]): Map<number, R> =>
  new Map(records.map((record) => [record.id, record]));

export function chunksOf<T>(items: readonly T[], size: number): T[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

/** For a key that was put in the map a moment ago. */
export function valueAt<K, V>(map: ReadonlyMap<K, V>, key: K): V {
  if (!map.has(key)) throw new Error(`Nothing is known of ${key}`);
  return map.get(key) as V;
}

/** The list's entry at `index`, going round again past its end. */
export function nth<T>(list: readonly T[], index: number): T {
  const entry = list[index % list.length];
  if (entry === undefined) throw new Error('There is nothing to choose from');
  return entry;
}

export const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** Takes items off the front of `items` until they weigh `most`. */
export function takeUpTo<T>(items: T[], most: number, weigh: (item: T) => number): T[] {
  let weight = 0;
  const last = items.findIndex((item) => {
    weight += weigh(item);
    return weight >= most;
  });
  return items.splice(0, last === -1 ? items.length : last + 1);
}

export const sum = (amounts: readonly number[]): number => amounts.reduce((total, each) => total + each, 0);
