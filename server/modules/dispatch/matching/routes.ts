import { z } from 'zod';
import { driverOptionReply, waitReply } from '../../../../domain/dispatch/drivers.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import type { AssignPolicy } from '../../../../domain/orders/input.ts';
import { resetOrder } from '../../lifecycle/commands/resetOrders.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { actOnAll, batchIds, batchReply } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import { readFetchingFirst } from '../../platform/work/work.ts';
import { driverOptions } from './driverOptions.ts';
import { handOverInput, handOverOrder, handOverOrders } from './handOverOrder.ts';
import { disableMarketplace, enableMarketplace } from './marketplace.ts';
import { whyWaiting } from './whyWaiting.ts';

const RESETS: Record<string, AssignPolicy> = {
  force_manual: 'manual',
  force_auto: 'auto',
  force_queued: 'queued',
  dispatch: 'auto',
};

export function dispatchRoutes(api: Api): void {
  api.get(
    '/orders/:id/drivers',
    {
      config: allow('orders', 'dispatch'),
      schema: { params: byId, response: { 200: z.array(driverOptionReply) } },
    },
    (request) =>
      readFetchingFirst(readingFor(request), (reading) => driverOptions(reading, request.params.id)),
  );
  api.get(
    '/orders/:id/wait',
    {
      config: allow('orders', 'dispatch'),
      schema: { params: byId, response: { 200: waitReply.nullable() } },
    },
    async (request, reply) => reply.send(await whyWaiting(readingFor(request), request.params.id)),
  );
  for (const [path, command] of Object.entries({
    enable_marketplace: enableMarketplace,
    disable_marketplace: disableMarketplace,
  })) {
    api.put(
      `/orders/:id/${path}`,
      { config: allow('orders', 'dispatch'), schema: { params: byId, response: { 200: orderReply } } },
      (request) => actOnOrder(request, (work) => command(work, request.params.id)),
    );
  }
  api.put(
    '/orders/:id/hand_over',
    {
      config: allow('orders', 'dispatch'),
      schema: { params: byId, body: handOverInput, response: { 200: orderReply } },
    },
    (request) => actOnOrder(request, (work) => handOverOrder(work, request.params.id, request.body)),
  );
  api.put(
    '/orders/any/batch_hand_over',
    {
      config: allow('orders', 'dispatch'),
      schema: { body: handOverInput.extend({ orders: batchIds }), response: { 200: batchReply } },
    },
    (request) =>
      actOnAll(request, request.body.orders, (work, ids) => handOverOrders(work, ids, request.body)),
  );

  for (const [path, policy] of Object.entries(RESETS)) {
    api.put(
      `/orders/:id/${path}`,
      { config: allow('orders', 'dispatch'), schema: { params: byId, response: { 200: orderReply } } },
      (request) =>
        actOnOrder(request, async (work) =>
          resetOrder(work, await lockOrder(work, request.params.id), policy),
        ),
    );
  }
}
