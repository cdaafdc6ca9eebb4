import * as z from 'zod';
import { LARGEST_ID } from '../../../../domain/entities/fields.ts';

/** The largest page that the API's clients ask for, and a little more. */
const LARGEST_PAGE = 100_000;
const USUAL_PAGE = 25;

function inJson<T>(shape: z.ZodType<T>): z.ZodType<T, string> {
  const read = z.string().transform((text, context) => {
    try {
      return JSON.parse(text) as unknown;
    } catch {
      context.addIssue({ code: 'custom', message: 'json' });
      return z.NEVER;
    }
  });
  return read.pipe(shape);
}

const position = z.int().min(0).max(Number.MAX_SAFE_INTEGER);
const count = z.coerce.number().int().min(1).max(LARGEST_ID);
const direction = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['asc', 'desc']));

export const listQuery = z.object({
  sort: inJson(z.tuple([z.string(), direction])).optional(),
  range: inJson(
    z.tuple([position, position]).refine(([first, last]) => first <= last, 'backwards'),
  ).optional(),
  filter: inJson(z.record(z.string(), z.unknown())).optional(),
  page: count.optional(),
  per_page: count.optional(),
});
export type ListQuery = z.output<typeof listQuery>;

/** With no paging asked for, the page is as large as one can be: a list of ids must come back whole. */
export function pageOf({ range, page, per_page }: ListQuery): { offset: number; limit: number } {
  if (range) return { offset: range[0], limit: Math.min(range[1] - range[0] + 1, LARGEST_PAGE) };
  const limit = Math.min(per_page ?? (page ? USUAL_PAGE : LARGEST_PAGE), LARGEST_PAGE);
  return { offset: ((page ?? 1) - 1) * limit, limit };
}
