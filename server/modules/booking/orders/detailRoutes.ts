import { z } from 'zod';
import type { Action } from '../../../../domain/access/policy.ts';
import { nothing } from '../../../../domain/api/shapes.ts';
import { bookingAgainReply } from '../../../../domain/booking/bookAgain.ts';
import { id, note } from '../../../../domain/entities/fields.ts';
import type { Order } from '../../../../domain/entities/order.ts';
import { orderEvent } from '../../../../domain/orders/events.ts';
import type { OrderWayPoint } from '../../../../domain/orders/parts.ts';
import {
  orderDriverReply,
  orderMessageReply,
  orderPartsReply,
  orderWayPointReply,
  trailPointReply,
} from '../../../../domain/orders/parts.ts';
import { addMessage, listLog, listMessages, markMessagesRead } from '../../lifecycle/events/orderLog.ts';
import { partsOf } from '../../lifecycle/orders/orderParts.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { sendAll } from '../../platform/records/sendList.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { bookingAgain } from './bookAgain.ts';
import { driverOf, positionsOf } from './orderDriver.ts';

async function wayPointOf({ db }: Reading, order: Order): Promise<OrderWayPoint | null> {
  const wayPoint = db.selectFrom('way_points').select(['id', 'name', 'description', 'location']);
  return (await wayPoint.where('id', '=', order.way_point_id).executeTakeFirst()) ?? null;
}

/** What the tabs of an order's page read. */
export function orderDetailRoutes(api: Api): void {
  function serve<Reply>(
    path: string,
    right: Action<'orders'>,
    shape: z.ZodType<Reply>,
    read: (reading: Reading, order: Order) => Promise<NoInfer<Reply>>,
  ): void {
    const response: { 200: z.ZodType } = { 200: shape };
    api.get(
      `/orders/:id/${path}`,
      { config: allow('orders', right), schema: { params: byId, response } },
      async (request, reply) => {
        const reading = readingFor(request);
        return reply.send(await read(reading, await readOrder(reading, request.params.id)));
      },
    );
  }
  serve('parts', 'read', orderPartsReply, (reading, { id }) => partsOf(reading, id));
  serve('again', 'create', bookingAgainReply, (reading, { id }) => bookingAgain(reading, id));
  for (const [path, entry, list] of [
    ['events', orderEvent, listLog],
    ['messages', orderMessageReply, listMessages],
  ] as const)
    api.get(
      `/orders/:id/${path}`,
      { config: allow('orders', 'read_log'), schema: { params: byId, response: { 200: z.array(entry) } } },
      async (request, reply) => {
        const reading = readingFor(request);
        return sendAll<never>(reply, list(reading, (await readOrder(reading, request.params.id)).id));
      },
    );
  serve('way_point', 'read_driver', orderWayPointReply.nullable(), wayPointOf);
  serve('driver', 'read_driver', orderDriverReply.nullable(), driverOf);
  serve('positions', 'read_driver', z.array(trailPointReply), positionsOf);

  api.put(
    '/orders/:id/messages/read',
    {
      config: allow('tickets', 'edit'),
      schema: { params: byId, body: z.object({ last_id: id() }), response: { 200: nothing } },
    },
    async (request) => {
      await act(request, (work) => markMessagesRead(work, request.params.id, request.body.last_id));
      return {};
    },
  );
  const body = z.object({ message: z.object({ text: note() }) });
  api.post(
    '/orders/:id/messages',
    { config: allow('orders', 'edit'), schema: { params: byId, body, response: { 201: orderMessageReply } } },
    (request, reply) => {
      reply.code(201);
      return act(request, (work) => addMessage(work, request.params.id, request.body.message.text));
    },
  );
}
