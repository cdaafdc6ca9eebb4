import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import {
  draftMoveReply,
  draftReply,
  planMessageReply,
  type Unplanned,
} from '../../../../domain/dispatch/drafts.ts';
import {
  commitmentReply,
  type FlushResult,
  flushResultReply,
  MOST_PLANNED_ORDERS,
} from '../../../../domain/dispatch/planning.ts';
import { remedyText } from '../../../../domain/dispatch/remedies.ts';
import { day, id, integer, LARGEST_ID, optional } from '../../../../domain/entities/fields.ts';
import { createFormat } from '../../../../domain/text/format.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { streamOf } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { clientConfig } from '../../platform/settings/clientConfig.ts';
import { translate } from '../../platform/texts/texts.ts';
import { commitInSteps } from '../plans/commitInSteps.ts';
import { seenRoutes } from '../plans/commitPlan.ts';
import { draftMoves } from '../plans/draftMoves.ts';
import { draftOf, draftPlan } from '../plans/draftPlan.ts';
import { NDJSON, streamPlan } from '../plans/streamPlan.ts';
import {
  commitPreOrders,
  draftInput,
  flushInput,
  modelOfPreOrders,
  outlinesOf,
  refuseOrderTwice,
  visitsInput,
  visitsOf,
} from './planPreOrders.ts';
import { findWarehouse } from './preOrders.ts';

export const taking = <Body, Reply>(body: Body, reply: Reply) => ({
  config: allow('pre_orders', 'plan'),
  schema: { params: byId, body, response: { 200: reply } },
});

const routeToCommit = z.object({
  starts_at: z.iso.datetime().max(64),
  day: optional(day()),
  user_id: optional(id()),
  orders: z.array(z.object({ id: id(), version: integer(1, LARGEST_ID) })).max(MOST_PLANNED_ORDERS),
  visits: visitsInput,
});

async function wordsFor(
  request: FastifyRequest,
): Promise<(left: Unplanned) => FlushResult['unplanned'][number]> {
  const language = languageOf(request);
  const format = createFormat([language, (await clientConfig(request.server.app)).distance_unit]);
  return ({ order_id, reason, remedy }) => ({
    order_id,
    code: reason,
    reason: translate(language, `planning.reasons.${reason}`),
    would_fit: remedy ? translate(language, ...remedyText(remedy, format)) : null,
  });
}

function flushRoute(api: Api): void {
  api.post('/warehouses/:id/manual_flush', taking(flushInput, flushResultReply), async (request) => {
    const { params, body } = request;
    const draft = await inTurn(request, 'plan', async () => {
      const reading = readingFor(request);
      return draftPlan(reading, await modelOfPreOrders(reading, params.id, body), []);
    });
    const known = new Set(idsOf(draft.orders));
    const strangers = body.cutoff_time ? [] : (body.order_ids ?? []).filter((each) => !known.has(each));
    const worded = await wordsFor(request);
    return commitInSteps(
      request,
      seenRoutes(draft, body.force ?? false),
      (work, some) => commitPreOrders(work, params.id, some),
      ({ runs, changed }) => {
        const unplanned = [
          ...draft.unplanned,
          ...changed
            .filter(({ is_waiting }) => is_waiting)
            .map(({ order_id }) => ({ order_id, reason: 'changed' })),
          ...strangers.map((order_id) => ({ order_id, reason: 'not_waiting' })),
        ];
        return { runs, unplanned: unplanned.map(worded) };
      },
    );
  });
}

/** Planning for a program that keeps its own draft. The console's drafts are stored, by `plans/routes.ts`. */
export function warehousePlanRoutes(api: Api): void {
  flushRoute(api);
  api.post(
    '/warehouses/:id/plan',
    taking(draftInput, streamOf(NDJSON, planMessageReply)),
    async (request, reply) => {
      const { params, body } = request;
      await findWarehouse(readingFor(request), params.id);
      return streamPlan(request, reply, async (onProgress) => {
        const reading = readingFor(request);
        // A route that loads again must be sent back with its `visits`, so it is planned only when asked for.
        const model = await modelOfPreOrders(reading, params.id, { max_reloads: 0, ...body }, onProgress);
        return draftPlan(reading, model, outlinesOf(model, body.routes), onProgress);
      });
    },
  );
  api.post('/warehouses/:id/plan/time', taking(draftInput, draftReply), (request) =>
    inTurn(request, 'report', async () => {
      const model = await modelOfPreOrders(readingFor(request), request.params.id, request.body);
      return draftOf(model, outlinesOf(model, request.body.routes));
    }),
  );
  api.post(
    '/warehouses/:id/plan/moves',
    taking(draftInput.extend({ order_id: id() }), z.array(draftMoveReply)),
    (request) =>
      inTurn(request, 'report', async () => {
        const { params, body, hangUp } = request;
        const model = await modelOfPreOrders(readingFor(request), params.id, { max_reloads: 0, ...body });
        return model.has(body.order_id)
          ? draftMoves(model, outlinesOf(model, body.routes), [body.order_id], hangUp)
          : [];
      }),
  );
  api.post(
    '/warehouses/:id/plan/commit',
    taking(z.object({ routes: z.array(routeToCommit).max(1000) }), commitmentReply),
    (request) => {
      const routes = request.body.routes.map((route) => ({
        ...route,
        visits: visitsOf(idsOf(route.orders), route.visits),
      }));
      refuseOrderTwice(routes);
      return inTurn(request, 'batch', () =>
        commitInSteps(
          request,
          routes,
          (work, some) => commitPreOrders(work, request.params.id, some),
          (all) => all,
        ),
      );
    },
  );
}
