import type { Language } from '../../../../domain/text/languages.ts';
import { inThread } from '../../../runtime/inThread.ts';
import { faultOfImage, isSlowToUnpack } from '../images/images.ts';
import { translate } from '../texts/texts.ts';
import { makePdf, type Pdf, wrappable } from './pdf.ts';

const MARGIN = 56;
const VALUE_LEFT = 190;
const PICTURE_HEIGHT = 220;

/** Bytes are a JPEG or a PNG. A line with no value is left out. */
export type Line = [label: string, value: string | Uint8Array | null];

/** A heading, and below it labels with their texts or pictures. */
export interface FactSheet {
  title: string;
  heading: string;
  language: Language;
  lines: Line[];
}

/** False for a picture that cannot be drawn. An older store may hold any. */
function drawPicture(pdf: Pdf, picture: Uint8Array, top: number, width: number): boolean {
  if (faultOfImage(picture)) return false;
  try {
    pdf.image(Buffer.from(picture), VALUE_LEFT, top, { fit: [width, PICTURE_HEIGHT] }).y =
      top + PICTURE_HEIGHT;
    return true;
  } catch {
    return false;
  }
}

function drawLine(pdf: Pdf, [label, value]: Line, language: Language): void {
  if (!value) return;
  const width = pdf.page.width - VALUE_LEFT - MARGIN;
  if (pdf.y + (typeof value === 'string' ? 30 : PICTURE_HEIGHT) > pdf.page.height - MARGIN)
    pdf.addPage({ size: 'A4', margin: MARGIN });
  const top = pdf.y;
  pdf
    .fillColor('#566070')
    .text(label, MARGIN, top, { width: VALUE_LEFT - MARGIN - 8 })
    .fillColor('black');
  if (typeof value === 'string') pdf.text(wrappable(value), VALUE_LEFT, top, { width });
  else if (!drawPicture(pdf, value, top, width))
    pdf.text(translate(language, 'proofs.unprintable'), VALUE_LEFT, top, { width });
  pdf.moveDown(0.6);
}

export const drawFactSheet = ({ title, heading, language, lines }: FactSheet): Promise<Buffer> =>
  makePdf(title, language, (pdf) => {
    pdf.addPage({ size: 'A4', margin: MARGIN }).font('bold').fontSize(20).text(heading);
    pdf.moveDown().font('regular').fontSize(11);
    for (const line of lines) drawLine(pdf, line, language);
  });

/** More than this takes longer to lay out than a thread takes to start. */
const SHORT_TEXT = 2000;

const isSlow = ([, value]: Line): boolean =>
  typeof value === 'string' ? value.length > SHORT_TEXT : value !== null && isSlowToUnpack(value);

/** `drawFactSheet`, without holding up the server's other requests. */
export async function factSheet(sheet: FactSheet, signal?: AbortSignal): Promise<Buffer> {
  if (!sheet.lines.some(isSlow)) return drawFactSheet(sheet);
  return Buffer.from(await inThread<Uint8Array>(import.meta.url, sheet, { signal, megabytes: 256 }));
}
