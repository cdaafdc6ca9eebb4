import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { code, flag, id, line, optional } from '../../../domain/entities/fields.ts';
import { type Run, run } from '../../../domain/entities/run.ts';
import { orderInput } from '../../../domain/orders/input.ts';
import { act, batchIds } from '../../http/act.ts';
import { type Api, allow, byId, readingFor } from '../../http/route.ts';
import { invalid } from '../../problems.ts';
import { parse } from '../../validation.ts';
import type { Work } from '../../work.ts';
import { actOnOrder } from '../orders/actOnOrder.ts';
import { storeOrder } from '../orders/createOrder.ts';
import { draftOrder } from '../orders/draftOrder.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { readRecord } from '../records/readRecords.ts';
import { updateRecord } from '../records/saveRecord.ts';
import { lockScanned } from '../warehouses/scanIn.ts';
import { addToRun, removeFromRun, resequenceRun } from './changeStops.ts';
import { handOverRun, offersFor } from './duringTheDay.ts';
import { runs } from './keeper.ts';
import { lockOpenRun } from './lockRun.ts';
import { assignRun, inviteToRun } from './runDriver.ts';
import { runSource } from './runSource.ts';

const config = allow('runs', 'edit');
const taking = <Body>(body: Body) => ({ config, schema: { params: byId, body } });

function actOnRun(
  request: FastifyRequest<{ Params: { id: number } }>,
  command: (work: Work, runId: number) => Promise<unknown>,
): Promise<Run> {
  return act(request, async (work) => {
    await command(work, request.params.id);
    return readRecord<Run>(work, runSource, request.params.id);
  });
}

const offersQuery = z.object({ with_queued: z.stringbool().default(false) });

const stopInput = z.object({
  run_id: id(),
  company_id: optional(id()),
  /** An order's id, `{id}`, or the fields of a new order, whose site is the run's unless it names another. */
  order: z.union([id(), z.record(z.string(), z.unknown())]),
});

async function createStop(
  work: Work,
  { run_id, company_id, order }: z.output<typeof stopInput>,
): Promise<{ id: number }> {
  const known = typeof order === 'number' ? order : parse(z.object({ id: optional(id()) }), order).id;
  if (known) return addToRun(work, run_id, await lockOrder(work, known));
  const { place_id } = await lockOpenRun(work, run_id);
  const draft = await draftOrder(work, company_id, parse(orderInput, { place_id, ...(order as object) }));
  if (!draft.input.location) throw invalid({ location: 'required' });
  return addToRun(work, run_id, await storeOrder(work, draft));
}

/** Served under `/api` as well as `/api/v2`. */
export async function runAliasRoute(api: Api): Promise<void> {
  api.put('/runs/:id/alias', taking(z.object({ route_alias: optional(line()) })), (request) =>
    actOnRun(request, (work, runId) => updateRecord(work, runs, runId, request.body)),
  );
}

export function runCommandRoutes(api: Api): void {
  api.register(runAliasRoute);
  const wayPoint = z.object({ run: z.object({ way_point_id: run.writable.way_point_id }) });
  api.put('/runs/:id/way_point', taking(wayPoint), (request) =>
    actOnRun(request, (work, runId) => updateRecord(work, runs, runId, request.body.run)),
  );
  api.post('/runs/:id/invite', taking(z.object({ user_id: id() })), (request) =>
    actOnRun(request, (work, runId) => inviteToRun(work, runId, request.body.user_id)),
  );
  api.post(
    '/runs/:id/assign',
    taking(z.object({ user_id: id().nullable(), force: optional(flag()) })),
    (request) =>
      actOnRun(request, (work, runId) => assignRun(work, runId, request.body.user_id, request.body.force)),
  );
  api.post('/runs/:id/hand_over', taking(z.object({ user_ids: z.array(id()).min(1).max(50) })), (request) =>
    actOnRun(request, (work, runId) => handOverRun(work, runId, request.body.user_ids)),
  );
  api.put('/runs/:id/sequence', taking(z.object({ stop_ids: optional(batchIds) })), (request) =>
    actOnRun(request, (work, runId) => resequenceRun(work, runId, request.body.stop_ids)),
  );
  api.post('/runs/:id/scan', taking(z.object({ barcode: code() })), (request) =>
    actOnOrder(request, async (work) =>
      addToRun(work, request.params.id, await lockScanned(work, request.body.barcode)),
    ),
  );
  api.delete(
    '/runs/:id/orders/:order_id',
    { config, schema: { params: byId.extend({ order_id: id() }) } },
    (request) => actOnRun(request, (work, runId) => removeFromRun(work, runId, request.params.order_id)),
  );
  api.post('/stops', { config, schema: { body: stopInput } }, (request, reply) => {
    reply.code(201);
    return actOnOrder(request, (work) => createStop(work, request.body));
  });
  api.get('/orders/:id/runs', { config, schema: { params: byId, querystring: offersQuery } }, (request) =>
    offersFor(readingFor(request), request.params.id, request.query.with_queued),
  );
}
