import { Readable } from 'node:stream';
import { setFlagsFromString } from 'node:v8';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { asCsv } from './csv.ts';
import type { Sheet } from './sheet.ts';
import { asXlsx } from './xlsx.ts';

const FORMATS = {
  csv: { write: asCsv, type: 'text/csv; charset=utf-8' },
  xlsx: { write: asXlsx, type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' },
};

export type SheetFormat = keyof typeof FORMATS;
export const sheetFormat = z.enum(['csv', 'xlsx']).default('csv');

let writing = 0;

/** Left alone, V8 lets the heap grow to four times what is in use before it collects, and a long export fills that with garbage. */
async function* withTightHeap<T>(chunks: AsyncIterable<T>): AsyncGenerator<T> {
  if (writing++ === 0) setFlagsFromString('--heap-growing-percent=15');
  try {
    yield* chunks;
  } finally {
    if (--writing === 0) setFlagsFromString('--heap-growing-percent=0');
  }
}

export function sendSheet(
  reply: FastifyReply,
  name: string,
  format: SheetFormat,
  sheet: Sheet,
): FastifyReply {
  const { write, type } = FORMATS[format];
  return reply
    .type(type)
    .header('content-disposition', `attachment; filename="${name}.${format}"`)
    .send(Readable.from(withTightHeap<unknown>(write(sheet)), { objectMode: false }));
}
