import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { inTurn } from '../routes/heavyWork.ts';
import { CSV, XLSX } from '../routes/replies.ts';
import { asCsv } from './csv.ts';
import { csvMarksFor } from './csvMarks.ts';
import type { Sheet } from './sheet.ts';
import { withTightHeap } from './tightHeap.ts';
import { asXlsx } from './xlsx.ts';

const TYPES = { csv: `${CSV}; charset=utf-8`, xlsx: XLSX };

export type SheetFormat = keyof typeof TYPES;
export const sheetFormat = z.enum(['csv', 'xlsx']).default('csv');

/** Makes it when the caller's turn comes. */
export async function sendSheet(
  reply: FastifyReply,
  name: string,
  format: SheetFormat,
  make: () => Promise<Sheet>,
): Promise<FastifyReply> {
  const sheet = await inTurn(reply.request, 'download', make);
  const parts =
    format === 'csv' ? asCsv(sheet, csvMarksFor(reply.request.headers['accept-language'])) : asXlsx(sheet);
  return reply
    .type(TYPES[format])
    .header('content-disposition', `attachment; filename="${name}.${format}"`)
    .send(Readable.from(withTightHeap<unknown>(parts), { objectMode: false }));
}
