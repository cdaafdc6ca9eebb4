import { z } from 'zod';
import { choice, day, optional, ref } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { orderQuoteReply } from '../../../../domain/orders/booking.ts';
import {
  ASSIGN_POLICIES,
  orderInput,
  resolutionInput,
  statusInput,
  uncheckedOrder,
} from '../../../../domain/orders/input.ts';
import { endOrder, endOrders } from '../../lifecycle/commands/endOrders.ts';
import { forceStatus } from '../../lifecycle/commands/forceStatus.ts';
import { oneByOne } from '../../lifecycle/commands/oneByOne.ts';
import { resetOrders } from '../../lifecycle/commands/resetOrders.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { actOnAll, batchIds, batchReply } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import { batchCreate, batchCreateReply, MOST_AT_ONCE } from './batchCreate.ts';
import { bookingRoutes } from './bookingRoutes.ts';
import { changeWayPoint, wayPointInput } from './changeWayPoint.ts';
import { correctParcels, parcelsCorrection } from './correctParcels.ts';
import { orderDetailRoutes } from './detailRoutes.ts';
import { driverWorkRoutes } from './driverWorkRoutes.ts';
import { orderIntake } from './orderIntake.ts';
import { quoteOrder } from './quotes.ts';
import { rescheduleOrder } from './rescheduleOrder.ts';
import { splitInput, splitOrder } from './splitOrder.ts';
import { stopRoutes } from './stopRoutes.ts';
import { updateInput, updateOrder } from './updateOrder.ts';

const one = { params: byId, response: { 200: orderReply } };
const creating = allow('orders', 'create');
const editing = allow('orders', 'edit');
const cancelling = allow('orders', 'cancel');
const dispatching = allow('orders', 'dispatch');

function creationRoutes(api: Api): void {
  const response = { 201: orderReply };
  const body = z.object({ company_id: optional(ref('companies')), order: orderInput });
  const takeIn = orderIntake(api.app);
  api.post('/orders', { config: creating, schema: { body, response } }, (request, reply) => {
    reply.code(201);
    return takeIn(request, request.body);
  });
  api.post(
    '/orders/quote',
    { config: creating, schema: { body, response: { 200: orderQuoteReply } } },
    (request) => quoteOrder(readingFor(request), request.body.company_id, request.body.order),
  );

  const batch = body.omit({ order: true }).extend({ orders: z.array(uncheckedOrder).max(MOST_AT_ONCE) });
  api.post(
    '/orders/any/batch_create',
    { config: creating, schema: { body: batch, response: { 200: batchCreateReply } } },
    (request) =>
      inTurn(request, 'batch', () =>
        batchCreate(request, takeIn, request.body.company_id, request.body.orders),
      ),
  );

  api.post(
    '/orders/:id/duplicate',
    { config: creating, schema: { params: byId, body: splitInput, response } },
    (request, reply) => {
      reply.code(201);
      return actOnOrder(request, (work) => splitOrder(work, request.params.id, request.body));
    },
  );
}

function changeRoutes(api: Api): void {
  api.put('/orders/:id', { config: editing, schema: { ...one, body: updateInput } }, (request) =>
    actOnOrder(request, (work) => updateOrder(work, request.params.id, request.body)),
  );
  api.put(
    '/orders/:id/parcels',
    { config: editing, schema: { ...one, body: parcelsCorrection } },
    (request) => actOnOrder(request, (work) => correctParcels(work, request.params.id, request.body)),
  );
  api.put(
    '/orders/:id/way_point',
    { config: dispatching, schema: { ...one, body: z.object({ order: wayPointInput }) } },
    (request) => actOnOrder(request, (work) => changeWayPoint(work, request.params.id, request.body.order)),
  );
  api.post(
    '/orders/:id/force_inject_status',
    { config: dispatching, schema: { ...one, body: z.object({ status: statusInput }) } },
    (request) => actOnOrder(request, (work) => forceStatus(work, request.params.id, request.body.status)),
  );
  const resets = z.object({ orders: batchIds, assign_policy: choice(ASSIGN_POLICIES) });
  api.put(
    '/orders/any/batch_reset',
    { config: dispatching, schema: { body: resets, response: { 200: batchReply } } },
    (request) =>
      actOnAll(request, request.body.orders, (work, ids) =>
        resetOrders(work, ids, request.body.assign_policy),
      ),
  );
  api.put(
    '/orders/any/batch_reschedule',
    {
      config: dispatching,
      schema: { body: z.object({ orders: batchIds, day: day() }), response: { 200: batchReply } },
    },
    (request) =>
      actOnAll(request, request.body.orders, (work, ids) =>
        oneByOne(work, ids, (each, id) => rescheduleOrder(each, id, request.body.day)),
      ),
  );
}

const ENDINGS = [
  ['cancel', cancelling],
  ['complete', dispatching],
  ['reject', dispatching],
] as const;

function endingRoutes(api: Api): void {
  const single = resolutionInput.extend({ order: resolutionInput.optional() });
  const batch = resolutionInput.extend({ orders: batchIds });
  for (const [name, config] of ENDINGS) {
    api.put(`/orders/:id/${name}`, { config, schema: { ...one, body: single } }, (request) => {
      const { order: wrapped, ...bare } = request.body;
      return actOnOrder(request, (work) => endOrder(work, request.params.id, name, { ...bare, ...wrapped }));
    });
    api.put(
      `/orders/any/batch_${name}`,
      { config, schema: { body: batch, response: { 200: batchReply } } },
      (request) => {
        const { orders, ...resolution } = request.body;
        return actOnAll(request, orders, (work, ids) => endOrders(work, ids, name, resolution));
      },
    );
  }
  // An order is never deleted: its log and its money lines are the firm's accounts.
  api.delete('/orders/:id', { config: cancelling, schema: one }, (request) =>
    actOnOrder(request, (work) => endOrder(work, request.params.id, 'cancel')),
  );
}

export function orderRoutes(api: Api): void {
  creationRoutes(api);
  changeRoutes(api);
  endingRoutes(api);
  orderDetailRoutes(api);
  bookingRoutes(api);
  stopRoutes(api);
  driverWorkRoutes(api);
}
