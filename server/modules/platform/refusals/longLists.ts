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

/**
 * Zod checks every entry of a list before its length, which for a million bad ones takes seconds. This looks first,
 * and gives the first list that is past its limit, or else how many entries all have.
 */
export function measureLists(
  whole: z.core.$ZodType,
  wholeValue: unknown,
): { long?: LongList; entries: number } {
  let entries = 0;
  function look(shape: z.core.$ZodType, value: unknown, path: Path): LongList | undefined {
    if (typeof value !== 'object' || value === null) return undefined;
    const { def } = (shape as z.core.$ZodTypes)._zod;
    if ('innerType' in def) return look(def.innerType, value, path);
    if (def.type === 'pipe') return look(def.in, value, path) ?? look(def.out, value, path);

    let inner: [string | number, z.core.$ZodType][] = def.type === 'object' ? Object.entries(def.shape) : [];
    if (def.type === 'array' && Array.isArray(value)) {
      const limit = mostEntriesOf(def) ?? value.length;
      if (value.length > limit) return { path, limit };
      entries += value.length;
      inner = value.map((_, index) => [index, def.element]);
    }
    for (const [key, each] of inner) {
      const found = look(each, Reflect.get(value, key), [...path, key]);
      if (found) return found;
    }
    return undefined;
  }
  return { long: look(whole, wholeValue, []), entries };
}
