import * as z from 'zod';
import type { Action } from '../../../../domain/access/policy.ts';
import { runReviewReply } from '../../../../domain/dispatch/runs.ts';
import { company } from '../../../../domain/entities/company.ts';
import { day, flag, id } from '../../../../domain/entities/fields.ts';
import { run } from '../../../../domain/entities/run.ts';
import type { ReportFilter } from '../../../../domain/reports/dashboard.ts';
import {
  dayOfDemandReply,
  driversReportReply,
  intraDayReply,
  overviewReply,
  routesReportReply,
  summaryReply,
} from '../../../../domain/reports/dashboard.ts';
import { preOrdersFilter } from '../../../../domain/reports/preOrders.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { orderSource } from '../../lifecycle/orders/orderSource.ts';
import { sendRecords } from '../../platform/records/exportRecords.ts';
import { refuseUnseen } from '../../platform/records/readRecords.ts';
import { act } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { SHEET } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import type { Reading } from '../../platform/work/work.ts';
import { intraDay, weekOfDemand } from './byTheHour.ts';
import { chooseSummary, summaryChoice } from './dailySummary.ts';
import { driversReport } from './driversReport.ts';
import { refuseBadPeriod, reportFilter } from './filter.ts';
import { overviewOf, summaryOf } from './overview.ts';
import { REPORT_TABLES, reportSheet } from './reportSheets.ts';
import { reviewRun } from './reviewRun.ts';
import { routesReport } from './routesReport.ts';
import { supersetDashboard, supersetToken } from './superset.ts';

const summaryChoiceReply = z.object({ wanted: z.boolean(), can_send: z.boolean() });

const config = allow('reports', 'read');

/** A report on a period, with the shape of what it gives. */
function periodRoute<R>(
  api: Api,
  name: string,
  action: Action<'reports'>,
  shape: z.ZodType<R>,
  report: (reading: Reading, filter: ReportFilter) => Promise<NoInfer<R>>,
): void {
  const schema = { querystring: reportFilter, response: { 200: shape as z.ZodType } };
  api.get(`/reports/${name}`, { config: allow('reports', action), schema }, async (request) => {
    refuseBadPeriod(request.query);
    await readCity(readingFor(request), request.query.city_id);
    return inTurn(request, 'report', () => report(readingFor(request), request.query));
  });
}

export function reportRoutes(api: Api): void {
  periodRoute(api, 'summary', 'read', summaryReply, summaryOf);
  periodRoute(api, 'overview', 'read', overviewReply, overviewOf);
  periodRoute(api, 'drivers', 'read_drivers', driversReportReply, driversReport);
  periodRoute(api, 'routes', 'read_drivers', routesReportReply, routesReport);
  api.get(
    '/runs/:id/review',
    { config: allow('runs', 'edit'), schema: { params: byId, response: { 200: runReviewReply } } },
    async (request) => {
      await refuseUnseen(readingFor(request), run, request.params.id);
      return reviewRun(readingFor(request), request.params.id);
    },
  );
  for (const [name, table] of Object.entries(REPORT_TABLES)) {
    const schema = { querystring: reportFilter.extend({ format: sheetFormat }), response: { 200: SHEET } };
    api.get(
      `/reports/${name}/export`,
      { config: allow('reports', table.needs), schema },
      async (request, reply) => {
        const { format, ...filter } = request.query;
        refuseBadPeriod(filter);
        return sendSheet(reply, name, format, () =>
          reportSheet(readingFor(request), table, filter, languageOf(request)),
        );
      },
    );
  }
  api.get(
    '/reports/today',
    {
      config,
      schema: { querystring: reportFilter.omit({ from: true, to: true }), response: { 200: intraDayReply } },
    },
    (request) => inTurn(request, 'report', () => intraDay(readingFor(request), request.query)),
  );
  api.get(
    '/reports/demand',
    {
      config: allow('shifts', 'read'),
      schema: {
        querystring: z.object({ city_id: id(), day: day() }),
        response: { 200: z.array(dayOfDemandReply) },
      },
    },
    (request) =>
      inTurn(request, 'report', () =>
        weekOfDemand(readingFor(request), request.query.city_id, request.query.day),
      ),
  );

  api.get(
    '/reports/daily_summary',
    { config, schema: { response: { 200: summaryChoiceReply } } },
    (request) => summaryChoice(api.app, viewerOf(request).id),
  );
  api.put(
    '/reports/daily_summary',
    { config, schema: { body: z.object({ wanted: flag() }), response: { 200: summaryChoiceReply } } },
    async (request) => {
      await act(request, (work) => chooseSummary(work, viewerOf(request).id, request.body.wanted));
      return summaryChoice(api.app, viewerOf(request).id);
    },
  );
  api.get(
    '/reports/superset',
    {
      config,
      schema: { response: { 200: z.object({ url: z.string().nullable(), id: z.string().nullable() }) } },
    },
    (request) => supersetDashboard(readingFor(request)),
  );

  const querystring = z.object({ type: z.enum(['pre_orders']), day: day().optional(), format: sheetFormat });
  api.get(
    '/companies/:id/export',
    { config: allow('orders', 'read'), schema: { params: byId, querystring, response: { 200: SHEET } } },
    async (request, reply) => {
      await refuseUnseen(readingFor(request), company, request.params.id);
      const filter = preOrdersFilter(request.params.id, request.query.day);
      return sendRecords(reply, orderSource, { filter, format: request.query.format }, 'pre_orders');
    },
  );
}

/** Under `/api`. */
export async function supersetRoute(api: Api): Promise<void> {
  api.get(
    '/superset/jwt',
    { config, schema: { response: { 200: z.object({ token: z.string() }) } } },
    (request) => supersetToken(readingFor(request), viewerOf(request)),
  );
}
