import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';

export const PNG = readFileSync(new URL('../../src/public/driver-192.png', import.meta.url));

function chunk(kind, data) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(kind), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

/** A clear picture with four channels, unless `packed` gives other pixels. Its checksums are right either way. */
export function pngOf(
  width,
  height,
  packed = deflateSync(Buffer.alloc(height * (1 + 4 * width))),
  colourType = 6,
) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, colourType, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    PNG.subarray(0, 8),
    chunk('IHDR', header),
    chunk('IDAT', packed),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** A JPEG's markers around a scan of `bytes` bytes. */
export function jpegOf(width, height, bytes = 100) {
  const frame = Buffer.from('ffc0000b080000000001011100', 'hex');
  frame.writeUInt16BE(height, 5);
  frame.writeUInt16BE(width, 7);
  const hex = (text) => Buffer.from(text, 'hex');
  return Buffer.concat([
    ...[hex('ffd8ffe000104a46494600010100000100010000'), frame],
    ...[hex('ffda0008010100003f00'), Buffer.alloc(bytes, 1), hex('ffd9')],
  ]);
}
