// The browsers' calls, typed from the OpenAPI document. The phones load this, so it imports no zod.
import type { Operations } from './generated.ts';

/** A method and a path, such as `GET /orders/{id}`. Paths are under `/api/v2` unless they start with `/api`. */
export type Operation = keyof Operations;

export type Reply<O extends Operation> = Operations[O]['reply'];

/** Its `params`, `query` and `body`, as far as it takes them. */
export type Input<O extends Operation> = Operations[O]['input'];

export type Body<O extends Operation> = Input<O> extends { body?: infer B } ? NonNullable<B> : never;

/** As a function's last arguments: the input may be left out when nothing in it is required. */
export type InputArguments<O extends Operation> =
  Record<never, never> extends Input<O> ? [input?: Input<O>] : [input: Input<O>];

/** The operations for which `I` is enough. */
export type Taking<I> = { [O in Operation]: I extends Input<O> ? O : never }[Operation];

export const API = '/api/v2';

interface AnyInput {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
}

export function urlOf<O extends Operation>(operation: O, ...[input]: InputArguments<O>): string {
  const { params = {}, query = {} }: AnyInput = input ?? {};
  const path = operation
    .slice(operation.indexOf('/'))
    .replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(params[name])));
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return (path.startsWith('/api/') ? path : API + path) + (search && `?${search}`);
}

/** What `fetch` needs, less the headers. */
export function requestOf<O extends Operation>(
  operation: O,
  ...input: InputArguments<O>
): { url: string; method: string; body: string | undefined } {
  const { body }: AnyInput = input[0] ?? {};
  const method = operation.slice(0, operation.indexOf(' '));
  return { url: urlOf(operation, ...input), method, body: JSON.stringify(body) };
}
