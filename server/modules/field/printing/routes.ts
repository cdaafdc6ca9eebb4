import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { choice, id } from '../../../../domain/entities/fields.ts';
import type { RunReport } from '../../../../domain/entities/run.ts';
import { runName } from '../../lifecycle/runs/runName.ts';
import { runSource } from '../../lifecycle/runs/runSource.ts';
import { makePdf, sendPdf } from '../../platform/pdf/pdf.ts';
import { readRecord } from '../../platform/records/readRecords.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { media, PDF } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { translate } from '../../platform/texts/texts.ts';
import { drawLabels, PAPERS } from './labels.ts';
import { drawManifest } from './manifest.ts';
import { dropOffsOf, type PrintedParcel, printedParcels } from './printedParcels.ts';

const MOST_ORDERS_PRINTED = 1000;
const onPaper = z.object({ paper: choice(PAPERS).default('4x6') });

async function parcelsOf(request: FastifyRequest, orderIds: readonly number[]): Promise<PrintedParcel[]> {
  const parcels = await printedParcels(readingFor(request), orderIds, languageOf(request));
  if (parcels.length === 0) throw conflict('nothing_to_print');
  return parcels;
}

function sendLabels(
  request: FastifyRequest,
  reply: FastifyReply,
  orderIds: readonly number[],
  paper: (typeof PAPERS)[number],
): Promise<FastifyReply> {
  const language = languageOf(request);
  return sendPdf(reply, 'labels', async () => {
    const parcels = await parcelsOf(request, orderIds);
    return makePdf(translate(language, 'printing.labels'), language, (pdf) =>
      drawLabels(pdf, parcels, paper, request.hangUp),
    );
  });
}

/** What is delivered last is loaded first. */
async function runToLoad(request: FastifyRequest, id: number): Promise<[RunReport, number[]]> {
  const reading = readingFor(request);
  return [await readRecord<RunReport>(reading, runSource, id), (await dropOffsOf(reading, id)).reverse()];
}

export function printRoutes(api: Api): void {
  const config = allow('runs', 'read');
  api.post(
    '/orders/labels',
    {
      config: allow('orders', 'read'),
      schema: {
        body: onPaper.extend({ order_ids: z.array(id()).max(MOST_ORDERS_PRINTED) }),
        response: { 200: media(PDF) },
      },
    },
    (request, reply) => sendLabels(request, reply, request.body.order_ids, request.body.paper),
  );
  api.get(
    '/runs/:id/labels',
    { config, schema: { params: byId, querystring: onPaper, response: { 200: media(PDF) } } },
    async (request, reply) => {
      const [, orderIds] = await runToLoad(request, request.params.id);
      return sendLabels(request, reply, orderIds, request.query.paper);
    },
  );
  api.get(
    '/runs/:id/manifest',
    { config, schema: { params: byId, response: { 200: media(PDF) } } },
    async (request, reply) => {
      const [run, orderIds] = await runToLoad(request, request.params.id);
      const language = languageOf(request);
      const name = runName(run, language);
      const title = `${translate(language, 'printing.manifest')}: ${name}`;
      const facts = [run.place_name, run.user_name].filter(Boolean).join(' · ');
      return sendPdf(reply, `manifest-${run.id}`, async () => {
        const parcels = await parcelsOf(request, orderIds);
        return makePdf(title, language, (pdf) =>
          drawManifest(pdf, title, facts, parcels, language, request.hangUp),
        );
      });
    },
  );
}
