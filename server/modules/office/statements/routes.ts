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
import { sendPdf } from '../../platform/pdf/pdf.ts';
import { listQuery, pageOf } from '../../platform/records/listQuery.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { CSV, jsonOr, PDF, SHEET, XLSX } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor } from '../../platform/routes/route.ts';
import { sendSheet, sheetFormat } from '../../platform/sheets/sendSheet.ts';
import { asSystem, type Reading } from '../../platform/work/work.ts';
import { cityOf } from '../reports/filter.ts';
import { draftStatement, seesWholeCity, statementInput } from './draftStatement.ts';
import { issueStatement } from './issueStatement.ts';
import { statementPdf } from './statementPdf.ts';
import { ledgerSheet, statementSheet } from './statementSheets.ts';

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

  const querystring = listQuery.pick({ page: true, per_page: true }).extend(whose.shape);
  api.get(
    '/statements',
    { config: read, schema: { querystring, response: { 200: z.array(statementReply) } } },
    (request) => {
      const { offset, limit } = pageOf(request.query);
      return seenStatements(readingFor(request), request.query).offset(offset).limit(limit).execute();
    },
  );

  api.get(
    '/statements/export',
    {
      config: read,
      schema: { querystring: whose.extend({ format: sheetFormat }), response: { 200: SHEET } },
    },
    async (request, reply) => {
      const statements = await seenStatements(readingFor(request), request.query)
        .select(
          sql<string>`(created_at at time zone (select time_zone from cities where id = city_id))::date`.as(
            'issued_on',
          ),
        )
        .execute();
      return sendSheet(
        reply,
        'statements',
        request.query.format,
        ledgerSheet(statements, languageOf(request)),
      );
    },
  );

  api.get(
    '/statements/preview',
    { config: issue, schema: { querystring: statementInput, response: { 200: statementPreviewReply } } },
    async (request): Promise<StatementPreview> => {
      const { head, lines, unfinished } = await draftStatement(readingFor(request), request.query);
      const corrections = new Set(
        lines.filter((line) => line.is_correction).map((line) => line.order_id ?? line.day),
      ).size;
      return { ...head, prices: pricesOf(lines), corrections, unfinished };
    },
  );

  const body = z.object({ statement: statementInput.extend({ due: z.int().optional() }) });
  api.post(
    '/statements',
    { config: issue, schema: { body, response: { 201: statementReply } } },
    (request, reply) => {
      reply.code(201);
      return act(request, (work) => issueStatement(work, request.body.statement));
    },
  );

  const format = z.object({ format: z.enum(['json', 'pdf', 'csv', 'xlsx']).default('json') });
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
      const lines = await reading.db
        .selectFrom('statement_lines')
        .selectAll()
        .where('statement_id', '=', statement.id)
        .orderBy('id')
        .execute();
      const [wanted, language] = [request.query.format, languageOf(request)];
      if (wanted === 'json') return { ...statement, lines };
      if (wanted !== 'pdf')
        return sendSheet(reply, statement.number, wanted, statementSheet(statement, lines, language));
      const { time_zone } = await cityOf(asSystem(reading), statement.city_id);
      return sendPdf(reply, statement.number, await statementPdf(statement, lines, language, time_zone));
    },
  );
}
