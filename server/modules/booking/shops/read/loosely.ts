// Shops leave out, blank and retype fields freely. Only an order with no id is unreadable.

import * as z from 'zod';
import { readInstant } from '../../../../../domain/time/localTime.ts';

const LONGEST_TEXT = 10_000;

/** PostgreSQL can store neither a NUL nor half a surrogate pair. */
const storable = (value: string): string => value.slice(0, LONGEST_TEXT).replace(/[\0\p{Surrogate}]/gu, '');

export const text = z
  .union([z.string(), z.number()])
  .transform((value) => storable(String(value)).trim() || null)
  .catch(null);

export const number = text.transform((value) =>
  value && Number.isFinite(Number(value)) ? Number(value) : null,
);

/** With no offset, it is in UTC. */
export const time = text.transform((value) =>
  /^[12]\d{3}-/.test(value ?? '') ? readInstant(value ?? '', 'UTC') : null,
);

export const flag = z.boolean().nullable().catch(null);

/** One that is missing has all of its fields blank. */
export function group<S extends z.ZodRawShape>(shape: S): z.ZodType<z.output<z.ZodObject<S>>> {
  const fields = z.object(shape);
  return fields.catch(fields.parse({}));
}

export const list = <T>(item: z.ZodType<T>): z.ZodType<T[]> => z.array(item).catch([]);

export const remoteId = text.pipe(z.string().max(255));

export function jsonIn(body: string): unknown {
  try {
    // An id may exceed 2^53, where two orders would become one.
    return JSON.parse(body.replace(/("id"\s*:\s*)(\d{15,})/g, '$1"$2"'));
  } catch {
    return undefined;
  }
}
