import * as z from 'zod';
import { id } from '../../../../domain/entities/fields.ts';
import { phoneReachReply, SET_UP_COUNTS } from '../../../../domain/firm/setUp.ts';
import { bookingReply } from '../../../../domain/orders/booking.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, readingFor } from '../../platform/routes/route.ts';
import { bookFirstOrder, firstOrderInput } from './bookFirstOrder.ts';
import { countSetUp } from './countSetUp.ts';
import { firmInput, foundFirm } from './foundFirm.ts';
import { phoneReach } from './phoneReach.ts';

export function setUpRoutes(api: Api): void {
  const config = allow('cities', 'create');
  api.get(
    '/set_up',
    { config, schema: { response: { 200: z.record(z.enum(SET_UP_COUNTS), z.int()) } } },
    (request) => countSetUp(readingFor(request)),
  );
  api.post(
    '/set_up/firm',
    {
      config,
      schema: {
        body: z.object({ firm: firmInput, replaces: id().optional() }),
        response: { 200: z.object({ city_id: z.int() }) },
      },
    },
    (request) =>
      act(request, async (work) => ({
        city_id: (await foundFirm(work, request.body.firm, request.body.replaces)).id,
      })),
  );
  api.post(
    '/set_up/order',
    { config, schema: { body: z.object({ order: firstOrderInput }), response: { 200: bookingReply } } },
    (request) => act(request, (work) => bookFirstOrder(work, request.body.order)),
  );
  api.get(
    '/set_up/phones',
    { config: allow('users', 'edit'), schema: { response: { 200: phoneReachReply } } },
    () => phoneReach(api.app.publicUrl),
  );
}
