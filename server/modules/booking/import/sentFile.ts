// A file on its way in, and the replies that every kind of import gives.

import { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { DATE_ORDERS, type ImportChoices, type ImportPreview } from '../../../../domain/booking/import.ts';
import { IMPORT_FIELDS, LARGEST_FILE, MOST_ROWS } from '../../../../domain/booking/importFile.ts';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import * as field from '../../../../domain/entities/fields.ts';
import { ROWS_A_PIECE } from '../../platform/records/inPieces.ts';
import { jsonWith, sendJson } from '../../platform/records/sendList.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { LARGEST_BODY, refuseUnstorable } from '../../platform/routes/input.ts';
import { languageOf } from '../../platform/routes/route.ts';
import { csvMarksFor } from '../../platform/sheets/csvMarks.ts';
import { fileTooLarge } from '../../platform/tables/tooLarge.ts';
import { paced } from '../../platform/work/stoppable.ts';
import { badRowsCsv, csvOf } from './previews.ts';
import type { ReadFile } from './read/sheet.ts';

export interface SentFile {
  name: string | null;
  bytes: Buffer;
  choices: ImportChoices;
}

/** A form has its choices beside the file. */
export const bodyLimit = LARGEST_FILE + LARGEST_BODY;

const dateChoices = z.object({ date_order: z.enum(DATE_ORDERS).optional(), day: field.day().optional() });
export const queryChoices = dateChoices.extend({ unread: z.enum(['name', 'keep']).optional() });
/** Room for a heading of 100 characters on every column. */
const MAPPING_KILOBYTES = 64;
const choicesInput = dateChoices.extend({
  mapping: field
    .atMostKilobytes(MAPPING_KILOBYTES, z.record(z.string().max(255), z.enum(IMPORT_FIELDS).nullable()))
    .optional(),
  fixes: z
    .record(z.string(), z.partialRecord(z.enum(IMPORT_FIELDS), z.string().trim().max(10_000)))
    .optional(),
  accepted: z.array(field.id()).max(MOST_ROWS).optional(),
  keep_unread: z.boolean().optional(),
});

function readChoices(value: unknown): ImportChoices {
  try {
    const given = typeof value === 'string' ? JSON.parse(value) : value;
    refuseUnstorable(given, 'choices');
    return parse(choicesInput, given);
  } catch (error) {
    throw error instanceof SyntaxError ? invalid({ choices: 'json' }) : error;
  }
}

async function readForm(request: FastifyRequest): Promise<Partial<SentFile>> {
  const form: Partial<SentFile> = {};
  try {
    for await (const part of request.parts()) {
      if (part.type === 'file')
        Object.assign(form, { bytes: await part.toBuffer(), name: part.filename?.slice(0, 255) });
      else if (part.fieldname === 'choices') form.choices = readChoices(part.value);
    }
  } catch (error) {
    const { statusCode, message } = error as Error & { statusCode?: number };
    throw error instanceof Refusal || statusCode ? error : new Refusal(400, 'unreadable', { cause: message });
  }
  return form;
}

/** The file is the whole body, or a part of a form whose `choices` part is JSON. */
export async function sentFileOf(
  request: FastifyRequest,
  { date_order, day, unread }: z.output<typeof queryChoices>,
): Promise<SentFile> {
  const sent: Partial<SentFile> = request.isMultipart()
    ? await readForm(request)
    : { bytes: request.body as Buffer | undefined };
  const { bytes, name = null, choices } = sent;
  if (!bytes) throw new Refusal(422, 'import_empty');
  if (bytes.length > LARGEST_FILE) throw fileTooLarge();
  return {
    bytes,
    name,
    choices: { date_order, day, ...(unread === 'keep' && { keep_unread: true }), ...choices },
  };
}

const asCsv = (reply: FastifyReply, name: string): FastifyReply =>
  reply.type('text/csv; charset=utf-8').header('content-disposition', `attachment; filename="${name}.csv"`);

export const sendPreview = (reply: FastifyReply, { rows, ...rest }: ImportPreview): never =>
  sendJson(reply, jsonWith(rest, { rows: paced(chunksOf(rows, ROWS_A_PIECE)) })) as never;

const separatorFor = ({ request }: FastifyReply): string =>
  csvMarksFor(request.headers['accept-language']).separator;

export const sendBadRows = (reply: FastifyReply, file: ReadFile): FastifyReply =>
  asCsv(reply, 'bad-rows').send(
    Readable.from(badRowsCsv(file, languageOf(reply.request), separatorFor(reply)), { objectMode: false }),
  );

export const sendTemplate = (reply: FastifyReply, name: string, headings: string[]): FastifyReply =>
  asCsv(reply, name).send(csvOf(headings, separatorFor(reply)));
