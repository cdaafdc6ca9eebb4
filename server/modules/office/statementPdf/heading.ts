import type { Statement } from '../../../../domain/billing/statements.ts';
import { nth } from '../../../../domain/collections/lists.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import type { Pdf } from '../../platform/pdf/pdf.ts';
import type { Paper } from './paper.ts';
import { drawText, EDGE, INK, makeRoom, styled, WIDTH } from './paper.ts';

/** A statement with the rest of what it prints. */
export interface Printed extends StoredStatement {
  logo: Buffer | undefined;
  payUrl: string | null;
  /** A credit note's invoice. */
  credited: Pick<Statement, 'number' | 'issued_on'> | undefined;
}

const HALF = 240;
const RIGHT = EDGE + WIDTH - HALF;
const LOGO: [number, number] = [180, 54];
const LABEL = { size: 7.5, isBold: true, colour: INK.quiet };

export const dateIn = ({ language }: Paper, day: string): string => formatIn(language).plainDate(day);

function drawTitle({ pdf, text }: Paper, { kind, number, sender, logo }: Printed): void {
  if (logo) pdf.image(logo, EDGE, EDGE, { fit: LOGO });
  else drawText(pdf, sender?.name, EDGE, HALF, { size: 16, isBold: true });
  const bottom = pdf.y;
  const right = { width: HALF, align: 'right' } as const;
  styled(pdf, { size: 22, isBold: true }).text(text(`statements.kinds.${kind}`), RIGHT, EDGE, right);
  styled(pdf, { size: 12, colour: INK.quiet }).text(number, RIGHT, pdf.y + 2, right);
  pdf.y = Math.max(bottom, pdf.y, EDGE + LOGO[1]) + 22;
}

function drawParty(
  pdf: Pdf,
  left: number,
  label: string,
  name: string | null | undefined,
  lines: (string | null | undefined)[],
): void {
  if (!name && !lines.some(Boolean)) return;
  drawText(pdf, label.toUpperCase(), left, HALF, LABEL);
  pdf.y += 2;
  drawText(pdf, name, left, HALF, { size: 10.5, isBold: true });
  drawText(pdf, lines.filter(Boolean).join('\n'), left, HALF);
}

function drawParties(
  { pdf, text }: Paper,
  { sender, letterhead, party, name, address, tax_id }: Printed,
): void {
  const taxLine = (id: string | null | undefined): string | null =>
    id ? text('print.tax_id', { id }) : null;
  const top = pdf.y;
  drawParty(pdf, EDGE, text(party === 'company' ? 'print.bill_to' : 'print.paid_to'), name, [
    address,
    taxLine(tax_id),
  ]);
  const bottom = pdf.y;
  pdf.y = top;
  drawParty(pdf, RIGHT, text('print.from'), sender?.name, [
    sender?.address,
    taxLine(sender?.tax_id),
    sender?.email,
    letterhead,
  ]);
  pdf.y = Math.max(bottom, pdf.y) + 20;
}

function drawFacts(
  paper: Paper,
  { issued_on, first_day, last_day, due_on, due, credit_used, kind, credited }: Printed,
): void {
  const { pdf, text } = paper;
  const period = [...new Set([first_day, last_day])].map((day) => dateIn(paper, day)).join(' – ');
  const isOwed = kind === 'invoice' && due_on && due > credit_used;
  const last = credited
    ? ['print.credits', `${credited.number}, ${dateIn(paper, credited.issued_on)}`]
    : isOwed
      ? ['statements.due_on', dateIn(paper, due_on)]
      : [];
  const facts = [['print.issued_on', dateIn(paper, issued_on)], ['print.supplied', period], last];
  makeRoom(paper, 44);
  const top = pdf.y;
  pdf.roundedRect(EDGE, top, WIDTH, 44, 4).fill(INK.band);
  for (const [index, [key, value]] of facts.entries()) {
    const left = EDGE + nth([12, 132, 332], index);
    pdf.y = top + 9;
    drawText(pdf, key && text(key).toUpperCase(), left, 195, LABEL);
    drawText(pdf, value, left, 195, { size: 10 });
  }
  pdf.y = top + 60;
}

/** What it is, who it is from and to, and its dates. */
export function drawHeading(paper: Paper, statement: Printed): void {
  drawTitle(paper, statement);
  drawParties(paper, statement);
  drawFacts(paper, statement);
}
