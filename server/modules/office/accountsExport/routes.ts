import * as z from 'zod';
import {
  ACCOUNTS_FORMATS,
  accountsExportReply,
  nextExportReply,
} from '../../../../domain/billing/accountsExports.ts';
import { id } from '../../../../domain/entities/fields.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { CSV, media } from '../../platform/routes/replies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor } from '../../platform/routes/route.ts';
import { sendSheet } from '../../platform/sheets/sendSheet.ts';
import {
  asReply,
  exportsOf,
  fileName,
  makeExport,
  nextExport,
  readExport,
  salesIn,
  unmarkExport,
} from './exports.ts';
import { sheetOf } from './sheets.ts';

export function accountsExportRoutes(api: Api): void {
  const config = allow('statements', 'issue');
  const terms = z.object({ city_id: id(), format: z.enum(ACCOUNTS_FORMATS) });

  api.get(
    '/accounts_exports',
    {
      config,
      schema: { querystring: terms.pick({ city_id: true }), response: { 200: z.array(accountsExportReply) } },
    },
    async (request) => (await exportsOf(readingFor(request), request.query.city_id)).map(asReply),
  );
  api.get(
    '/accounts_exports/next',
    { config, schema: { querystring: terms, response: { 200: nextExportReply } } },
    (request) => nextExport(readingFor(request), request.query),
  );
  api.post(
    '/accounts_exports',
    {
      config,
      schema: { body: z.object({ accounts_export: terms }), response: { 201: accountsExportReply } },
    },
    (request, reply) => {
      reply.code(201);
      return act(request, async (work) => asReply(await makeExport(work, request.body.accounts_export)));
    },
  );
  api.delete(
    '/accounts_exports/:id',
    { config, schema: { params: byId, response: { 200: accountsExportReply } } },
    (request) => act(request, async (work) => asReply(await unmarkExport(work, request.params.id))),
  );

  const querystring = z.object({ part: z.coerce.number().int().min(1).max(1000).default(1) });
  api.get(
    '/accounts_exports/:id/file',
    { config, schema: { params: byId, querystring, response: { 200: media(CSV) } } },
    async (request, reply) => {
      const [reading, index] = [readingFor(request), request.query.part - 1];
      const stored = await readExport(reading, request.params.id);
      const file = stored.files[index];
      if (!file) throw notFound();
      return sendSheet(reply, fileName(stored, index), 'csv', async () =>
        sheetOf(stored, file, await salesIn(reading, file)),
      );
    },
  );
}
