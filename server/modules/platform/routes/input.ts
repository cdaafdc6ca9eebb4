import type * as z from 'zod';
import { invalid, notFound, Refusal } from '../refusals/refusal.ts';
import { parse } from '../refusals/validation.ts';
import type { Api } from './route.ts';

export const LARGEST_BODY = 2 * 1024 * 1024;
const DEEPEST_NESTING = 32;
/** About what the largest body holds of real records. Tiny values would be seven times as many, each to be checked. */
const MOST_VALUES = 150_000;

/** PostgreSQL can store neither a NUL nor half a surrogate pair. */
const isStorable = (text: string): boolean => !text.includes('\0') && !/\p{Surrogate}/u.test(text);

export function refuseUnstorable(whole: unknown, wholeName: string): void {
  let values = 0;
  function walk(value: unknown, name: string, depth: number): void {
    if (typeof value === 'string' && !isStorable(value)) throw invalid({ [name]: 'characters' });
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
    if (depth === DEEPEST_NESTING) throw invalid({ [name]: ['nesting', { limit: DEEPEST_NESTING }] });

    const entries: unknown[] = Array.isArray(value) ? value : Object.keys(value);
    values += entries.length;
    if (values > MOST_VALUES) throw invalid({ [name]: ['too_many_values', { limit: MOST_VALUES }] });
    for (const entry of entries) {
      walk(entry, name, depth + 1);
      if (entries !== value)
        walk(Reflect.get(value, entry as string), depth < 2 ? (entry as string) : name, depth + 1);
    }
  }
  walk(whole, wholeName, 0);
}

function validate(
  shape: z.ZodType,
  part: string | undefined,
  input: unknown,
): { value: unknown } | { error: Refusal } {
  try {
    refuseUnstorable(input, part ?? 'body');
    return { value: parse(shape, input ?? {}, { isWrapped: part === 'body' }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { error: part === 'params' ? notFound() : error };
  }
}

/** Reads bodies, and holds each part of a request to its route's zod shape. */
export function readInput(http: Api): void {
  const parseJson = http.getDefaultJsonParser('error', 'error');
  // Clients send commands that need no body with all sorts of content types.
  http.removeAllContentTypeParsers();
  http.addContentTypeParser(['application/json', '*'], { parseAs: 'string' }, (request, body, done) =>
    body === '' ? done(null, undefined) : parseJson(request, body as string, done),
  );

  http.setValidatorCompiler<z.ZodType>(
    ({ schema, httpPart }) =>
      (input) =>
        validate(schema, httpPart, input),
  );
  // The tests hold every reply to its shape, so there is nothing to check or strip here.
  http.setSerializerCompiler(() => (reply) => JSON.stringify(reply));
}
