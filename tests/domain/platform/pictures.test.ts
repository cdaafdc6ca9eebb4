import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { faultOfImage } from '../../../server/modules/platform/images/images.ts';
import { factSheet } from '../../../server/modules/platform/pdf/factSheet.ts';
import { jpegOf, PNG, pngOf } from '../../support/pictures.ts';

const GIF = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');
const WEBP = Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64');
const flipped = (file, at) => Buffer.from(file).fill(file[at] ^ 1, at, at + 1);

const BAD = [
  ['a PNG that is cut off', PNG.subarray(0, -20), 'image_damaged'],
  ['a PNG with a changed bit', flipped(PNG, PNG.length - 30), 'image_damaged'],
  ['a PNG whose pixels are not packed', pngOf(8, 8, Buffer.from('nothing of the kind')), 'image_damaged'],
  ['a PNG with too few pixels', pngOf(8, 8, deflateSync(Buffer.alloc(10))), 'image_damaged'],
  ['a PNG with far more pixels than it says', pngOf(8, 8, deflateSync(Buffer.alloc(1e7))), 'image_damaged'],
  ['a PNG with an unknown filter', pngOf(1, 1, deflateSync(Buffer.alloc(5, 9))), 'image_damaged'],
  ['a small PNG of huge dimensions', pngOf(8000, 8000, Buffer.alloc(9)), ['image_pixels', { limit: 17 }]],
  ['a small JPEG of huge dimensions', jpegOf(8000, 8000), ['image_pixels', { limit: 52 }]],
  ['a JPEG that is cut off', jpegOf(8, 8).subarray(0, -9), 'image_damaged'],
  ['a GIF that is cut off', GIF.subarray(0, -4), 'image_damaged'],
  ['a WebP that is cut off', WEBP.subarray(0, -4), 'image_damaged'],
];

const picturesIn = async (picture) =>
  String(
    await factSheet({ title: 'T', heading: 'H', language: 'en', lines: [['Picture', picture]] }),
  ).includes('/Subtype /Image');

test.each(BAD)('%s is refused, and if stored is left out of a PDF', async (_name, file, fault) => {
  expect(faultOfImage(file)).toEqual(fault);
  expect(await picturesIn(file)).toBe(false);
});

test('whole pictures are taken, as large as phones make them and with their own data after the end', async () => {
  const trailed = Buffer.concat([jpegOf(8160, 6144), Buffer.alloc(999)]);
  for (const file of [PNG, GIF, WEBP, trailed, pngOf(4032, 3024)]) expect(faultOfImage(file)).toBeUndefined();
  for (const file of [PNG, trailed, pngOf(1200, 1000)]) expect(await picturesIn(file)).toBe(true);
});
