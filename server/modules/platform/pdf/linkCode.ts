import type { LinkCode } from '../../../../domain/field/driverDay.ts';

export async function linkCode(url: string): Promise<LinkCode> {
  // Two megabytes of encoders, loaded when first needed so that they do not slow the server's start.
  const { toSVG } = await import('bwip-js/node');
  return { url, svg: toSVG({ bcid: 'qrcode', text: url }) };
}
