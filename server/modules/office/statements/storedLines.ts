import { type SelectQueryBuilder, sql } from 'kysely';
import type { Statement, StatementLine } from '../../../../domain/billing/statements.ts';
import type { TaxRate } from '../../../../domain/billing/tax.ts';
import type { Database } from '../../../db/tables.ts';
import { inPieces, selectionOf } from '../../platform/records/inPieces.ts';
import type { Reading } from '../../platform/work/work.ts';

type Stated = Pick<Statement, 'id' | keyof TaxRate>;
type Line = Omit<StatementLine, 'metadata'> & { id: number };

const LINES_A_QUERY = 2000;

/** For a query that joins `statement_lines as line` to `statements`. A line from before invoices has its statement's rate. */
export const LINE_RATE = sql`coalesce(line.tax_treatment, statements.tax_treatment) as tax_treatment,
  coalesce(line.tax_percent, statements.tax_percent) as tax_percent`;

const storedLines = (
  { db }: Reading,
  statement: Stated,
): SelectQueryBuilder<Database, 'statement_lines', Line> =>
  db
    .selectFrom('statement_lines')
    .select(['id', 'statement_id', 'order_id', 'day', 'number', 'external_id', 'reference'])
    .select(['reason', 'amount', 'seconds', 'is_correction', 'corrects'])
    .select([
      sql<TaxRate['tax_treatment']>`coalesce(tax_treatment, ${statement.tax_treatment})`.as('tax_treatment'),
      sql<number>`coalesce(tax_percent, ${statement.tax_percent})`.as('tax_percent'),
    ])
    .where('statement_id', '=', statement.id)
    .orderBy('id');

/** All of a statement's lines, a few at a time. */
export const linesIn = (reading: Reading, statement: Stated): Promise<AsyncIterable<StatementLine[]>> =>
  inPieces(reading, selectionOf(storedLines(reading, statement).select('metadata'), ['metadata']));

/** The same all at once, without their metadata, which may be large. */
export async function allLinesIn(reading: Reading, statement: Stated): Promise<StatementLine[]> {
  const lines: (Line & StatementLine)[] = [];
  for (let isMore = true; isMore; ) {
    const some = await storedLines(reading, statement)
      .where('id', '>', lines.at(-1)?.id ?? 0)
      .limit(LINES_A_QUERY)
      .execute();
    lines.push(...some.map((line) => ({ ...line, metadata: null })));
    isMore = some.length === LINES_A_QUERY;
  }
  return lines;
}
