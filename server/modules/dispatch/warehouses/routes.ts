import { PassThrough } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { FlushResult, PlanMessage, Unplanned } from '../../../../domain/dispatch/planning.ts';
import {
  commitmentReply,
  draftMoveReply,
  draftReply,
  flushResultReply,
  planMessageReply,
  warehouseStockReply,
} from '../../../../domain/dispatch/planning.ts';
import { replyOf } from '../../../../domain/entities/entity.ts';
import { code, id, note, optional } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { place } from '../../../../domain/entities/place.ts';
import { oneByOne } from '../../lifecycle/commands/oneByOne.ts';
import { scanIn } from '../../lifecycle/commands/scanIn.ts';
import { sendThrough } from '../../lifecycle/commands/sendThrough.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { lockScanned } from '../../lifecycle/orders/lockScanned.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { act, actOnAll, batchIds, batchReply } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { streamOf } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { describeRefusal, translate } from '../../platform/texts/texts.ts';
import { commitInput, commitInSteps, seenRoutes } from './commitPlan.ts';
import { draftMoves } from './draftMoves.ts';
import { draftInput, draftPlan, flushInput, limitsOf, selectionInput, timeDraft } from './draftPlan.ts';
import { endPreOrders } from './endPreOrders.ts';
import { mergeInput, mergeWarehouses } from './mergeWarehouses.ts';
import { findWarehouse, loadPreOrders, loadReturned } from './preOrders.ts';

const NDJSON = 'application/x-ndjson';

const config = allow('pre_orders', 'plan');
const taking = <Body, Reply>(body: Body, reply: Reply) => ({
  config,
  schema: { params: byId, body, response: { 200: reply } },
});

const endingInput = selectionInput.extend({
  order_resolution_id: optional(id()),
  resolution_additional_info: optional(note()),
});

/** A line of JSON for each report, and the draft last. Hanging up stops the search. */
function streamDraft(
  request: FastifyRequest,
  reply: FastifyReply,
  warehouseId: number,
  input: z.output<typeof draftInput>,
): FastifyReply {
  const lines = new PassThrough();
  const send = (message: PlanMessage): void =>
    void (lines.writable && lines.write(`${JSON.stringify(message)}\n`));
  inTurn(request, 'plan', () =>
    draftPlan(readingFor(request), warehouseId, input, { onProgress: (progress) => send({ progress }) }),
  )
    .then((draft) => send({ draft }))
    .catch((err: unknown) => {
      if (!(err instanceof Refusal || request.hangUp.aborted)) request.log.error({ err }, 'Planning failed');
      send({
        error: describeRefusal(
          err instanceof Refusal ? err : new Refusal(500, 'internal'),
          languageOf(request),
        ),
      });
    })
    .finally(() => lines.end());
  return reply.type(NDJSON).header('x-accel-buffering', 'no').send(lines);
}

function flushRoutes(api: Api): void {
  api.post('/warehouses/:id/manual_flush', taking(flushInput, flushResultReply), async (request) => {
    const { params, body } = request;
    const draft = await inTurn(request, 'plan', () =>
      draftPlan(readingFor(request), params.id, { ...body, routes: [] }),
    );
    const known = new Set(idsOf(draft.orders));
    const strangers = body.cutoff_time ? [] : (body.order_ids ?? []).filter((each) => !known.has(each));
    const worded = ({ order_id, reason }: Unplanned): FlushResult['unplanned'][number] => ({
      order_id,
      code: reason,
      reason: translate(languageOf(request), `planning.reasons.${reason}`),
    });
    return commitInSteps(request, params.id, seenRoutes(draft), ({ runs, changed }) => {
      const unplanned = [
        ...draft.unplanned,
        ...changed
          .filter(({ is_waiting }) => is_waiting)
          .map(({ order_id }) => ({ order_id, reason: 'changed' })),
        ...strangers.map((order_id) => ({ order_id, reason: 'not_waiting' })),
      ];
      return { runs, unplanned: unplanned.map(worded) };
    });
  });
  for (const name of ['complete', 'cancel'] as const) {
    api.post(`/warehouses/:id/manual_${name}`, taking(endingInput, batchReply), async (request) => {
      const { order_ids, cutoff_time, ...resolution } = request.body;
      const reading = readingFor(request);
      const warehouse = await findWarehouse(reading, request.params.id);
      const waiting = await loadPreOrders(reading, warehouse, request.body, 'end');
      const ids = new Set(idsOf(waiting));
      return actOnAll(request, cutoff_time ? [...ids] : (order_ids ?? [...ids]), (work, some) =>
        endPreOrders(work, some, ids, name, resolution),
      );
    });
  }
}

function draftRoutes(api: Api): void {
  api.post(
    '/warehouses/:id/plan',
    taking(draftInput, streamOf(NDJSON, planMessageReply)),
    async (request, reply) => {
      await findWarehouse(readingFor(request), request.params.id);
      return streamDraft(request, reply, request.params.id, request.body);
    },
  );
  api.post('/warehouses/:id/plan/time', taking(draftInput, draftReply), (request) =>
    inTurn(request, 'report', () => timeDraft(readingFor(request), request.params.id, request.body)),
  );
  api.post(
    '/warehouses/:id/plan/moves',
    taking(draftInput.extend({ order_id: id() }), z.array(draftMoveReply)),
    (request) =>
      inTurn(request, 'report', () => draftMoves(readingFor(request), request.params.id, request.body)),
  );
  api.post('/warehouses/:id/plan/commit', taking(commitInput, commitmentReply), (request) =>
    inTurn(request, 'batch', () =>
      commitInSteps(request, request.params.id, request.body.routes, (committed) => committed),
    ),
  );
}

export function warehouseRoutes(api: Api): void {
  flushRoutes(api);
  draftRoutes(api);
  api.get(
    '/warehouses/:id/pre_orders',
    { config, schema: { params: byId, response: { 200: warehouseStockReply } } },
    async (request) => {
      const reading = readingFor(request);
      const warehouse = await findWarehouse(reading, request.params.id);
      const { cutoff_time, time_zone } = warehouse;
      const limits = limitsOf(warehouse, {});
      const orders = await loadPreOrders(reading, warehouse, {});
      return { cutoff_time, time_zone, limits, orders, returned: await loadReturned(reading, warehouse) };
    },
  );
  api.post('/warehouses/:id/scan', taking(z.object({ barcode: code() }), orderReply), (request) =>
    actOnOrder(request, async (work) =>
      scanIn(
        work,
        await findWarehouse(work, request.params.id),
        await lockScanned(work, request.body.barcode),
      ),
    ),
  );
  api.post(
    '/warehouses/:id/send_through',
    taking(z.object({ order_ids: batchIds }), batchReply),
    async (request) => {
      const warehouse = await findWarehouse(readingFor(request), request.params.id);
      return actOnAll(request, request.body.order_ids, (work, ids) =>
        oneByOne(work, ids, (each, orderId) => sendThrough(each, warehouse, orderId)),
      );
    },
  );
  api.post(
    '/warehouses/merge',
    { config: allow('warehouses', 'edit'), schema: { body: mergeInput, response: { 200: replyOf(place) } } },
    (request) => act(request, (work) => mergeWarehouses(work, request.body)),
  );
}
