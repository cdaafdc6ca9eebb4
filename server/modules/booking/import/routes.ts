import multipart from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { importPreviewReply, importResultReply, importRunReply } from '../../../../domain/booking/import.ts';
import { LARGEST_FILE, RECORD_KINDS } from '../../../../domain/booking/importFile.ts';
import * as field from '../../../../domain/entities/fields.ts';
import { act } from '../../platform/routes/act.ts';
import { takeFileBodies } from '../../platform/routes/fileBodies.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { contentHash } from '../../platform/routes/idempotency.ts';
import { LARGEST_BODY } from '../../platform/routes/input.ts';
import { CSV, media } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { fileTooLarge } from '../../platform/tables/tooLarge.ts';
import type { Work } from '../../platform/work/work.ts';
import { type SortedUpload, sortRows } from './candidates.ts';
import { cancelImport, listImports, resultOf } from './importRuns.ts';
import { openUpload, type Upload } from './openUpload.ts';
import { previewImport, withHoursKept } from './previewImport.ts';
import { demandAddressColumn } from './read/readOrders.ts';
import { recordImportRoutes } from './records/routes.ts';
import { beginImport, runImport } from './runImport.ts';
import { bodyLimit, queryChoices, sendBadRows, sendPreview, sendTemplate, sentFileOf } from './sentFile.ts';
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

const querystring = queryChoices.extend({ place_id: field.id(), company_id: field.id().optional() });

async function withUpload<T>(
  request: FastifyRequest<{ Querystring: z.output<typeof querystring> }>,
  use: (upload: SortedUpload, sent: Upload) => Promise<T>,
): Promise<T> {
  const { place_id, company_id } = request.query;
  const upload = { place_id, company_id, ...(await sentFileOf(request, request.query)) };
  return inTurn(request, 'import', async () => {
    const reading = readingFor(request);
    return use(await sortRows(reading, await openUpload(reading, upload)), upload);
  });
}

/** A plugin of its own, as an upload's body is the file itself. */
export async function importRoutes(api: Api): Promise<void> {
  const { app } = api;
  takeFileBodies(api, fileTooLarge);
  await api.register(multipart, {
    limits: { fileSize: LARGEST_FILE, files: 1, fields: 10, parts: 11, fieldSize: LARGEST_BODY },
  });

  for (const kind of RECORD_KINDS) recordImportRoutes(api, kind);

  const config = allow('orders', 'create');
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
      const reading = readingFor(request);
      const preview = await withUpload(request, async (upload) =>
        previewImport(reading, await withHoursKept(reading, upload), languageOf(request)),
      );
      return sendPreview(reply, preview);
    },
  );
  api.post(
    '/orders/import/bad_rows',
    { config, bodyLimit, schema: { querystring, response: { 200: media(CSV) } } },
    async (request, reply) => {
      const { file } = await withUpload(request, (upload) => withHoursKept(readingFor(request), upload));
      return sendBadRows(reply, file);
    },
  );
  api.get(
    '/orders/import/template',
    { config, schema: { response: { 200: media(CSV) } } },
    (_request, reply) => sendTemplate(reply, 'orders', TEMPLATE),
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
