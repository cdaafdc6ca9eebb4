import * as z from 'zod';
import {
  owedPayslip,
  paymentListReply,
  payslipLinesReply,
  payslipReply,
} from '../../../../domain/billing/payRuns.ts';
import * as field from '../../../../domain/entities/fields.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { CSV, media, PDF } from '../../platform/routes/replies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { sendStatement } from '../statements/sendStatement.ts';
import { markPaid } from './markPaid.ts';
import { ownPayslip, ownPayslips, payslipLines } from './ownPayslips.ts';
import { bankCsv, paymentLists } from './paymentList.ts';

const MOST_PAYSLIPS = 5000;

export function payRunRoutes(api: Api): void {
  const config = allow('payments', 'create');
  api.get('/payment_lists', { config, schema: { response: { 200: z.array(paymentListReply) } } }, (request) =>
    paymentLists(readingFor(request)),
  );

  const querystring = z.object({ currency: field.currency(), version: z.string().max(64).optional() });
  api.get(
    '/payment_lists/export',
    { config, schema: { querystring, response: { 200: media(CSV) } } },
    async (request, reply) => {
      const { currency, version } = request.query;
      const list = (await paymentLists(readingFor(request))).find((each) => each.currency === currency);
      if (version && version !== list?.version) throw conflict('payment_list_changed');
      return reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', 'attachment; filename="payment-list.csv"')
        .send(bankCsv(list ?? { currency, drivers: [] }, languageOf(request)));
    },
  );

  const body = z.object({
    payslips: z.array(owedPayslip).min(1).max(MOST_PAYSLIPS),
    paid_on: field.day().optional(),
  });
  api.post(
    '/payment_lists/paid',
    { config, schema: { body, response: { 200: z.object({ recorded: z.int() }) } } },
    (request) =>
      act(request, async (work) => ({
        recorded: await markPaid(work, request.body.payslips, request.body.paid_on),
      })),
  );
}

/** Under `/api/mobile/v1`. */
export function phonePayslipRoutes(api: Api): void {
  const config = allow('driver_app', 'use');
  api.get('/payslips', { config, schema: { response: { 200: z.array(payslipReply) } } }, (request) =>
    ownPayslips(readingFor(request), viewerOf(request).id),
  );
  api.get(
    '/payslips/:id',
    { config, schema: { params: byId, response: { 200: payslipLinesReply } } },
    async (request) => {
      const reading = readingFor(request);
      const payslip = await ownPayslip(reading, viewerOf(request).id, request.params.id);
      return inTurn(request, 'download', () => payslipLines(reading, payslip, languageOf(request)));
    },
  );
  api.get(
    '/payslips/:id/pdf',
    { config, schema: { params: byId, response: { 200: media(PDF) } } },
    async (request, reply) =>
      sendStatement(
        reply,
        await ownPayslip(readingFor(request), viewerOf(request).id, request.params.id),
        'pdf',
      ),
  );
}
