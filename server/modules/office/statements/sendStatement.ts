import type { FastifyReply } from 'fastify';
import type { Statement } from '../../../../domain/billing/statements.ts';
import { sendPdf } from '../../platform/pdf/pdf.ts';
import { jsonWith, sendJson } from '../../platform/records/sendList.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { languageOf, readingFor } from '../../platform/routes/route.ts';
import { sendSheet } from '../../platform/sheets/sendSheet.ts';
import { pdfOf } from '../statementPdf/keptPdf.ts';
import { statementSheet } from './statementSheets.ts';
import { linesIn } from './storedLines.ts';

export const STATEMENT_FORMATS = ['json', 'pdf', 'csv', 'xlsx'] as const;

/** The caller has checked that the reader may see it. */
export async function sendStatement(
  reply: FastifyReply,
  statement: Statement,
  format: (typeof STATEMENT_FORMATS)[number],
): Promise<FastifyReply> {
  const { request } = reply;
  const [reading, language] = [readingFor(request), languageOf(request)];
  if (format === 'pdf')
    return sendPdf(reply, statement.number, () =>
      pdfOf(request.server.app, statement.id, language, request.hangUp),
    );
  if (format !== 'json')
    return sendSheet(reply, statement.number, format, async () =>
      statementSheet(statement, await linesIn(reading, statement), language),
    );
  const lines = await inTurn(request, 'download', () => linesIn(reading, statement));
  return sendJson(reply, jsonWith(statement, { lines }));
}
