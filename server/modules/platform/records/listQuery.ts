import * as z from 'zod';
import { freeObject, LARGEST_ID } from '../../../../domain/entities/fields.ts';

/** The largest page that the API's clients ask for, and a little more. */
export const LARGEST_PAGE = 100_000;
const USUAL_PAGE = 25;
const UNASKED_PAGE = 1000;
/** All that a request's address can hold. */
const QUERY_KILOBYTES = 16;

function inJson<T>(shape: z.ZodType<T>): z.ZodType<T, string> {
  const read = z
    .string()
    .max(QUERY_KILOBYTES * 1024)
    .transform((text, context) => {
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
  .max(255)
  .toLowerCase()
  .pipe(z.enum(['asc', 'desc']));

export const listQuery = z.object({
  sort: inJson(z.tuple([z.string().max(255), direction])).optional(),
  range: inJson(
    z.tuple([position, position]).refine(([first, last]) => first <= last, 'backwards'),
  ).optional(),
  filter: inJson(freeObject(QUERY_KILOBYTES)).optional(),
  page: count.optional(),
  per_page: count.optional(),
});
export const pageQuery = listQuery.pick({ range: true, page: true, per_page: true });
export type ListQuery = z.output<typeof listQuery>;

/** With no paging asked for, a list gives its first rows, but one of ids comes back whole. */
export function pageOf({ range, page, per_page, filter }: ListQuery): { offset: number; limit: number } {
  if (range) return { offset: range[0], limit: Math.min(range[1] - range[0] + 1, LARGEST_PAGE) };
  const unasked = Math.max(UNASKED_PAGE, Array.isArray(filter?.id) ? filter.id.length : 0);
  const limit = Math.min(per_page ?? (page ? USUAL_PAGE : unasked), LARGEST_PAGE);
  return { offset: ((page ?? 1) - 1) * limit, limit };
}
