import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type {
  Assignment,
  AssignmentResult,
  LiveOrder,
  RefusedOrder,
} from '../../../../domain/dispatch/board.ts';
import {
  assignmentInput,
  assignmentResultReply,
  boardBackdropReply,
  driverRouteReply,
  liveOrderReply,
  movePreviewReply,
  reorderingInput,
  trailReply,
  undoInput,
} from '../../../../domain/dispatch/board.ts';
import { day } from '../../../../domain/entities/fields.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { heldOrderIds } from '../../lifecycle/orders/orderRows.ts';
import { recordLocked } from '../../platform/refusals/refusal.ts';
import { act, batchIds } from '../../platform/routes/act.ts';
import { type Api, allow, languageOf, readingFor } from '../../platform/routes/route.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import { ignoreLock } from '../../platform/work/pastLocks.ts';
import type { Reading } from '../../platform/work/work.ts';
import { readFetchingFirst } from '../../platform/work/work.ts';
import { assignOnBoard } from './assignOrders.ts';
import type { OrderRefusal } from './planAssignment.ts';
import { previewAssignment, previewReordering } from './previewMove.ts';
import {
  boardRoutes,
  briefOrders,
  completedOrders,
  ordersOfDay,
  readBackdrop,
  recentTrails,
} from './readBoard.ts';
import { reorderDriverStops } from './reorderStops.ts';
import { undoAssignment } from './undoAssignment.ts';

const someDrivers = z.object({
  driver_ids: z
    .string()
    .max(16_384)
    .transform((text): unknown[] => text.split(','))
    .pipe(batchIds)
    .optional(),
});

const worded = (request: FastifyRequest, refused: OrderRefusal[]): RefusedOrder[] =>
  refused.map(({ id, refusal }) => ({ id, message: describeRefusal(refusal, languageOf(request)).message }));

function reread(reading: Reading, orders: { id: number }[]): Promise<LiveOrder[]> {
  const ids = idsOf(orders);
  return briefOrders(reading, isAnyOf('id', ids));
}

/** Those that are `held` by another client of the store are refused, and the rest move. */
function assign(
  request: FastifyRequest,
  assignment: Assignment,
  held = new Set<number>(),
): Promise<AssignmentResult> {
  const orders = assignment.orders.filter(({ id }) => !held.has(id));
  const locked = [...held].map((id) => ({ id, refusal: recordLocked() }));
  return act(request, async (work) => {
    const { refused, undo } = await assignOnBoard(work, { ...assignment, orders });
    return {
      orders: await reread(work, assignment.orders),
      refused: worded(request, [...refused, ...locked]),
      undo,
    };
  });
}

export function boardApiRoutes(api: Api): void {
  const watching = allow('board', 'read');
  const config = allow('orders', 'dispatch');

  api.get(
    '/board/orders',
    {
      config: allow('orders', 'read'),
      schema: {
        querystring: z.object({ day: day().optional() }),
        response: { 200: z.array(liveOrderReply) },
      },
    },
    (request) => ordersOfDay(readingFor(request), request.query.day),
  );
  api.get(
    '/board/completed',
    { config: watching, schema: { response: { 200: z.array(liveOrderReply) } } },
    (request) => completedOrders(readingFor(request)),
  );
  api.get(
    '/board/ground',
    { config: watching, schema: { response: { 200: boardBackdropReply } } },
    (request) => readBackdrop(readingFor(request)),
  );
  api.get(
    '/board/routes',
    { config: watching, schema: { querystring: someDrivers, response: { 200: z.array(driverRouteReply) } } },
    (request) => boardRoutes(readingFor(request), request.query.driver_ids),
  );
  api.get(
    '/board/trails',
    { config: watching, schema: { querystring: someDrivers, response: { 200: z.array(trailReply) } } },
    (request) => recentTrails(readingFor(request), request.query.driver_ids),
  );

  api.post(
    '/board/assign/preview',
    { config, schema: { body: assignmentInput, response: { 200: movePreviewReply } } },
    async (request) => {
      const effect = await readFetchingFirst(readingFor(request), (reading) =>
        previewAssignment(reading, request.body),
      );
      return { ...effect, refused: worded(request, effect.refused) };
    },
  );
  api.post(
    '/board/assign',
    { config, schema: { body: assignmentInput, response: { 200: assignmentResultReply } } },
    (request) =>
      assign(request, request.body).catch(async (error: unknown) => {
        ignoreLock(error);
        const held = await heldOrderIds(readingFor(request), idsOf(request.body.orders));
        if (request.body.orders.every(({ id }) => held.has(id)) || held.size === 0) throw error;
        return assign(request, request.body, held);
      }),
  );
  api.post(
    '/board/undo',
    { config, schema: { body: undoInput, response: { 200: assignmentResultReply.pick({ orders: true }) } } },
    (request) =>
      act(request, async (work) => {
        await undoAssignment(work, request.body);
        return { orders: await reread(work, request.body.orders) };
      }),
  );
  api.post(
    '/board/reorder/preview',
    { config, schema: { body: reorderingInput, response: { 200: movePreviewReply } } },
    (request) =>
      readFetchingFirst(readingFor(request), (reading) => previewReordering(reading, request.body)),
  );
  api.post(
    '/board/reorder',
    { config, schema: { body: reorderingInput, response: { 200: z.array(driverRouteReply) } } },
    (request) =>
      act(request, async (work) => {
        await reorderDriverStops(work, request.body);
        return boardRoutes(work, [request.body.driver_id]);
      }),
  );
}
