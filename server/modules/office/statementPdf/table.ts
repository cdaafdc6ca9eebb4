import { sum } from '../../../../domain/collections/lists.ts';
import type { Pdf } from '../../platform/pdf/pdf.ts';
import { wrappable } from '../../platform/pdf/pdf.ts';
import type { Look, Paper } from './paper.ts';
import { drawRule, EDGE, INK, makeRoom, styled, WIDTH } from './paper.ts';

export interface Column {
  heading?: string;
  width: number;
  isNumber?: boolean;
  /** PDFKit keeps the shape of every word, which is quicker, unless it is given features. */
  isUncached?: boolean;
}

const GAP = 6;
const PADDING = 3.5;

/** Its columns end at the page's right edge. Its headings are repeated on each page. */
export class PdfTable {
  private readonly left: number;

  constructor(
    private readonly paper: Paper,
    private readonly columns: readonly Column[],
    private readonly size: number,
  ) {
    this.left = EDGE + WIDTH - sum(columns.map(({ width }) => width));
    this.drawHeadings();
  }

  private drawHeadings(): void {
    const headings = this.columns.map(({ heading }) => heading ?? '');
    if (headings.some(Boolean)) this.row(headings, { isBold: true, size: 8, colour: INK.quiet }, INK.text);
  }

  /** Nearly every cell fits on a line, and is written without the far slower wrapping. */
  row(cells: readonly string[], look: Look = {}, rule: string | null = INK.rule): void {
    const { pdf } = this.paper;
    const style = (): Pdf => styled(pdf, { size: this.size, ...look });
    style();
    const measured = this.columns.map((column, index) => {
      const text = wrappable((cells[index] ?? '').replace(/[\t\r\n]+/g, ' '));
      const options = { width: column.width - GAP, ...(column.isUncached && { features: [] }) };
      const width = pdf.widthOfString(text, options);
      const wraps = width > options.width;
      return {
        column,
        text,
        options,
        width,
        wraps,
        height: wraps ? pdf.heightOfString(text, options) : pdf.currentLineHeight(),
      };
    });
    const height = 2 * PADDING + Math.max(...measured.map((cell) => cell.height));
    if (makeRoom(this.paper, height)) {
      this.drawHeadings();
      style();
    }
    const top = pdf.y;
    let left = this.left;
    for (const { column, text, options, width, wraps } of measured) {
      const { isNumber } = column;
      if (wraps)
        pdf.text(text, left + (isNumber ? GAP : 0), top + PADDING, {
          ...options,
          align: isNumber ? 'right' : 'left',
        });
      else if (text)
        pdf.text(text, isNumber ? left + column.width - width : left, top + PADDING, {
          features: options.features,
          lineBreak: false,
        });
      left += column.width;
    }
    pdf.y = top + height;
    if (rule) drawRule(pdf, this.left, rule);
  }
}
