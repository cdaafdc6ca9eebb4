import type { StatementLine } from '../../../../domain/billing/statements.ts';
import { amountOf, asEarned, isPrice } from '../../../../domain/billing/statements.ts';
import { groupBy } from '../../../../domain/collections/lists.ts';
import { memoize } from '../../../../domain/collections/memoize.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { makePdf } from '../../platform/pdf/pdf.ts';
import type { TextParams } from '../../platform/refusals/refusal.ts';
import { translate } from '../../platform/texts/texts.ts';
import { paced } from '../../platform/work/stoppable.ts';
import { reasonName } from '../statements/statementSheets.ts';
import type { Printed } from './heading.ts';
import { dateIn, drawHeading } from './heading.ts';
import type { Paper } from './paper.ts';
import { addPage, drawText, EDGE, WIDTH } from './paper.ts';
import { drawSummary } from './summary.ts';
import { PdfTable } from './table.ts';

const LONGEST_FOOTER = 90;
/** No two orders share a number, so keeping the shapes of more than this many costs too much memory. */
const MOST_LINES_CACHED = 10_000;

function describeJob({ text, money, language }: Paper, lines: [StatementLine, ...StatementLine[]]): string {
  const [{ is_correction, corrects }] = lines;
  const prices = lines.filter(isPrice);
  const item = ({ reason, amount, seconds }: StatementLine): string => {
    const size = seconds ? formatIn(language).hours(seconds) : prices.length > 1 && money(amount);
    return [reasonName(language, reason), size].filter(Boolean).join(' ');
  };
  const correction = corrects ? text('print.corrects', { number: corrects }) : text('statements.correction');
  return [...(is_correction ? [correction] : []), ...prices.map(item)].join(' · ');
}

/** A row for each order, or day of hours. Each is one job, so its price is its unit price. */
async function drawJobs(paper: Paper, lines: readonly StatementLine[], signal?: AbortSignal): Promise<void> {
  const { pdf, text, money, language } = paper;
  const isLong = lines.length > MOST_LINES_CACHED;
  const hasCash = !lines.every(isPrice);
  addPage(paper);
  drawText(pdf, text('statements.jobs'), EDGE, WIDTH, { size: 13, isBold: true });
  pdf.y += 6;
  const table = new PdfTable(
    paper,
    [
      { heading: text('people.day'), width: 66 },
      { heading: text('statements.order'), width: 52, isUncached: isLong },
      { heading: text('statements.reference'), width: 88, isUncached: isLong },
      { heading: text('statements.item'), width: hasCash ? 143 : 197 },
      { heading: text('statements.tax_amount'), width: 40, isNumber: true },
      { heading: text('print.price'), width: 56, isNumber: true },
      ...(hasCash ? [{ heading: text('orders.money.cash'), width: 54, isNumber: true }] : []),
    ],
    7.5,
  );
  const dateOf = memoize((day: string) => dateIn(paper, day));
  for await (const job of paced(groupBy(lines, ({ order_id, day }) => order_id ?? day).values(), signal)) {
    const [first] = job;
    const { day, number, reference, external_id } = first;
    const price = amountOf(job.filter(isPrice));
    const cash = amountOf(job) - price;
    const theirs = new Set([reference, external_id].filter((name) => name && name !== number));
    const rate = first.tax_treatment === 'standard' ? `${first.tax_percent.toLocaleString(language)}%` : '–';
    table.row([
      dateOf(day),
      number ?? '',
      [...theirs].join(' · '),
      describeJob(paper, job),
      rate,
      money(price),
      cash ? money(cash) : '',
    ]);
  }
}

/** One page that sums it up, and then its jobs. */
export function statementPdf(
  statement: Printed,
  stored: readonly StatementLine[],
  language: Language,
  signal?: AbortSignal,
): Promise<Buffer> {
  const lines = asEarned(stored);
  const format = formatIn(language);
  const text = (key: string, params?: TextParams): string => translate(language, key, params);
  const title = `${text(`statements.kinds.${statement.kind}`)} ${statement.number}`;
  const footer = [title, statement.sender?.name].filter(Boolean).join(' · ').slice(0, LONGEST_FOOTER);
  return makePdf(title, language, async (pdf) => {
    pdf.info.CreationDate = new Date(statement.created_at);
    const paper = {
      pdf,
      language,
      text,
      money: (amount: number) => format.money(amount, statement.currency),
      footer,
      pages: 0,
    };
    addPage(paper);
    drawHeading(paper, statement);
    drawSummary(paper, statement, lines);
    if (lines.some(({ order_id, seconds }) => order_id || seconds)) await drawJobs(paper, lines, signal);
  });
}
