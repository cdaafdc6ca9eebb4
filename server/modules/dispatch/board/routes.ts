import type { FastifyRequest } from 'fastify';
import { sql } from 'kysely';
import * as z from 'zod';
import type {
  AssignmentResult,
  LiveOrder,
  Preview,
  RefusedOrder,
} from '../../../../domain/dispatch/board.ts';
import { flag, id } from '../../../../domain/entities/fields.ts';
import { ASSIGN_POLICIES } from '../../../../domain/orders/input.ts';
import { ORDER_STATUSES } from '../../../../domain/orders/lifecycle.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, languageOf, readingFor } from '../../platform/routes/route.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';
import { assignOrders } from './assignOrders.ts';
import type { Refused } from './planAssignment.ts';
import { previewAssignment, previewReordering } from './previewMove.ts';
import { boardRoutes, briefOrders, completedOrders, readGround, recentTrails } from './readBoard.ts';
import { reorderStops } from './reorderStops.ts';
import { undoAssignment } from './undoAssignment.ts';

/** A move is one transaction, and everyone else waits for it. */
const MOST_ORDERS = 500;
const MOST_STOPS = 5000;

const seenOrder = z.object({ id: id(), user_id: id().nullable() });
const jobIds = z.array(id()).max(MOST_STOPS);

const assignment = z.object({
  orders: z.array(seenOrder).min(1).max(MOST_ORDERS),
  driver_id: id().nullable(),
  force: flag().optional(),
});
const reordering = z.object({ driver_id: id(), job_ids: jobIds, seen_job_ids: jobIds });
const formerOrder = seenOrder.extend({
  status: z.enum(ORDER_STATUSES),
  assign_policy: z.enum(ASSIGN_POLICIES),
  marketplace: flag(),
  dispatch_at: z.iso.datetime().nullable(),
});
const undo = z.object({
  driver_id: id().nullable(),
  orders: z.array(formerOrder).max(MOST_ORDERS),
  routes: z.array(z.object({ driver_id: id(), job_ids: jobIds })).max(MOST_ORDERS),
});
const someDrivers = z.object({
  driver_ids: z
    .string()
    .transform((text): unknown[] => text.split(','))
    .pipe(z.array(id()))
    .optional(),
});

const worded = (request: FastifyRequest, refused: Refused[]): RefusedOrder[] =>
  refused.map(({ id, problem }) => ({ id, message: describeRefusal(problem, languageOf(request)).message }));

function reread(reading: Reading, orders: { id: number }[]): Promise<LiveOrder[]> {
  const ids = orders.map((order) => order.id);
  return briefOrders(reading, isAnyOf('id', ids));
}

export function boardApiRoutes(api: Api): void {
  const reading = { config: allow('board', 'read') };
  const byDrivers = { ...reading, schema: { querystring: someDrivers } };
  const config = allow('orders', 'dispatch');

  api.get('/board/orders', { config: allow('orders', 'read') }, (request) =>
    briefOrders(readingFor(request), sql`live`),
  );
  api.get('/board/completed', reading, (request) => completedOrders(readingFor(request)));
  api.get('/board/ground', reading, (request) => readGround(readingFor(request)));
  api.get('/board/routes', byDrivers, (request) =>
    boardRoutes(readingFor(request), request.query.driver_ids),
  );
  api.get('/board/trails', byDrivers, (request) =>
    recentTrails(readingFor(request), request.query.driver_ids),
  );

  api.post(
    '/board/assign/preview',
    { config, schema: { body: assignment } },
    async (request): Promise<Preview> => {
      const effect = await previewAssignment(readingFor(request), request.body);
      return { ...effect, refused: worded(request, effect.refused) };
    },
  );
  api.post('/board/assign', { config, schema: { body: assignment } }, (request) =>
    act(request, async (work): Promise<AssignmentResult> => {
      const { refused, undo } = await assignOrders(work, request.body);
      return { orders: await reread(work, request.body.orders), refused: worded(request, refused), undo };
    }),
  );
  api.post('/board/undo', { config, schema: { body: undo } }, (request) =>
    act(request, async (work) => {
      await undoAssignment(work, request.body);
      return { orders: await reread(work, request.body.orders) };
    }),
  );
  api.post('/board/reorder/preview', { config, schema: { body: reordering } }, (request) =>
    previewReordering(readingFor(request), request.body),
  );
  api.post('/board/reorder', { config, schema: { body: reordering } }, (request) =>
    act(request, async (work) => {
      await reorderStops(work, request.body);
      return boardRoutes(work, [request.body.driver_id]);
    }),
  );
}
