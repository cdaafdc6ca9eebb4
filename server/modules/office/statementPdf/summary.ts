import type { StatementLine } from '../../../../domain/billing/statements.ts';
import { amountOf, footOf, isPrice } from '../../../../domain/billing/statements.ts';
import type { TaxRate } from '../../../../domain/billing/tax.ts';
import { keyOfRate } from '../../../../domain/billing/tax.ts';
import { groupBy, sum } from '../../../../domain/collections/lists.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import { reasonName } from '../statements/statementSheets.ts';
import type { Printed } from './heading.ts';
import { dateIn } from './heading.ts';
import type { Paper } from './paper.ts';
import { drawRule, drawText, EDGE, INK, makeRoom, styled, WIDTH } from './paper.ts';
import { PdfTable } from './table.ts';

/** Of a line or a row of tax. */
const rateIn = ({ language, text }: Paper, { tax_treatment, tax_percent }: TaxRate): string =>
  tax_treatment === 'standard'
    ? `${tax_percent.toLocaleString(language)}%`
    : text(`print.treatments.${tax_treatment}`);

/** A row for each reason and rate. */
function drawPrices(paper: Paper, lines: readonly StatementLine[]): void {
  const { text, money, language } = paper;
  const table = new PdfTable(
    paper,
    [
      { heading: text('print.services'), width: 259 },
      { heading: text('print.quantity'), width: 70, isNumber: true },
      { heading: text('statements.tax_amount'), width: 80, isNumber: true },
      { heading: text('print.net'), width: 90, isNumber: true },
    ],
    9.5,
  );
  for (const group of groupBy(
    lines.filter(isPrice),
    (line) => `${line.reason} ${keyOfRate(line)}`,
  ).values()) {
    const [first] = group;
    const seconds = sum(group.map((line) => line.seconds));
    const quantity = seconds ? formatIn(language).hours(seconds) : group.length.toLocaleString(language);
    table.row([reasonName(language, first.reason), quantity, rateIn(paper, first), money(amountOf(group))]);
  }
}

function drawTotals(paper: Paper, statement: Printed): void {
  const { pdf, text, money, language } = paper;
  pdf.y += 6;
  const table = new PdfTable(paper, [{ width: 220 }, { width: 100, isNumber: true }], 9.5);
  for (const { key, amount, rate, isSum } of footOf(statement)) {
    const name = text(key, { percent: rate?.tax_percent.toLocaleString(language) ?? '' });
    if (isSum) drawRule(pdf, EDGE + WIDTH - 320, INK.text);
    const label = rate ? text('statements.tax_on', { tax: name, net: money(rate.net) }) : name;
    table.row([label, money(amount)], isSum ? { isBold: true, size: 11.5 } : {}, null);
  }
  pdf.y += 14;
}

/** What the law has it say, and why it was given. */
function notesOf(
  { text }: Paper,
  { taxes, tax_exemption, party, tax, note, bills_again }: Printed,
): unknown[] {
  const has = (treatment: TaxRate['tax_treatment']): boolean =>
    taxes.some((rate) => rate.tax_treatment === treatment);
  return [
    note && text('print.reason', { reason: note }),
    bills_again && text('print.cancels'),
    has('reverse_charge') && text('print.reverse_charge'),
    has('exempt') && [text('statements.treatments.exempt'), tax_exemption].filter(Boolean).join(': '),
    party === 'driver' && tax !== 0 && text('print.self_billing'),
  ];
}

function drawHowToPay(
  paper: Paper,
  { kind, due, credit_used, due_on, number, sender, payUrl }: Printed,
): void {
  const { pdf, text, money } = paper;
  if (kind !== 'invoice' || !due_on || due <= credit_used) return;
  makeRoom(paper, 70);
  drawText(pdf, text('print.how_to_pay'), EDGE, WIDTH, { size: 10.5, isBold: true });
  drawText(
    pdf,
    text('print.pay_by', { amount: money(due - credit_used), day: dateIn(paper, due_on), number }),
    EDGE,
    WIDTH,
  );
  pdf.y += 4;
  drawText(pdf, sender?.bank_details, EDGE, WIDTH);
  if (!payUrl) return;
  pdf.y += 6;
  makeRoom(paper, 30);
  drawText(pdf, text('cards.pay_at'), EDGE, WIDTH);
  styled(pdf, { colour: INK.link }).text(payUrl, EDGE, pdf.y, { width: WIDTH, link: payUrl });
}

/** The first page, below its heading. */
export function drawSummary(paper: Paper, statement: Printed, lines: readonly StatementLine[]): void {
  drawPrices(paper, lines);
  drawTotals(paper, statement);
  for (const note of notesOf(paper, statement).filter(Boolean)) {
    drawText(paper.pdf, String(note), EDGE, WIDTH);
    paper.pdf.y += 8;
  }
  drawHowToPay(paper, statement);
}
