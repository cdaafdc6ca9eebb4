import { disableTypes, imageSize, types } from 'image-size';
import { LOGO_TYPES } from '../../../../domain/firm/network.ts';
import type { FieldFault } from '../refusals/refusal.ts';
import { invalid } from '../refusals/refusal.ts';
import { isWholePng } from './png.ts';

// A small file can unpack into more than a server or a customer's phone can hold.
const LONGEST_SIDE = 8192;
/** A camera's JPEG is never unpacked here. */
const MOST_MEGAPIXELS = { jpg: 52, other: 17 };
const QUICK_PIXELS = 1_000_000;

const END_OF_JPEG = Buffer.from([0xff, 0xd9]);
const START_OF_SCAN = 0xda;

/** Whether a file of each type goes on to its end. Phones add data of their own after that. */
const IS_WHOLE: Record<string, (file: Buffer) => boolean> = {
  png: isWholePng,
  jpg: (file) => file.includes(END_OF_JPEG, endOfJpegHeaders(file)),
  gif: (file) => file.includes('\0;', -32, 'latin1'),
  webp: (file) => file.readUInt32LE(4) + 8 <= file.length,
};

// SVG can hold scripts, and browsers show few of the rest.
disableTypes(types.filter((type) => !(type in LOGO_TYPES)));

/** The headers may hold a small picture, with an end of its own. */
function endOfJpegHeaders(file: Buffer): number {
  let at = 2;
  while (
    at + 4 <= file.length &&
    file[at] === 0xff &&
    file[at + 1] !== START_OF_SCAN &&
    file[at + 1] !== END_OF_JPEG[1]
  )
    at += file[at + 1] === 0xff ? 1 : 2 + file.readUInt16BE(at + 2);
  return at;
}

function measure(content: Uint8Array): { type?: string; width: number; height: number } {
  try {
    return imageSize(content);
  } catch {
    return { width: 0, height: 0 };
  }
}

/** What keeps a file from being shown or printed, if anything. */
export function faultOfImage(content: Uint8Array): FieldFault | undefined {
  const { type = '', width, height } = measure(content);
  const isWhole = IS_WHOLE[type];
  if (!isWhole || !(width > 0 && height > 0)) return 'image';
  if (Math.max(width, height) > LONGEST_SIDE) return ['image_size', { limit: LONGEST_SIDE }];
  const limit = MOST_MEGAPIXELS[type === 'jpg' ? type : 'other'];
  if (width * height > limit * 1e6) return ['image_pixels', { limit }];
  return isWhole(Buffer.from(content.buffer, content.byteOffset, content.length))
    ? undefined
    : 'image_damaged';
}

/** A PDF holds a JPEG as it is. */
export function isSlowToUnpack(content: Uint8Array): boolean {
  const { type, width, height } = measure(content);
  return type === 'png' && Math.max(width * height, content.length) > QUICK_PIXELS;
}

/** The file's own header decides, whatever its name or the request says. */
export function imageTypeOf(content: Uint8Array, field: string): string {
  const fault = faultOfImage(content);
  if (fault) throw invalid({ [field]: fault });
  return LOGO_TYPES[measure(content).type ?? ''] as string;
}
