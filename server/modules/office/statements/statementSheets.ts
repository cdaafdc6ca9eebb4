import { isPrice, type Statement, type StatementLine } from '../../../../domain/billing/statements.ts';
import type { TaxRow } from '../../../../domain/billing/tax.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { type Cell, type Sheet, withUnit } from '../../platform/sheets/sheet.ts';
import { translate } from '../../platform/texts/texts.ts';

export const reasonName = (language: Language, reason: string): string =>
  translate(language, `orders.money.${reason}`, { _: reason });

/**
 * A row for each line and one for each rate's tax, so that the amounts add up to the total. An issued statement's file
 * never changes, so its currency is a column and not in the headings.
 */
export function statementSheet(
  statement: Statement,
  lines: AsyncIterable<StatementLine[]>,
  language: Language,
): Sheet {
  const { number, name, currency, taxes, last_day } = statement;
  const major = (amount: number): number => amount / minorUnitsPerMajor(currency);
  const text = (key: string): string => translate(language, key);
  const rowOf = (line: StatementLine): Cell[] => [
    ...[
      number,
      name,
      line.day,
      line.number,
      line.external_id,
      line.reference,
      reasonName(language, line.reason),
    ],
    line.is_correction ? text('common.yes') : null,
    line.seconds ? Math.round(line.seconds / 36) / 100 : null,
    ...(isPrice(line) ? [major(line.amount), null] : [null, major(line.amount)]),
    currency,
    Object.keys(line.metadata ?? {}).length > 0 ? JSON.stringify(line.metadata) : null,
  ];
  const taxRow = ({ tax, tax_percent }: TaxRow): Cell[] => [
    ...[number, name, last_day, null, null, null],
    translate(language, 'statements.tax', { percent: tax_percent }),
    ...[null, null, major(tax), null, currency, null],
  ];
  const headings = [
    ...[
      'statements.number',
      'fields.name',
      'people.day',
      'statements.order',
      'statements.external_id',
      'statements.reference',
    ],
    ...[
      'statements.item',
      'statements.correction',
      'orders.money.hours',
      'orders.money.amount',
      'statements.cash',
    ],
    ...['fields.currency', 'statements.metadata'],
  ];
  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const some of lines) yield some.map(rowOf);
    yield taxes.filter(({ tax }) => tax !== 0).map(taxRow);
  }
  return { headings: headings.map(text), batches: batches() };
}

const AMOUNTS = ['net', 'tax_amount', 'cash', 'due', 'balance'].map((name) => `statements.${name}`);

/** A row for each statement, for the firm's books. */
export function ledgerSheet(
  statements: AsyncIterable<Statement[]>,
  language: Language,
  unit: string | undefined,
): Sheet {
  const headings = [
    ...[
      'statements.number',
      'fields.name',
      'reports.from',
      'reports.to',
      'statements.issued',
      'metrics.orders.label',
    ],
    ...[
      'statements.tax_rate',
      'statements.net',
      'statements.tax_amount',
      'statements.cash',
      'statements.due',
      'fields.currency',
    ],
    ...['statements.due_on', 'statements.balance'],
  ];
  const rowOf = ({ net, tax, cash, due, currency, ...each }: Statement): Cell[] => [
    ...[
      each.number,
      each.name,
      each.first_day,
      each.last_day,
      each.issued_on,
      each.order_count,
      each.tax_percent,
    ],
    ...[net, tax, cash, due].map((amount) => amount / minorUnitsPerMajor(currency)),
    currency,
    each.due_on,
    each.balance / minorUnitsPerMajor(currency),
  ];
  async function* batches(): AsyncGenerator<Cell[][]> {
    for await (const some of statements) yield some.map(rowOf);
  }
  const headingOf = (key: string): string =>
    withUnit(translate(language, key), AMOUNTS.includes(key) ? unit : undefined);
  return { headings: headings.map(headingOf), batches: batches() };
}
