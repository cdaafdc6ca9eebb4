import { sql } from 'kysely';
import type { Statement, StatementLine } from '../../../../domain/billing/statements.ts';
import type { TaxRate } from '../../../../domain/billing/tax.ts';
import { inPieces, selectionOf } from '../../platform/records/inPieces.ts';
import type { Reading } from '../../platform/work/work.ts';

/** For a query that joins `statement_lines as line` to `statements`. A line from before invoices has its statement's rate. */
export const LINE_RATE = sql`coalesce(line.tax_treatment, statements.tax_treatment) as tax_treatment,
  coalesce(line.tax_percent, statements.tax_percent) as tax_percent`;

/** All of a statement's lines, a few at a time. */
export function linesIn(
  reading: Reading,
  statement: Pick<Statement, 'id' | keyof TaxRate>,
): Promise<AsyncIterable<StatementLine[]>> {
  const lines = reading.db
    .selectFrom('statement_lines')
    .select(['id', 'statement_id', 'order_id', 'day', 'number', 'external_id', 'reference', 'metadata'])
    .select(['reason', 'amount', 'seconds', 'is_correction', 'corrects'])
    .select([
      sql`coalesce(tax_treatment, ${statement.tax_treatment})`.as('tax_treatment'),
      sql`coalesce(tax_percent, ${statement.tax_percent})`.as('tax_percent'),
    ])
    .where('statement_id', '=', statement.id)
    .orderBy('id');
  return inPieces(reading, selectionOf(lines, ['metadata']));
}

/** The same all at once, without their metadata, which may be large. */
export async function allLinesIn(
  reading: Reading,
  statement: Pick<Statement, 'id' | keyof TaxRate>,
): Promise<StatementLine[]> {
  const lines: StatementLine[] = [];
  for await (const some of await linesIn(reading, statement))
    lines.push(...some.map((line) => ({ ...line, metadata: null })));
  return lines;
}
