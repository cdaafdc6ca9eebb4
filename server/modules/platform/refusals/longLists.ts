import type * as z from 'zod';

type Path = (string | number)[];

export interface LongList {
  path: Path;
  limit: number;
}

const mostEntriesOf = ({ checks = [] }: z.core.$ZodArrayDef): number | undefined =>
  (checks as z.core.$ZodChecks[]).flatMap(({ _zod: { def } }) =>
    def.check === 'max_length' ? [def.maximum] : def.check === 'length_equals' ? [def.length] : [],
  )[0];

/** Zod checks every entry of a list before its length, which for a million bad ones takes seconds. This looks first. */
export function findLongList(shape: z.core.$ZodType, value: unknown, path: Path = []): LongList | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const { def } = (shape as z.core.$ZodTypes)._zod;
  if ('innerType' in def) return findLongList(def.innerType, value, path);
  if (def.type === 'pipe') return findLongList(def.in, value, path) ?? findLongList(def.out, value, path);

  const isList = def.type === 'array' && Array.isArray(value);
  const limit = isList ? mostEntriesOf(def) : undefined;
  if (isList && limit !== undefined && value.length > limit) return { path, limit };

  for (const key of isList ? value.keys() : def.type === 'object' ? Object.keys(def.shape) : []) {
    const inner = def.type === 'object' ? def.shape[key] : isList && def.element;
    const found = inner && findLongList(inner, (value as Record<string, unknown>)[key], [...path, key]);
    if (found) return found;
  }
  return undefined;
}
