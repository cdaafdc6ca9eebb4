import * as z from 'zod';
import { billingRunReply, reviewReply } from '../../../../domain/billing/runs.ts';
import { flag, id } from '../../../../domain/entities/fields.ts';
import { act, batchIds } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { runTerms } from './parties.ts';
import { latestRuns, readRun } from './readRuns.ts';
import { reviewRun } from './review.ts';
import { startRun, stopRun } from './startRun.ts';
import { heldFrom, workRun } from './workRun.ts';

export function billingRunRoutes(api: Api): void {
  const config = allow('statements', 'issue');
  api.get(
    '/statements/any/review',
    { config, schema: { querystring: runTerms, response: { 200: reviewReply } } },
    (request) => inTurn(request, 'report', () => reviewRun(readingFor(request), request.query)),
  );

  const body = runTerms.extend({
    except_party_ids: batchIds.optional(),
    email: flag().default(true),
    /** With false it answers at once, and `GET /billing_runs` has its progress. */
    wait: flag().default(true),
  });
  api.post(
    '/statements/any/run',
    { config, schema: { body, response: { 201: billingRunReply } } },
    async (request, reply) => {
      reply.code(201);
      const { wait } = request.body;
      const runId = await act(request, (work) =>
        startRun(work, request.body, wait ? heldFrom(work.now) : null),
      );
      if (wait) await inTurn(request, 'batch', () => workRun(api.app, runId));
      return readRun(readingFor(request), runId, languageOf(request));
    },
  );

  api.get(
    '/billing_runs',
    {
      config,
      schema: { querystring: z.object({ city_id: id() }), response: { 200: z.array(billingRunReply) } },
    },
    (request) => latestRuns(readingFor(request), request.query.city_id, languageOf(request)),
  );
  api.put(
    '/billing_runs/:id/stop',
    { config, schema: { params: byId, response: { 200: billingRunReply } } },
    (request) => act(request, (work) => stopRun(work, request.params.id, languageOf(request))),
  );
}
