import type { Changes } from '../../../domain/platform/history.ts';

type Fields = Record<string, unknown>;

/** Those of `names` that differ, as a `ChangeList` takes them. */
export function changesBetween(before: Fields, after: Fields, names = Object.keys(after)): Changes {
  const changed = names.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
  return Object.fromEntries(changed.map((name) => [name, { before: before[name], after: after[name] }]));
}
