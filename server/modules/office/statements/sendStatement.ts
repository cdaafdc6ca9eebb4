import type { FastifyReply } from 'fastify';
import type { Statement, StatementLine } from '../../../../domain/reports/statements.ts';
import { sendPdf } from '../../platform/pdf/pdf.ts';
import { inPieces, selectionOf } from '../../platform/records/inPieces.ts';
import { jsonWith, sendJson } from '../../platform/records/sendList.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { languageOf, readingFor } from '../../platform/routes/route.ts';
import { sendSheet } from '../../platform/sheets/sendSheet.ts';
import { asSystem } from '../../platform/work/work.ts';
import { cityOf } from '../reports/filter.ts';
import { statementPdf } from './statementPdf.ts';
import { statementSheet } from './statementSheets.ts';

export const STATEMENT_FORMATS = ['json', 'pdf', 'csv', 'xlsx'] as const;

/** The caller has checked that the reader may see it. */
export async function sendStatement(
  reply: FastifyReply,
  statement: Statement,
  format: (typeof STATEMENT_FORMATS)[number],
): Promise<FastifyReply> {
  const { request } = reply;
  const [reading, language] = [readingFor(request), languageOf(request)];
  const stored = reading.db
    .selectFrom('statement_lines')
    .where('statement_id', '=', statement.id)
    .orderBy('id');
  const wholeLines = (): Promise<AsyncIterable<StatementLine[]>> =>
    inPieces(reading, selectionOf(stored.selectAll(), ['metadata']));

  if (format === 'json') {
    const lines = await inTurn(request, 'download', wholeLines);
    return sendJson(reply, jsonWith(statement, { lines }));
  }
  if (format !== 'pdf')
    return sendSheet(reply, statement.number, format, async () =>
      statementSheet(statement, await wholeLines(), language),
    );

  return sendPdf(reply, statement.number, async () => {
    const lines: StatementLine[] = [];
    for await (const some of await wholeLines())
      lines.push(...some.map((line) => ({ ...line, metadata: null })));
    const { time_zone } = await cityOf(asSystem(reading), statement.city_id);
    return statementPdf(statement, lines, language, time_zone, request.hangUp);
  });
}
