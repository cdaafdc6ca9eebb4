import * as z from 'zod';
import { statementDetailsReply, statementJobReply } from '../../../../domain/billing/statementDetails.ts';
import type { StatementPreview } from '../../../../domain/billing/statements.ts';
import {
  pricesOf,
  statementPreviewReply,
  statementReply,
  statementWithLinesReply,
} from '../../../../domain/billing/statements.ts';
import { flag } from '../../../../domain/entities/fields.ts';
import { hasMail } from '../../platform/mail/mailer.ts';
import { currencyOfRows, inPieces, selectionOf } from '../../platform/records/inPieces.ts';
import { pageQuery } from '../../platform/records/listQuery.ts';
import { sendPage } from '../../platform/records/sendList.ts';
import { act } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { CSV, jsonOr, PDF, SHEET, XLSX } from '../../platform/routes/replies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import { creditInput, creditStatement } from './creditStatement.ts';
import { currentDraft, draftByRoad, issueStatement, prepareStatement } from './issueStatement.ts';
import { matchingStatements, readStatement, statementFilter } from './seenStatements.ts';
import { STATEMENT_FORMATS, sendStatement } from './sendStatement.ts';
import { jobsOn, statementDetails } from './statementDetails.ts';
import { ledgerSheet } from './statementSheets.ts';
import { statementInput } from './terms.ts';

const [read, issue] = [allow('statements', 'read'), allow('statements', 'issue')];

function readingRoutes(api: Api): void {
  const querystring = pageQuery.extend(statementFilter.shape);
  api.get(
    '/statements',
    { config: read, schema: { querystring, response: { 200: z.array(statementReply) } } },
    (request, reply) =>
      sendPage(
        reply,
        { name: 'statements', ...selectionOf(matchingStatements(readingFor(request), request.query)) },
        request.query,
      ),
  );

  api.get(
    '/statements/export',
    {
      config: read,
      schema: { querystring: statementFilter.extend({ format: sheetFormat }), response: { 200: SHEET } },
    },
    (request, reply) => {
      const reading = readingFor(request);
      const statements = selectionOf(matchingStatements(reading, request.query));
      return sendSheet(reply, 'statements', request.query.format, async () =>
        ledgerSheet(
          await inPieces(reading, statements),
          languageOf(request),
          await currencyOfRows(statements),
        ),
      );
    },
  );

  const format = z.object({ format: z.enum(STATEMENT_FORMATS).default('json') });
  api.get(
    '/statements/:id',
    {
      config: read,
      schema: {
        params: byId,
        querystring: format,
        response: { 200: jsonOr(statementWithLinesReply, PDF, CSV, XLSX) },
      },
    },
    async (request, reply) =>
      sendStatement(reply, await readStatement(readingFor(request), request.params.id), request.query.format),
  );

  api.get(
    '/statements/:id/details',
    { config: read, schema: { params: byId, response: { 200: statementDetailsReply } } },
    (request) => statementDetails(readingFor(request), request.params.id),
  );

  const jobQuery = z.object({ page: pageQuery.shape.page, q: statementFilter.shape.q });
  api.get(
    '/statements/:id/jobs',
    {
      config: read,
      schema: { params: byId, querystring: jobQuery, response: { 200: z.array(statementJobReply) } },
    },
    async (request, reply) => {
      const reading = readingFor(request);
      const { id } = await readStatement(reading, request.params.id);
      const { page = 1, q } = request.query;
      return sendPage(reply, { name: 'jobs', ...jobsOn(reading, id, q) }, { page });
    },
  );
}

function issuingRoutes(api: Api): void {
  api.get(
    '/statements/preview',
    { config: issue, schema: { querystring: statementInput, response: { 200: statementPreviewReply } } },
    async (request): Promise<StatementPreview> => {
      const reading = readingFor(request);
      const { head, recipient, lines, orders, estimatedIds } = await inTurn(request, 'report', () =>
        draftByRoad(api.app, reading, request.query),
      );
      return {
        ...head,
        prices: pricesOf(lines),
        corrections: new Set(
          lines.filter((line) => line.is_correction).map((line) => line.order_id ?? line.day),
        ).size,
        unfinished: orders.filter(({ has_ended }) => !has_ended).length,
        estimated: estimatedIds.length,
        email: (await hasMail(reading)) ? recipient.email : null,
      };
    },
  );

  const body = z.object({
    statement: statementInput.extend({ due: z.int().optional(), email: flag().optional() }),
  });
  api.post(
    '/statements',
    { config: issue, schema: { body, response: { 201: statementReply } } },
    (request, reply) => {
      reply.code(201);
      const input = { ...request.body.statement, issuer_name: viewerOf(request).name };
      return inTurn(request, 'report', async () => {
        const prepared = await prepareStatement(api.app, readingFor(request), input);
        return act(request, async (work) =>
          readStatement(work, await issueStatement(work, input, await currentDraft(work, input, prepared))),
        );
      });
    },
  );

  api.post(
    '/statements/:id/credit_notes',
    {
      config: issue,
      schema: {
        params: byId,
        body: z.object({ credit_note: creditInput }),
        response: { 201: statementReply },
      },
    },
    (request, reply) => {
      reply.code(201);
      return act(request, async (work) =>
        readStatement(work, await creditStatement(work, request.params.id, request.body.credit_note)),
      );
    },
  );
}

export function statementRoutes(api: Api): void {
  readingRoutes(api);
  issuingRoutes(api);
}
