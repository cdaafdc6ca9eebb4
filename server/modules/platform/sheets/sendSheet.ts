import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { asCsv } from './csv.ts';
import type { Sheet } from './sheet.ts';
import { withTightHeap } from './tightHeap.ts';
import { asXlsx } from './xlsx.ts';

const FORMATS = {
  csv: { write: asCsv, type: 'text/csv; charset=utf-8' },
  xlsx: { write: asXlsx, type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' },
};

export type SheetFormat = keyof typeof FORMATS;
export const sheetFormat = z.enum(['csv', 'xlsx']).default('csv');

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
