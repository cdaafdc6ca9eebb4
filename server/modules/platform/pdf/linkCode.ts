import type { LinkCode } from '../../../../domain/field/driverDay.ts';

const { toSVG } = await import('bwip-js/node');

export const linkCode = (url: string): LinkCode => ({ url, svg: toSVG({ bcid: 'qrcode', text: url }) });
