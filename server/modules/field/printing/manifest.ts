import { range } from '../../../../domain/collections/lists.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import type { Pdf } from '../../platform/pdf/pdf.ts';
import { wrappable } from '../../platform/pdf/pdf.ts';
import { translate } from '../../platform/texts/texts.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { PrintedParcel } from './printedParcels.ts';

const EDGE = 36;
const ROW = 30;
const ROWS_A_PAGE = 22;
const COLUMNS: { heading: string; width: number; lines: (parcel: PrintedParcel) => string[] }[] = [
  { heading: 'runs.stop', width: 36, lines: ({ stop }) => [stop] },
  {
    heading: 'orders.barcode',
    width: 104,
    lines: (parcel) => [parcel.barcode, `${parcel.ofOrder}  ${parcel.weight}`],
  },
  {
    heading: 'fields.address_line_1',
    width: 209,
    lines: (parcel) => [`${parcel.address} ${parcel.postalCode}`, parcel.name],
  },
  { heading: 'planning.window', width: 152, lines: ({ window, cash }) => [window, cash] },
];

function drawRow(pdf: Pdf, top: number, cells: string[][]): void {
  let left = EDGE + 22;
  for (const [column, { width }] of COLUMNS.entries()) {
    for (const [line, text] of (cells[column] ?? []).entries())
      pdf
        .font(line === 0 ? 'bold' : 'regular')
        .fontSize(9)
        .text(wrappable(text), left, top + 4 + 12 * line, { width: width - 6, height: 12, ellipsis: true });
    left += width;
  }
  pdf
    .lineWidth(0.4)
    .moveTo(EDGE, top + ROW)
    .lineTo(pdf.page.width - EDGE, top + ROW)
    .stroke();
}

/** `parcels` come in loading order, each with a box to tick. */
export async function drawManifest(
  pdf: Pdf,
  title: string,
  facts: string,
  parcels: readonly PrintedParcel[],
  language: Language,
  signal: AbortSignal,
): Promise<void> {
  const pages = Math.ceil(parcels.length / ROWS_A_PAGE);
  for await (const page of paced(range(0, pages - 1), signal)) {
    pdf.addPage({ size: 'A4', margin: 0 });
    const line = { width: pdf.page.width - 2 * EDGE, height: 24, ellipsis: true };
    pdf
      .font('bold')
      .fontSize(18)
      .text(title, EDGE, EDGE, { ...line, width: line.width - 50 });
    pdf
      .font('regular')
      .fontSize(10)
      .text(`${page + 1}/${pages}`, EDGE, EDGE + 6, { ...line, align: 'right' });
    pdf.text(facts, EDGE, 62, { ...line, height: 13 });
    pdf.text(translate(language, 'printing.loading_order', { count: parcels.length }), EDGE, 77, line);
    drawRow(
      pdf,
      92,
      COLUMNS.map(({ heading }) => ['', translate(language, heading)]),
    );
    for (const [row, parcel] of parcels.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE).entries()) {
      const top = 92 + ROW * (row + 1);
      pdf.rect(EDGE, top + 9, 12, 12).stroke();
      drawRow(
        pdf,
        top,
        COLUMNS.map(({ lines }) => lines(parcel)),
      );
    }
  }
}
