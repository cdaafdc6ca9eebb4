import * as z from 'zod';
import { day, id } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { cashHandInReply, cashUpReply } from '../../../../domain/money/cashUp.ts';
import { cashCorrectionInput, correctCash } from '../../lifecycle/money/cash.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { act } from '../../platform/routes/act.ts';
import { SHEET } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import { cashSheet, cashUp } from './cashUp.ts';
import { handIn, handInInput } from './handIn.ts';

export function cashRoutes(api: Api): void {
  const querystring = z.object({ city_id: id(), day: day().optional() });
  api.get(
    '/cash_up',
    { config: allow('cash', 'read'), schema: { querystring, response: { 200: cashUpReply } } },
    (request) => cashUp(readingFor(request), request.query.city_id, request.query.day),
  );
  api.get(
    '/cash_up/export',
    {
      config: allow('cash', 'read'),
      schema: { querystring: querystring.extend({ format: sheetFormat }), response: { 200: SHEET } },
    },
    async (request, reply) => {
      const { city_id, day, format } = request.query;
      return sendSheet(reply, 'cash', format, async () =>
        cashSheet(await cashUp(readingFor(request), city_id, day), languageOf(request)),
      );
    },
  );
  const correction = z.object({ cash_correction: cashCorrectionInput });
  api.post(
    '/orders/:id/cash_corrections',
    {
      config: allow('cash', 'correct'),
      schema: { params: byId, body: correction, response: { 200: orderReply } },
    },
    (request) =>
      actOnOrder(request, (work) => correctCash(work, request.params.id, request.body.cash_correction)),
  );
  const body = z.object({ cash_handin: handInInput });
  api.post(
    '/users/:id/cash_handins',
    { config: allow('cash', 'edit'), schema: { params: byId, body, response: { 201: cashHandInReply } } },
    (request, reply) => {
      reply.code(201);
      return act(request, (work) => handIn(work, request.params.id, request.body.cash_handin));
    },
  );
}
