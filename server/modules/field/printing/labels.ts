import { sum } from '../../../../domain/collections/lists.ts';
import type { Pdf } from '../../platform/pdf/pdf.ts';
import { wrappable } from '../../platform/pdf/pdf.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { PrintedParcel } from './printedParcels.ts';

/** 4 by 6 inches, in points. */
const [WIDTH, HEIGHT] = [288, 432];
const EDGE = 16;
const INNER = WIDTH - 2 * EDGE;

export const PAPERS = ['4x6', 'a4'] as const;

/** Bars are drawn as shapes, which stay sharp on a thermal printer. What is too long for them, or not ASCII, gets a QR code. */
async function drawBarcode(pdf: Pdf, text: string, top: number, height: number): Promise<void> {
  const { default: bwip } = await import('bwip-js/node');
  const [code] = /^[ -~]{1,20}$/.test(text) ? bwip.raw({ bcid: 'code128', text }) : [];
  if (!code || !('sbs' in code)) {
    pdf.image(await bwip.toBuffer({ bcid: 'qrcode', text, scale: 4 }), (WIDTH - height) / 2, top, { height });
    return;
  }
  const modules = sum(code.sbs);
  const unit = (INNER - 2 * EDGE) / modules;
  let left = 2 * EDGE;
  for (const [index, width] of code.sbs.entries()) {
    if (index % 2 === 0) pdf.rect(left, top, width * unit, height);
    left += width * unit;
  }
  pdf.fill('black');
}

async function drawLabel(pdf: Pdf, parcel: PrintedParcel): Promise<void> {
  const write = (
    text: string,
    font: string,
    size: number,
    top: number,
    box: PDFKit.Mixins.TextOptions = {},
  ): void =>
    void pdf
      .font(font)
      .fontSize(size)
      .text(wrappable(text), EDGE, top, { width: INNER, height: size * 1.3, ellipsis: true, ...box });
  write(parcel.company, 'regular', 10, 16, { width: 170 });
  write(parcel.route || parcel.number, 'bold', 20, 34, { width: 170 });
  write(parcel.stop, 'bold', 44, 12, { align: 'right' });
  write(parcel.name, 'bold', 16, 80);
  write(parcel.address, 'regular', 15, 102, { height: 56 });
  write(parcel.postalCode, 'bold', 28, 160);
  write(parcel.window, 'bold', 12, 212);
  write([parcel.number, parcel.ofOrder, parcel.weight].filter(Boolean).join('  ·  '), 'regular', 11, 230);
  write(parcel.cash, 'bold', 12, 247);
  write(parcel.note, 'regular', 10, 265, { height: 26 });
  for (const y of [70, 202, 298])
    pdf
      .moveTo(EDGE, y)
      .lineTo(WIDTH - EDGE, y)
      .stroke();
  await drawBarcode(pdf, parcel.barcode, 312, 80);
  write(parcel.barcode, 'regular', 13, 398, { align: 'center' });
}

/** One label to a page, or four to a sheet of A4. */
export async function drawLabels(
  pdf: Pdf,
  parcels: readonly PrintedParcel[],
  paper: (typeof PAPERS)[number],
  signal: AbortSignal,
): Promise<void> {
  for await (const [index, parcel] of paced(parcels.entries(), signal)) {
    const cell = paper === 'a4' ? index % 4 : 0;
    if (cell === 0) pdf.addPage({ size: paper === 'a4' ? 'A4' : [WIDTH, HEIGHT], margin: 0 });
    pdf.save();
    if (paper === 'a4')
      pdf
        .translate(12 + ((cell % 2) * pdf.page.width) / 2, 5 + (Math.floor(cell / 2) * pdf.page.height) / 2)
        .scale(0.95);
    await drawLabel(pdf, parcel);
    pdf.restore();
  }
}
