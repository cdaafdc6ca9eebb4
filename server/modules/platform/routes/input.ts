import type * as z from 'zod';
import { invalid, notFound, Refusal } from '../refusals/refusal.ts';
import { parse } from '../refusals/validation.ts';
import type { Api } from './route.ts';

export const LARGEST_BODY = 2 * 1024 * 1024;
const DEEPEST_NESTING = 32;

/** PostgreSQL can store neither a NUL nor half a surrogate pair. */
const isStorable = (text: string): boolean => !text.includes('\0') && !/\p{Surrogate}/u.test(text);

export function refuseUnstorable(value: unknown, name: string, depth = 0): void {
  if (typeof value === 'string' && !isStorable(value)) throw invalid({ [name]: 'characters' });
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
  if (depth === DEEPEST_NESTING) throw invalid({ [name]: ['nesting', { limit: DEEPEST_NESTING }] });

  for (const [key, inner] of Object.entries(value)) {
    refuseUnstorable(key, name);
    refuseUnstorable(inner, depth < 2 && !Array.isArray(value) ? key : name, depth + 1);
  }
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
