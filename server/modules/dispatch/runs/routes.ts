import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { removedParcelReply } from '../../../../domain/dispatch/planning.ts';
import { reportedStopReply, runDriverReply, runInvitationReply } from '../../../../domain/dispatch/runs.ts';
import { replyOf } from '../../../../domain/entities/entity.ts';
import { run } from '../../../../domain/entities/run.ts';
import { cancellationInput, cancelRun } from '../../lifecycle/commands/cancelRun.ts';
import { runRecordRoutes } from '../../lifecycle/runs/runRecords.ts';
import { runSource } from '../../lifecycle/runs/runSource.ts';
import { seenStopsOf, withOutcomes } from '../../lifecycle/runs/stops.ts';
import { readRecord } from '../../platform/records/readRecords.ts';
import { readRoutes } from '../../platform/records/routes.ts';
import { act, actOnEach, batchIds, batchReply } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { runCommandRoutes } from './commandRoutes.ts';
import { invitationsTo, removedParcels, runDrivers } from './runDetails.ts';

/** Refuses a run that the caller may not see. */
async function readOfRun<T>(
  request: FastifyRequest<{ Params: { id: number } }>,
  read: (reading: Reading, runId: number) => Promise<T>,
): Promise<T> {
  const reading = readingFor(request);
  await readRecord(reading, runSource, request.params.id);
  return read(reading, request.params.id);
}

export function runRoutes(api: Api): void {
  const cancelling = allow('runs', 'cancel');
  readRoutes(api, runSource);
  api.register(runRecordRoutes);
  runCommandRoutes(api);
  api.get(
    '/runs/drivers',
    { config: allow('runs', 'edit'), schema: { response: { 200: z.array(runDriverReply) } } },
    (request) => runDrivers(readingFor(request)),
  );
  api.get(
    '/runs/:id/removed_parcels',
    {
      config: allow('runs', 'read'),
      schema: { params: byId, response: { 200: z.array(removedParcelReply) } },
    },
    (request) => readOfRun(request, removedParcels),
  );
  api.get(
    '/runs/:id/invitations',
    {
      config: allow('runs', 'edit'),
      schema: { params: byId, response: { 200: z.array(runInvitationReply) } },
    },
    (request) => readOfRun(request, invitationsTo),
  );
  api.post(
    '/runs/batch_cancel',
    {
      config: cancelling,
      schema: { body: cancellationInput.extend({ run_ids: batchIds }), response: { 200: batchReply } },
    },
    (request) => actOnEach(request, request.body.run_ids, (work, id) => cancelRun(work, id, request.body)),
  );

  api.get(
    '/runs/:id/stops',
    {
      config: allow('runs', 'read'),
      schema: { params: byId, response: { 200: z.array(reportedStopReply) } },
    },
    (request) =>
      readOfRun(request, async (reading, id) => withOutcomes(reading, await seenStopsOf(reading, id))),
  );
  api.put(
    '/runs/:id/cancel',
    {
      config: cancelling,
      schema: { params: byId, body: cancellationInput, response: { 200: replyOf(run) } },
    },
    (request) => act(request, (work) => cancelRun(work, request.params.id, request.body)),
  );
  api.delete(
    '/runs/:id',
    { config: cancelling, schema: { params: byId, response: { 200: replyOf(run) } } },
    (request) => act(request, (work) => cancelRun(work, request.params.id, {})),
  );
}
