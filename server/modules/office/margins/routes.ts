import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import {
  GROUPINGS,
  type Grouping,
  isLoose,
  MARGIN_METRICS,
  type Row,
} from '../../../../domain/margins/entries.ts';
import { marginOrdersReply, marginReportReply } from '../../../../domain/margins/report.ts';
import type { ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { SHEET } from '../../platform/routes/replies.ts';
import { type Api, allow, languageOf, readingFor } from '../../platform/routes/route.ts';
import { type SheetFormat, sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import type { Cell } from '../../platform/sheets/sheet.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';
import { refuseBadPeriod, reportFilter } from '../reports/filter.ts';
import { metricColumns } from '../reports/reportSheets.ts';
import { marginOrders, rowsBehind } from './marginOrders.ts';
import { marginReport, rowsBy } from './marginReport.ts';
import { namedGroups } from './names.ts';
import { type Crew, crewOf } from './readWork.ts';

const NAMES_A_QUERY = 1000;

const config = allow('reports', 'read_margins');
const figure = reportFilter.extend({ by: z.enum(GROUPINGS).optional(), key: z.string().max(20).default('') });

async function crewFor(request: FastifyRequest, filter: ReportFilter): Promise<Crew> {
  refuseBadPeriod(filter);
  return crewOf(readingFor(request), await readCity(readingFor(request), filter.city_id));
}

async function sendRows(
  reply: FastifyReply,
  filter: ReportFilter & { format: SheetFormat },
  kind: Grouping | 'order',
  read: (reading: Reading, crew: Crew) => AsyncIterable<Row[]> | Promise<Row[][]>,
): Promise<FastifyReply> {
  const [reading, language] = [readingFor(reply.request), languageOf(reply.request)];
  const crew = await crewFor(reply.request, filter);
  const { labels, cellsOf } = metricColumns(MARGIN_METRICS, crew.city.currency, language);
  const loose = (key: string): string => (isLoose(key) ? translate(language, `margins.rows.${key}`) : key);
  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const rows of await read(reading, crew))
      for (const some of chunksOf(rows, NAMES_A_QUERY))
        yield (await namedGroups(reading, kind, some, language)).map((group) => [
          group.name ?? loose(group.key),
          ...cellsOf(group),
        ]);
  }
  const headings = [translate(language, `margins.of.${kind}`), ...labels];
  return sendSheet(reply, `margin-by-${kind}`, filter.format, async () => ({ headings, batches: batches() }));
}

export function marginRoutes(api: Api): void {
  api.get(
    '/reports/margins',
    { config, schema: { querystring: reportFilter, response: { 200: marginReportReply } } },
    (request) =>
      inTurn(request, 'report', async () =>
        marginReport(
          readingFor(request),
          await crewFor(request, request.query),
          request.query,
          languageOf(request),
        ),
      ),
  );
  const sorted = figure.extend({
    sort: z.enum(MARGIN_METRICS).default('margin'),
    order: z.enum(['asc', 'desc']).default('asc'),
  });
  api.get(
    '/reports/margins/orders',
    { config, schema: { querystring: sorted, response: { 200: marginOrdersReply } } },
    (request) =>
      inTurn(request, 'report', async () =>
        marginOrders(readingFor(request), await crewFor(request, request.query), request.query),
      ),
  );
  const table = reportFilter.extend({ by: z.enum(GROUPINGS).default('company'), format: sheetFormat });
  api.get(
    '/reports/margins/export',
    { config, schema: { querystring: table, response: { 200: SHEET } } },
    ({ query }, reply) =>
      sendRows(reply, query, query.by, (reading, crew) => rowsBy(reading, crew, query, [query.by])),
  );
  api.get(
    '/reports/margins/orders/export',
    { config, schema: { querystring: figure.extend({ format: sheetFormat }), response: { 200: SHEET } } },
    ({ query }, reply) =>
      sendRows(reply, query, 'order', (reading, crew) => rowsBehind(reading, crew, query)),
  );
}
