import { crc32, inflateSync } from 'node:zlib';
import { sum } from '../../../../domain/collections/lists.ts';

const SIGNATURE_BYTES = 8;
/** By colour type: its samples to a pixel, and the depths that they may have. */
const COLOURS: Record<number, [samples: number, depths: number[]]> = {
  0: [1, [1, 2, 4, 8, 16]],
  2: [3, [8, 16]],
  3: [1, [1, 2, 4, 8]],
  4: [2, [8, 16]],
  6: [4, [8, 16]],
};
const WITH_PALETTE = 3;
const LAST_FILTER = 4;
type Pass = [left: number, top: number, across: number, down: number];
/** By interlace method. */
const PASSES: Pass[][] = [
  [[0, 0, 1, 1]],
  [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
  ],
];
/** Encoders write chunks of several kilobytes. */
const MOST_CHUNKS = 20_000;

/** Each kind's chunks, or null if one is damaged or the last is missing. */
function chunksOf(file: Buffer): Map<string, Buffer[]> | null {
  const chunks = new Map<string, Buffer[]>();
  for (let at = SIGNATURE_BYTES, count = 0; count < MOST_CHUNKS && at + 12 <= file.length; count++) {
    const end = at + 8 + file.readUInt32BE(at);
    if (end + 4 > file.length || crc32(file.subarray(at + 4, end)) !== file.readUInt32BE(end)) return null;
    const [kind, data] = [file.toString('latin1', at + 4, at + 8), file.subarray(at + 8, end)];
    if (kind === 'IEND') return chunks;
    if (!chunks.get(kind)?.push(data)) chunks.set(kind, [data]);
    at = end + 4;
  }
  return null;
}

/** The bytes of each row of pixels, with the one that names its filter. */
function rowLengths(header: Buffer, bitsAPixel: number, passes: Pass[]): number[] {
  return passes.flatMap(([left, top, across, down]) => {
    const width = Math.ceil((header.readUInt32BE(0) - left) / across);
    const height = Math.ceil((header.readUInt32BE(4) - top) / down);
    return width > 0 && height > 0 ? Array<number>(height).fill(1 + Math.ceil((width * bitsAPixel) / 8)) : [];
  });
}

function holdsRows(packed: Buffer, lengths: number[]): boolean {
  const size = sum(lengths);
  try {
    // One buffer, with a little to spare, or zlib would gather many and then copy them.
    const rows = inflateSync(packed, { maxOutputLength: size, chunkSize: size + 64 });
    let at = 0;
    for (const length of lengths) {
      if ((rows[at] ?? 0) > LAST_FILTER) return false;
      at += length;
    }
    return rows.length === size;
  } catch {
    return false;
  }
}

/** It is unpacked no further than its stated width and height, which the caller has found to be within bounds. */
export function isWholePng(file: Buffer): boolean {
  const chunks = chunksOf(file);
  const [header, another] = chunks?.get('IHDR') ?? [];
  if (!chunks || header?.length !== 13 || another || file.toString('latin1', 12, 16) !== 'IHDR') return false;

  const [depth = 0, colour = 0, , , interlace = 0] = header.subarray(8);
  const [samples, depths] = COLOURS[colour] ?? [0, []];
  const passes = PASSES[interlace];
  if (!passes || !depths.includes(depth) || (colour === WITH_PALETTE && !chunks.has('PLTE'))) return false;
  return holdsRows(Buffer.concat(chunks.get('IDAT') ?? []), rowLengths(header, samples * depth, passes));
}
