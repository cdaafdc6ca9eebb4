import * as z from 'zod';
import { optional, ref } from '../../../domain/entities/fields.ts';
import { order } from '../../../domain/entities/order.ts';
import { orderInput, resolutionInput, statusInput } from '../../../domain/orders/input.ts';
import type { OrderEvent } from '../../../domain/orders/parts.ts';
import { actOnEach, batchIds } from '../../http/act.ts';
import { type Api, allow, byId, readingFor } from '../../http/route.ts';
import { may } from '../../viewer.ts';
import type { Reading } from '../../work.ts';
import { readRoutes, replyOf } from '../records/routes.ts';
import { actOnOrder } from './actOnOrder.ts';
import { createOrder } from './createOrder.ts';
import { cancelOrder, completeOrder } from './endOrder.ts';
import { eventsOf } from './events.ts';
import { forceStatus } from './forceStatus.ts';
import { partsOf } from './orderParts.ts';
import { orderSource, readOrder } from './orderSource.ts';
import { updateInput, updateOrder } from './updateOrder.ts';

const newOrder = z.object({ company_id: optional(ref('companies')), order: orderInput });
const batch = resolutionInput.extend({ orders: batchIds });
const one = { params: byId, response: { 200: replyOf(order) } };

/** An event's details can speak of pay and of other drivers, so they are for those who run the board. */
async function readLog(reading: Reading, id: number): Promise<OrderEvent[]> {
  await readOrder(reading, id);
  const events = await eventsOf(reading, id);
  return may(reading.actor, 'orders', 'read_pay')
    ? events
    : events.map((event) => ({ ...event, details: {} }));
}

export function orderRoutes(api: Api): void {
  const cancelling = allow('orders', 'cancel');
  const dispatching = allow('orders', 'dispatch');
  readRoutes(api, orderSource);

  api.post(
    '/orders',
    { config: allow('orders', 'create'), schema: { body: newOrder, response: { 201: replyOf(order) } } },
    (request, reply) => {
      reply.code(201);
      return actOnOrder(request, (work) => createOrder(work, request.body.company_id, request.body.order));
    },
  );
  api.put(
    '/orders/:id',
    { config: allow('orders', 'edit'), schema: { ...one, body: updateInput } },
    (request) => actOnOrder(request, (work) => updateOrder(work, request.params.id, request.body)),
  );
  api.get(
    '/orders/:id/events',
    { config: allow('orders', 'read_log'), schema: { params: byId } },
    (request) => readLog(readingFor(request), request.params.id),
  );
  api.get(
    '/orders/:id/parts',
    { config: allow('orders', 'read'), schema: { params: byId } },
    async (request) => {
      const reading = readingFor(request);
      return partsOf(reading, (await readOrder(reading, request.params.id)).id);
    },
  );

  // An order is never deleted: its log and its money lines are the firm's accounts.
  api.delete('/orders/:id', { config: cancelling, schema: one }, (request) =>
    actOnOrder(request, (work) => cancelOrder(work, request.params.id)),
  );
  api.put(
    '/orders/:id/cancel',
    { config: cancelling, schema: { ...one, body: resolutionInput } },
    (request) => actOnOrder(request, (work) => cancelOrder(work, request.params.id, request.body)),
  );
  api.put(
    '/orders/:id/complete',
    { config: dispatching, schema: { ...one, body: resolutionInput } },
    (request) => actOnOrder(request, (work) => completeOrder(work, request.params.id, request.body)),
  );
  api.post(
    '/orders/:id/force_inject_status',
    { config: dispatching, schema: { ...one, body: z.object({ status: statusInput }) } },
    (request) => actOnOrder(request, (work) => forceStatus(work, request.params.id, request.body.status)),
  );

  api.put('/orders/any/batch_cancel', { config: cancelling, schema: { body: batch } }, (request) => {
    const { orders, ...resolution } = request.body;
    return actOnEach(request, orders, (work, id) => cancelOrder(work, id, resolution));
  });
  api.put('/orders/any/batch_complete', { config: dispatching, schema: { body: batch } }, (request) => {
    const { orders, ...resolution } = request.body;
    return actOnEach(request, orders, (work, id) => completeOrder(work, id, resolution));
  });
}
