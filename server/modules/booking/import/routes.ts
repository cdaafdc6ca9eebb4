import { Readable } from 'node:stream';
import multipart from '@fastify/multipart';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import {
  DATE_ORDERS,
  importPreviewReply,
  importResultReply,
  importRunReply,
} from '../../../../domain/booking/import.ts';
import { IMPORT_FIELDS, LARGEST_FILE } from '../../../../domain/booking/importFile.ts';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import * as field from '../../../../domain/entities/fields.ts';
import { ROWS_A_PIECE } from '../../platform/records/inPieces.ts';
import { jsonWith, sendJson } from '../../platform/records/sendList.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { act } from '../../platform/routes/act.ts';
import { takeFileBodies } from '../../platform/routes/fileBodies.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { contentHash } from '../../platform/routes/idempotency.ts';
import { LARGEST_BODY, refuseUnstorable } from '../../platform/routes/input.ts';
import { CSV, media } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { fileTooLarge } from '../../platform/tables/tooLarge.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Work } from '../../platform/work/work.ts';
import { refusePastRows } from './candidates.ts';
import { cancelImport, listImports, resultOf } from './importRuns.ts';
import { type OpenedUpload, openUpload, type Upload } from './openUpload.ts';
import { badRowsCsv, csvOf, previewImport } from './previewImport.ts';
import { demandAddressColumn } from './read/readOrders.ts';
import { beginImport, runImport } from './runImport.ts';
import { undoImport } from './undoImport.ts';

const TEMPLATE = [
  ...[
    'external_id',
    'first_name',
    'last_name',
    'phone',
    'email',
    'address_line_1',
    'address_line_2',
    'postal_code',
  ],
  ...['lat', 'lng', 'window_start_at', 'window_end_at', 'weight_kg', 'parcels', 'cash_due', 'note'],
  ...['volume_l', 'service_minutes', 'ready_at', 'pickup_window_start_at', 'pickup_window_end_at'],
];

const dateChoices = z.object({ date_order: z.enum(DATE_ORDERS).optional(), day: field.day().optional() });
const querystring = dateChoices.extend({ place_id: field.id(), company_id: field.id().optional() });
/** Room for a heading of 100 characters on every column. */
const MAPPING_KILOBYTES = 64;
const choicesInput = dateChoices.extend({
  mapping: field
    .atMostKilobytes(MAPPING_KILOBYTES, z.record(z.string().max(255), z.enum(IMPORT_FIELDS).nullable()))
    .optional(),
  fixes: z
    .record(z.string(), z.partialRecord(z.enum(IMPORT_FIELDS), z.string().trim().max(10_000)))
    .optional(),
});
type Uploading = FastifyRequest<{ Querystring: z.output<typeof querystring> }>;

function readChoices(value: unknown): Upload['choices'] {
  try {
    const given = typeof value === 'string' ? JSON.parse(value) : value;
    refuseUnstorable(given, 'choices');
    return parse(choicesInput, given);
  } catch (error) {
    throw error instanceof SyntaxError ? invalid({ choices: 'json' }) : error;
  }
}

async function readForm(request: Uploading): Promise<Partial<Upload>> {
  const form: Partial<Upload> = {};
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
async function withUpload<T>(
  request: Uploading,
  use: (upload: OpenedUpload, sent: Upload) => Promise<T>,
): Promise<T> {
  const { place_id, company_id, ...dates } = request.query;
  const sent = request.isMultipart()
    ? await readForm(request)
    : { bytes: request.body as Buffer | undefined };
  const { bytes, name = null, choices } = sent as Partial<Upload>;
  if (!bytes) throw new Refusal(422, 'import_empty');
  if (bytes.length > LARGEST_FILE) throw fileTooLarge();
  const upload = { place_id, company_id, bytes, name, choices: { ...dates, ...choices } };
  return inTurn(request, 'import', async () => {
    const reading = readingFor(request);
    return use(await refusePastRows(reading, await openUpload(reading, upload)), upload);
  });
}

const asCsv = (reply: FastifyReply, name: string): FastifyReply =>
  reply.type('text/csv; charset=utf-8').header('content-disposition', `attachment; filename="${name}.csv"`);

/** A plugin of its own, as an upload's body is the file itself. */
export async function importRoutes(api: Api): Promise<void> {
  const { app } = api;
  takeFileBodies(api, fileTooLarge);
  await api.register(multipart, {
    limits: { fileSize: LARGEST_FILE, files: 1, fields: 10, parts: 11, fieldSize: LARGEST_BODY },
  });

  const config = allow('orders', 'create');
  // A form has its choices beside the file.
  const bodyLimit = LARGEST_FILE + LARGEST_BODY;
  api.post(
    '/orders/import',
    { config, bodyLimit, schema: { querystring, response: { 200: importResultReply } } },
    (request) =>
      withUpload(request, async (upload, { bytes, name, ...terms }) => {
        demandAddressColumn(upload.file);
        let begun: number | undefined;
        const begin = async (work: Work): Promise<number> => (begun = await beginImport(work, upload, name));
        const id = await act(request, begin, '', { ...terms, file: contentHash(bytes) });
        if (id === begun) await runImport(app, viewerOf(request), id, upload, languageOf(request));
        return resultOf(app, viewerOf(request), id);
      }),
  );
  api.post(
    '/orders/import/preview',
    { config, bodyLimit, schema: { querystring, response: { 200: importPreviewReply } } },
    async (request, reply) => {
      const { rows, ...rest } = await withUpload(request, (upload) =>
        previewImport(readingFor(request), upload, languageOf(request)),
      );
      return sendJson(reply, jsonWith(rest, { rows: paced(chunksOf(rows, ROWS_A_PIECE)) })) as never;
    },
  );
  api.post(
    '/orders/import/bad_rows',
    { config, bodyLimit, schema: { querystring, response: { 200: media(CSV) } } },
    async (request, reply) => {
      const csv = await withUpload(request, async ({ file }) => badRowsCsv(file, languageOf(request)));
      return asCsv(reply, 'bad-rows').send(Readable.from(csv, { objectMode: false }));
    },
  );
  api.get(
    '/orders/import/template',
    { config, schema: { response: { 200: media(CSV) } } },
    (_request, reply) => asCsv(reply, 'orders').send(csvOf(TEMPLATE)),
  );

  api.get(
    '/imports',
    {
      config,
      schema: {
        querystring: z.object({ place_id: field.id().optional() }),
        response: { 200: z.array(importRunReply) },
      },
    },
    (request) => listImports(readingFor(request), request.query),
  );
  const one = {
    config: allow('orders', 'cancel'),
    schema: { params: byId, response: { 200: importRunReply } },
  };
  api.put('/imports/:id/cancel', one, (request) =>
    act(request, (work) => cancelImport(work, request.params.id)),
  );
  api.put('/imports/:id/undo', one, (request) => undoImport(app, viewerOf(request), request.params.id));
}
