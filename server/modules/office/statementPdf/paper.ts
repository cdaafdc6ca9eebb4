import type { Language } from '../../../../domain/text/languages.ts';
import type { Pdf } from '../../platform/pdf/pdf.ts';
import { wrappable } from '../../platform/pdf/pdf.ts';
import type { TextParams } from '../../platform/refusals/refusal.ts';

// The page, and the few ways in which a statement writes on it.

export const EDGE = 48;
export const WIDTH = 499;
export const INK = { text: '#1b2430', quiet: '#5b6675', rule: '#d5dae1', band: '#f1f4f8', link: '#1d4f91' };
const FOOT = 60;

/** A document with its words. `footer` stands at the foot of every page, beside its number. */
export interface Paper {
  pdf: Pdf;
  language: Language;
  text: (key: string, params?: TextParams) => string;
  money: (amount: number) => string;
  footer: string;
  pages: number;
}

export interface Look {
  size?: number;
  isBold?: boolean;
  colour?: string;
}

export const styled = (pdf: Pdf, { size = 9.5, isBold, colour = INK.text }: Look = {}): Pdf =>
  pdf
    .font(isBold ? 'bold' : 'regular')
    .fontSize(size)
    .fillColor(colour);

export function addPage(paper: Paper): void {
  const { pdf } = paper;
  pdf.addPage({ size: 'A4', margins: { top: EDGE, left: EDGE, right: EDGE, bottom: FOOT } });
  paper.pages++;
  const [page, top] = [paper.text('print.page', { page: paper.pages }), pdf.page.height - 40];
  styled(pdf, { size: 7.5, colour: INK.quiet }).text(paper.footer, EDGE, top, { lineBreak: false });
  pdf.text(page, EDGE + WIDTH - pdf.widthOfString(page), top, { lineBreak: false });
  [pdf.x, pdf.y] = [EDGE, EDGE];
}

/** Says whether it had to start a page. */
export function makeRoom(paper: Paper, height: number): boolean {
  const isFull = paper.pdf.y + height > paper.pdf.page.height - FOOT;
  if (isFull) addPage(paper);
  return isFull;
}

export function drawRule(pdf: Pdf, left: number, colour = INK.rule): void {
  pdf
    .lineWidth(0.5)
    .moveTo(left, pdf.y)
    .lineTo(EDGE + WIDTH, pdf.y)
    .stroke(colour);
}

/** Writes below what came before, and leaves out what is empty. */
export function drawText(
  pdf: Pdf,
  text: string | null | undefined,
  left: number,
  width: number,
  look?: Look,
): void {
  if (text) styled(pdf, look).text(wrappable(text.replace(/\r/g, '')), left, pdf.y, { width, lineGap: 1.5 });
}
