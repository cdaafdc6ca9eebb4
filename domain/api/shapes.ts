// What reply shapes are made of, beside zod's own and the fields of `entities/fields.ts`.
import * as z from 'zod';

// Zod would try to compile its shapes, which the pages' content security policy refuses. It decides on making
// its first object, so this is said here, in the file that every file of shapes loads first.
if ('document' in globalThis) z.config({ jitless: true });

/** Makes a shape a component of the OpenAPI document. Merchants' generators name their types after it. */
export function named<S extends z.ZodType>(name: string, shape: S): S {
  z.globalRegistry.add(shape, { id: name });
  return shape;
}

/** Only for a value whose form its sender decides, such as an order's metadata. */
export const freeForm = named('FreeForm', z.unknown());

/** The reply of a command that has nothing to tell. */
export const nothing = named('Nothing', z.object({}));

export const errorReply = named(
  'Error',
  z.object({ code: z.string(), message: z.string(), errors: z.record(z.string(), z.string()) }),
);
