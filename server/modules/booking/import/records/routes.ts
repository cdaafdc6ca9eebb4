import type { FastifyRequest } from 'fastify';
import pLimit from 'p-limit';
import type * as z from 'zod';
import { importPreviewReply, recordsResultReply } from '../../../../../domain/booking/import.ts';
import { type RecordKind, subjectOf } from '../../../../../domain/booking/importFile.ts';
import * as field from '../../../../../domain/entities/fields.ts';
import { act } from '../../../platform/routes/act.ts';
import { inTurn } from '../../../platform/routes/heavyWork.ts';
import { contentHash } from '../../../platform/routes/idempotency.ts';
import { CSV, media } from '../../../platform/routes/replies.ts';
import { type Api, allow, languageOf, readingFor, viewerOf } from '../../../platform/routes/route.ts';
import { translate } from '../../../platform/texts/texts.ts';
import { bodyLimit, queryChoices, sendBadRows, sendPreview, sendTemplate, sentFileOf } from '../sentFile.ts';
import { importRecords } from './importRecords.ts';
import { KINDS } from './kinds.ts';
import { type OpenedRecords, openRecords } from './openRecords.ts';
import { previewRecords, withRulesKept } from './previewRecords.ts';

const querystring = queryChoices.omit({ day: true }).extend({ city_id: field.id().optional() });
type Uploading = FastifyRequest<{ Querystring: z.output<typeof querystring> }>;

/** The same four calls as orders have, for whoever may create such a record. */
export function recordImportRoutes(api: Api, kind: RecordKind): void {
  const { app } = api;
  const config = allow(subjectOf(kind), 'create');
  const options = <R>(reply: R) => ({
    config,
    bodyLimit,
    schema: { querystring, response: { 200: reply } },
  });

  async function checked(request: Uploading): Promise<OpenedRecords> {
    const sent = await sentFileOf(request, request.query);
    return inTurn(request, 'import', async () => {
      const opened = await openRecords(readingFor(request), kind, request.query.city_id, sent);
      return withRulesKept(app, viewerOf(request), opened, request.hangUp);
    });
  }

  // So that the second half of a double click finds the first's reply stored.
  const oneAtATime = pLimit(1);
  api.post(`/${kind}/import`, options(recordsResultReply), async (request) => {
    const { city_id } = request.query;
    const sent = await sentFileOf(request, request.query);
    const content = { city_id, choices: sent.choices, file: contentHash(sent.bytes) };
    // Refuses a key that came with another file, before anything is stored.
    await act(request, async () => null, 'begun', content);
    return inTurn(request, 'import', () =>
      oneAtATime(async () => {
        const opened = await openRecords(readingFor(request), kind, city_id, sent);
        const result = await importRecords(
          app,
          viewerOf(request),
          opened,
          languageOf(request),
          request.hangUp,
        );
        return act(request, async () => result, '', content);
      }),
    );
  });
  api.post(`/${kind}/import/preview`, options(importPreviewReply), async (request, reply) =>
    sendPreview(reply, previewRecords(await checked(request), languageOf(request))),
  );
  api.post(`/${kind}/import/bad_rows`, options(media(CSV)), async (request, reply) =>
    sendBadRows(reply, (await checked(request)).file),
  );
  api.get(
    `/${kind}/import/template`,
    { config, schema: { response: { 200: media(CSV) } } },
    (request, reply) =>
      sendTemplate(
        reply,
        kind,
        KINDS[kind].template.map((each) => translate(languageOf(request), `import.field.${each}`)),
      ),
  );
}
