import {
  amountOf,
  footOf,
  isPrice,
  pricesOf,
  type Statement,
  type StatementLine,
} from '../../../../domain/reports/statements.ts';
import { createFormat } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { makePdf, type Pdf, wrappable } from '../../platform/pdf/pdf.ts';
import { translate } from '../../platform/texts/texts.ts';
import { paced } from '../../platform/work/stoppable.ts';
import { reasonName } from './statementSheets.ts';

const EDGE = 40;
const WIDTH = 515;
const ORDER_COLUMNS = [58, 52, 85, 200, 60, 60];
const NAMING_COLUMNS = [1, 2];

/** The last `numeric` cells stand to the right. A heading is repeated on each page that the row starts. */
function drawRow(
  pdf: Pdf,
  cells: string[],
  widths: number[],
  look: { numeric: number; font?: string; heading?: () => void },
): void {
  const style = (): Pdf => pdf.font(look.font ?? 'regular').fontSize(widths.length > 2 ? 8 : 10);
  // PDFKit keeps the shape of every word unless it is given features, and no two orders share a number.
  const optionsFor = (column: number): PDFKit.Mixins.TextOptions => ({
    width: (widths[column] ?? 0) - 4,
    ...(widths === ORDER_COLUMNS && NAMING_COLUMNS.includes(column) && { features: [] }),
  });
  const height =
    5 + Math.max(...cells.map((cell, column) => style().heightOfString(cell, optionsFor(column))));
  if (pdf.y + height > pdf.page.height - EDGE) {
    pdf.addPage({ size: 'A4', margin: EDGE });
    look.heading?.();
  }
  const top = pdf.y;
  let left = EDGE;
  for (const [column, width] of widths.entries()) {
    const align = column >= widths.length - look.numeric ? 'right' : 'left';
    style().text(cells[column] ?? '', left, top + 2, { ...optionsFor(column), align });
    left += width;
  }
  pdf
    .lineWidth(0.3)
    .moveTo(EDGE, top + height)
    .lineTo(EDGE + WIDTH, top + height)
    .stroke('#bbb');
  pdf.y = top + height;
}

function byOrderOrDay(lines: StatementLine[]): [StatementLine, ...StatementLine[]][] {
  const groups = new Map<number | string, [StatementLine, ...StatementLine[]]>();
  for (const line of lines)
    groups.get(line.order_id ?? line.day)?.push(line) ?? groups.set(line.order_id ?? line.day, [line]);
  return [...groups.values()];
}

export function statementPdf(
  statement: Statement,
  lines: StatementLine[],
  language: Language,
  zone: string,
  signal: AbortSignal,
): Promise<Buffer> {
  const format = createFormat([language, 'km']);
  const money = (amount: number): string => format.money(amount, statement.currency);
  const text = (key: string): string => translate(language, key, { percent: statement.tax_percent });
  const title = `${text('statements.number')} ${statement.number}`;
  const item = ({ reason, amount, seconds }: StatementLine): string =>
    `${reasonName(language, reason)} ${seconds ? format.hours(seconds) : money(amount)}`;

  return makePdf(title, language, async (pdf) => {
    pdf.addPage({ size: 'A4', margin: EDGE });
    if (statement.letterhead) pdf.fontSize(9).text(statement.letterhead, { align: 'right' }).moveDown();
    pdf.font('bold').fontSize(20).text(title).moveDown(0.4).fontSize(12).text(statement.name);
    const facts = [
      statement.address,
      `${text('reports.period')}: ${statement.first_day} – ${statement.last_day}`,
      `${text('statements.issued')}: ${format.dateTime(statement.created_at, zone)}`,
      `${text('metrics.orders.label')}: ${statement.order_count}`,
      statement.party === 'driver' &&
        `${text('orders.money.hours')}: ${format.hours(statement.clocked_seconds)}`,
    ];
    pdf.font('regular').fontSize(10).text(facts.filter(Boolean).join('\n')).moveDown();
    for (const [reason, amount] of pricesOf(lines))
      drawRow(pdf, [reasonName(language, reason), money(amount)], [395, 120], { numeric: 1 });
    for (const [key, amount] of footOf(statement))
      drawRow(pdf, [text(key), money(amount)], [395, 120], {
        numeric: 1,
        font: /net|due/.test(key) ? 'bold' : 'regular',
      });
    pdf.moveDown(2);

    const headings = [
      'people.day',
      'statements.order',
      'statements.reference',
      'statements.item',
      'orders.money.amount',
      'orders.money.cash',
    ];
    const heading = (): void => drawRow(pdf, headings.map(text), ORDER_COLUMNS, { numeric: 2, font: 'bold' });
    heading();
    for await (const group of paced(byOrderOrDay(lines), signal)) {
      const [{ day, number, reference, external_id, is_correction }] = group;
      const prices = group.filter(isPrice);
      const cash = amountOf(group) - amountOf(prices);
      const items = [...(is_correction ? [text('statements.correction')] : []), ...prices.map(item)].join(
        ' · ',
      );
      const theirs = reference ?? (external_id === number ? null : external_id);
      const cells = [
        day,
        number ?? '',
        wrappable(theirs ?? ''),
        items,
        money(amountOf(prices)),
        cash ? money(cash) : '',
      ];
      drawRow(pdf, cells, ORDER_COLUMNS, { numeric: 2, heading });
    }
  });
}
