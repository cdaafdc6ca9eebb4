// For a route's `schema.response`, where the reply is no JSON or not always. JSON is stated by its zod shape.

import type { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { LOGO_TYPES } from '../../../../domain/firm/network.ts';

export const PDF = 'application/pdf';
export const CSV = 'text/csv';
export const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

export const BYTES = z.custom<Buffer | Readable | string | FastifyReply>();

interface Media<S> {
  content: Record<string, { schema: S }>;
}

/** A file or a stream, of one of these media types. */
export const media = (...types: string[]): Media<typeof BYTES> => ({
  content: Object.fromEntries(types.map((type) => [type, { schema: BYTES }])),
});

/** JSON, unless the caller asks for one of these media types. */
export const jsonOr = <S extends z.ZodType>(shape: S, ...types: string[]): Media<S | typeof BYTES> => ({
  content: { 'application/json': { schema: shape }, ...media(...types).content },
});

export const SHEET = media(CSV, XLSX);
export const PICTURE = media(...Object.values(LOGO_TYPES));

/** For a redirect, or status 204. */
export const NO_BODY = media();

/** A stream of messages, each of them JSON of this shape. The handler sends the stream, and types its messages itself. */
export const streamOf = (type: string, message: z.ZodType): Media<z.ZodType> => ({
  content: { [type]: { schema: message } },
});
