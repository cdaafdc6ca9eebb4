import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import type { FastifyReply } from 'fastify';
import type { Language } from '../../../../domain/text/languages.ts';
import { inTurn } from '../routes/heavyWork.ts';

export type Pdf = PDFKit.PDFDocument;

/** PDF's built-in fonts lack most letters beyond Western Europe's. */
const fontFile = (name: string): string =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`);

/** Gives `draw` a document with no pages yet, and the embedded fonts `regular` and `bold`. */
export async function makePdf(
  title: string,
  language: Language,
  draw: (pdf: Pdf) => Promise<void> | void,
): Promise<Buffer> {
  // Loaded when first needed, so that it does not slow the server's start.
  const { default: PDFDocument } = await import('pdfkit');
  const pdf = new PDFDocument({ autoFirstPage: false, lang: language, info: { Title: title } });
  pdf.registerFont('regular', fontFile('DejaVuSansCondensed'));
  pdf.registerFont('bold', fontFile('DejaVuSansCondensed-Bold'));
  pdf.font('regular');
  const bytes = buffer(pdf);
  await draw(pdf);
  pdf.end();
  return bytes;
}

/** PDFKit breaks a long word in time that grows with the square of its length, so this gives it places to break at. */
export const wrappable = (text: string): string =>
  text.replace(/\S{100,}/gu, (word) => word.replace(/.{20}/gu, '$&\u200b'));

/** Makes it when the caller's turn comes. */
export async function sendPdf(
  reply: FastifyReply,
  name: string,
  make: () => Promise<Buffer>,
): Promise<FastifyReply> {
  const bytes = await inTurn(reply.request, 'pdf', make);
  return reply
    .type('application/pdf')
    .header('content-disposition', `inline; filename="${name}.pdf"`)
    .send(bytes);
}

/** The font has no Chinese, Japanese, Korean or Indian letters, and nothing is laid out from right to left. */
export const isPrintable = (text: string): boolean =>
  !/(?![\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Common}])\p{L}/u.test(
    text,
  );
