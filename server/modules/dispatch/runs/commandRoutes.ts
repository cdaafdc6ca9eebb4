import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { runOfferReply } from '../../../../domain/dispatch/planning.ts';
import { code, flag, id, line, optional } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import type { RunReport } from '../../../../domain/entities/run.ts';
import { run, runReportReply } from '../../../../domain/entities/run.ts';
import { removeFromRun } from '../../lifecycle/commands/changeStops.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { lockScanned } from '../../lifecycle/orders/lockScanned.ts';
import { editRun } from '../../lifecycle/runs/runRecords.ts';
import { runSource } from '../../lifecycle/runs/runSource.ts';
import { readRecord, refuseUnseen } from '../../platform/records/readRecords.ts';
import { act, batchIds } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { readFetchingFirst } from '../../platform/work/work.ts';
import { reorderRunStops } from '../board/reorderStops.ts';
import { recheckRoute } from '../plans/recheckRoute.ts';
import { handOverRun } from './handOverRun.ts';
import { loadOntoRun } from './loadOntoRun.ts';
import { releaseByHand } from './releaseRuns.ts';
import { assignRun, inviteToRun } from './runDriver.ts';
import { offersFor } from './runOffers.ts';

const config = allow('runs', 'edit');
const taking = <Body, Reply>(body: Body, reply: Reply) => ({
  config,
  schema: { params: byId, body, response: { 200: reply } },
});

function actOnRun(
  request: FastifyRequest<{ Params: { id: number } }>,
  command: (work: Work, runId: number) => Promise<unknown>,
): Promise<RunReport> {
  return act(request, async (work) => {
    await command(work, request.params.id);
    return readRecord<RunReport>(work, runSource, request.params.id);
  });
}

const offersQuery = z.object({ with_queued: z.stringbool().default(false) });

/** Served under `/api` as well as `/api/v2`. */
export async function runAliasRoute(api: Api): Promise<void> {
  api.put('/runs/:id/alias', taking(z.object({ route_alias: optional(line()) }), runReportReply), (request) =>
    actOnRun(request, (work, runId) => editRun(work, runId, request.body)),
  );
}

export function runCommandRoutes(api: Api): void {
  api.register(runAliasRoute);
  const wayPoint = z.object({ run: z.object({ way_point_id: run.writable.way_point_id }) });
  api.put('/runs/:id/way_point', taking(wayPoint, runReportReply), (request) =>
    actOnRun(request, (work, runId) => editRun(work, runId, request.body.run)),
  );
  api.post('/runs/:id/invite', taking(z.object({ user_id: id() }), runReportReply), (request) =>
    actOnRun(request, (work, runId) => inviteToRun(work, runId, request.body.user_id)),
  );
  api.post(
    '/runs/:id/assign',
    taking(z.object({ user_id: id().nullable(), force: optional(flag()) }), runReportReply),
    (request) =>
      actOnRun(request, (work, runId) => assignRun(work, runId, request.body.user_id, request.body.force)),
  );
  api.post(
    '/runs/:id/release',
    { config, schema: { params: byId, response: { 200: runReportReply } } },
    async (request) => {
      await refuseUnseen(readingFor(request), run, request.params.id);
      const rechecked = await recheckRoute(readingFor(request), request.params.id);
      return actOnRun(request, (work, runId) => releaseByHand(work, runId, rechecked));
    },
  );
  api.post(
    '/runs/:id/hand_over',
    taking(z.object({ user_ids: z.array(id()).min(1).max(50) }), runReportReply),
    (request) => actOnRun(request, (work, runId) => handOverRun(work, runId, request.body.user_ids)),
  );
  api.put(
    '/runs/:id/sequence',
    taking(z.object({ stop_ids: optional(batchIds), seen_stop_ids: optional(batchIds) }), runReportReply),
    (request) =>
      actOnRun(request, (work, runId) =>
        reorderRunStops(work, runId, request.body.stop_ids, request.body.seen_stop_ids),
      ),
  );
  api.post(
    '/runs/:id/scan',
    taking(z.object({ barcode: code(), force: optional(flag()) }), orderReply),
    (request) =>
      actOnOrder(request, async (work) =>
        loadOntoRun(
          work,
          request.params.id,
          await lockScanned(work, request.body.barcode),
          request.body.force,
        ),
      ),
  );
  api.delete(
    '/runs/:id/orders/:order_id',
    { config, schema: { params: byId.extend({ order_id: id() }), response: { 200: runReportReply } } },
    (request) => actOnRun(request, (work, runId) => removeFromRun(work, runId, request.params.order_id)),
  );
  api.get(
    '/orders/:id/runs',
    { config, schema: { params: byId, querystring: offersQuery, response: { 200: z.array(runOfferReply) } } },
    (request) =>
      readFetchingFirst(readingFor(request), (reading) =>
        offersFor(reading, request.params.id, request.query.with_queued),
      ),
  );
}
