import * as z from 'zod';
import { company } from '../../../../domain/entities/company.ts';
import { day, flag, id } from '../../../../domain/entities/fields.ts';
import { preOrdersFilter } from '../../../../domain/reports/preOrders.ts';
import { orderSource } from '../../lifecycle/orders/orderSource.ts';
import { sendRecords } from '../../platform/records/exportRecords.ts';
import { refuseUnseen } from '../../platform/records/readRecords.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import { intraDay, weekOfDemand } from './byTheHour.ts';
import { chooseSummary, summaryChoice } from './dailySummary.ts';
import { driversReport } from './driversReport.ts';
import { cityOf, refuseBadPeriod, reportFilter } from './filter.ts';
import { overviewOf, summaryOf } from './overview.ts';
import { REPORT_TABLES, reportSheet } from './reportSheets.ts';
import { routesReport } from './routesReport.ts';
import { supersetDashboard, supersetToken } from './superset.ts';

const REPORTS = [
  ['summary', 'read', summaryOf],
  ['overview', 'read', overviewOf],
  ['drivers', 'read_drivers', driversReport],
  ['routes', 'read_drivers', routesReport],
] as const;

const config = allow('reports', 'read');

export function reportRoutes(api: Api): void {
  for (const [name, action, report] of REPORTS) {
    const options = { config: allow('reports', action), schema: { querystring: reportFilter } };
    api.get(`/reports/${name}`, options, async (request) => {
      refuseBadPeriod(request.query);
      await cityOf(readingFor(request), request.query.city_id);
      return report(readingFor(request), request.query);
    });
  }
  for (const [name, table] of Object.entries(REPORT_TABLES)) {
    const schema = { querystring: reportFilter.extend({ format: sheetFormat }) };
    api.get(
      `/reports/${name}/export`,
      { config: allow('reports', table.needs), schema },
      async (request, reply) => {
        const { format, ...filter } = request.query;
        refuseBadPeriod(filter);
        return sendSheet(
          reply,
          name,
          format,
          await reportSheet(readingFor(request), table, filter, languageOf(request)),
        );
      },
    );
  }
  api.get(
    '/reports/today',
    { config, schema: { querystring: reportFilter.omit({ from: true, to: true }) } },
    (request) => intraDay(readingFor(request), request.query),
  );
  api.get(
    '/reports/demand',
    { config: allow('shifts', 'read'), schema: { querystring: z.object({ city_id: id(), day: day() }) } },
    (request) => weekOfDemand(readingFor(request), request.query.city_id, request.query.day),
  );

  api.get('/reports/daily_summary', { config }, (request) => summaryChoice(api.app, viewerOf(request).id));
  api.put(
    '/reports/daily_summary',
    { config, schema: { body: z.object({ wanted: flag() }) } },
    async (request) => {
      await act(request, (work) => chooseSummary(work, viewerOf(request).id, request.body.wanted));
      return summaryChoice(api.app, viewerOf(request).id);
    },
  );
  api.get('/reports/superset', { config }, (request) => supersetDashboard(readingFor(request)));

  const querystring = z.object({ type: z.enum(['pre_orders']), day: day().optional(), format: sheetFormat });
  api.get(
    '/companies/:id/export',
    { config: allow('orders', 'read'), schema: { params: byId, querystring } },
    async (request, reply) => {
      await refuseUnseen(readingFor(request), company, request.params.id);
      const filter = preOrdersFilter(request.params.id, request.query.day);
      return sendRecords(reply, orderSource, { filter, format: request.query.format }, 'pre_orders');
    },
  );
}

/** Under `/api`. */
export async function supersetRoute(api: Api): Promise<void> {
  api.get('/superset/jwt', { config }, (request) => supersetToken(readingFor(request), viewerOf(request)));
}
