import { type SelectQueryBuilder, sql } from 'kysely';
import * as z from 'zod';
import { id } from '../../../../domain/entities/fields.ts';
import {
  PARTIES,
  pricesOf,
  type Statement,
  type StatementPreview,
  statementPreviewReply,
  statementReply,
  statementWithLinesReply,
} from '../../../../domain/reports/statements.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Database } from '../../../db/tables.ts';
import { seesWholeCity } from '../../platform/records/areaConditions.ts';
import { inPieces, selectionOf } from '../../platform/records/inPieces.ts';
import { pageQuery } from '../../platform/records/listQuery.ts';
import { sendPage } from '../../platform/records/sendList.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { CSV, jsonOr, PDF, SHEET, XLSX } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import type { Reading } from '../../platform/work/work.ts';
import { statementInput } from './draftStatement.ts';
import { draftByRoad, issueStatement, prepareStatement } from './issueStatement.ts';
import { STATEMENT_FORMATS, sendStatement } from './sendStatement.ts';
import { ledgerSheet } from './statementSheets.ts';

const whose = z.object({ party: z.enum(PARTIES).optional(), party_id: id().optional() });

/** A merchant's staff see their companies' statements, and never a driver's. */
function seenStatements(
  { db, actor }: Reading,
  { party, party_id }: z.output<typeof whose> = {},
): SelectQueryBuilder<Database, 'statements', Statement> {
  return db
    .selectFrom('statements')
    .selectAll()
    .where(party ? sql<boolean>`party = ${party}` : sql<boolean>`true`)
    .where(party_id ? sql<boolean>`coalesce(company_id, user_id) = ${party_id}` : sql<boolean>`true`)
    .orderBy('id', 'desc')
    .where(
      actor?.companyIds
        ? isAnyOf('company_id', actor.companyIds)
        : seesWholeCity(actor, sql`statements.city_id`),
    );
}

export function statementRoutes(api: Api): void {
  const [read, issue] = [allow('statements', 'read'), allow('statements', 'issue')];

  const querystring = pageQuery.extend(whose.shape);
  api.get(
    '/statements',
    { config: read, schema: { querystring, response: { 200: z.array(statementReply) } } },
    (request, reply) =>
      sendPage(
        reply,
        { name: 'statements', ...selectionOf(seenStatements(readingFor(request), request.query)) },
        request.query,
      ),
  );

  api.get(
    '/statements/export',
    {
      config: read,
      schema: { querystring: whose.extend({ format: sheetFormat }), response: { 200: SHEET } },
    },
    (request, reply) => {
      const reading = readingFor(request);
      const statements = seenStatements(reading, request.query).select(
        sql<string>`(created_at at time zone (select time_zone from cities where id = city_id))::date`.as(
          'issued_on',
        ),
      );
      return sendSheet(reply, 'statements', request.query.format, async () =>
        ledgerSheet(await inPieces(reading, selectionOf(statements)), languageOf(request)),
      );
    },
  );

  api.get(
    '/statements/preview',
    { config: issue, schema: { querystring: statementInput, response: { 200: statementPreviewReply } } },
    async (request): Promise<StatementPreview> => {
      const { head, lines, unfinished, estimatedIds } = await inTurn(request, 'report', () =>
        draftByRoad(api.app, readingFor(request), request.query),
      );
      const corrections = new Set(
        lines.filter((line) => line.is_correction).map((line) => line.order_id ?? line.day),
      ).size;
      return { ...head, prices: pricesOf(lines), corrections, unfinished, estimated: estimatedIds.length };
    },
  );

  const body = z.object({ statement: statementInput.extend({ due: z.int().optional() }) });
  api.post(
    '/statements',
    { config: issue, schema: { body, response: { 201: statementReply } } },
    (request, reply) => {
      reply.code(201);
      const { statement } = request.body;
      return inTurn(request, 'report', async () => {
        const prepared = await prepareStatement(api.app, readingFor(request), statement);
        return act(request, (work) => issueStatement(work, statement, prepared));
      });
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
    async (request, reply) => {
      const reading = readingFor(request);
      const statement = await seenStatements(reading).where('id', '=', request.params.id).executeTakeFirst();
      if (!statement) throw notFound();
      return sendStatement(reply, statement, request.query.format);
    },
  );
}
