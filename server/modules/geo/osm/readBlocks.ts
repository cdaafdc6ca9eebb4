import { type FileHandle, open } from 'node:fs/promises';
import { inflateSync } from 'node:zlib';
import { parse } from 'osm-pbf-parser-node';
import Pbf from 'pbf';
import { type Instant, instantAt } from '../../../../domain/time/instants.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';

export type Tags = Record<string, string | undefined>;

export type OsmElement = { id: number; tags?: Tags } & (
  | { type: 'node'; lat: number; lon: number }
  | { type: 'way'; refs: number[] }
  | { type: 'relation'; members: { type: 'node' | 'way' | 'relation'; ref: number; role: string }[] }
);

/** The format's own limits. */
const [LARGEST_HEADER, LARGEST_BLOCK] = [2 ** 16, 2 ** 25];
/** The numbers of the fields that are read. */
const FIELD = { type: 1, size: 3, raw: 1, zlib: 3, needs: 4, timestamp: 32 };

const notAMap = (): Refusal => new Refusal(422, 'map_not_pbf');

// The parser's own stream trusts each length in the file, and throws where nobody can catch it.
async function readBytes(file: FileHandle, length: number, most: number): Promise<Buffer> {
  if (length > most) throw new Error('a block is too long');
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length);
  if (bytesRead < length) throw new Error('it ends too soon');
  return buffer;
}

async function readBlock(file: FileHandle): Promise<{ type: string; data: Buffer; bytes: number }> {
  const length = (await readBytes(file, 4, 4)).readUInt32BE();
  const head = { type: '', size: 0 };
  new Pbf(await readBytes(file, length, LARGEST_HEADER)).readFields((field, _, pbf) => {
    if (field === FIELD.type) head.type = pbf?.readString() ?? '';
    if (field === FIELD.size) head.size = pbf?.readVarint() ?? 0;
  });
  let data: Buffer | undefined;
  new Pbf(await readBytes(file, head.size, LARGEST_BLOCK)).readFields((field, _, pbf) => {
    if (pbf && field === FIELD.raw) data = Buffer.from(pbf.readBytes());
    if (pbf && field === FIELD.zlib) data = inflateSync(pbf.readBytes(), { maxOutputLength: LARGEST_BLOCK });
  });
  if (!data) throw new Error('a block is not packed with zlib');
  return { type: head.type, data, bytes: 4 + length + head.size };
}

function dateIn(header: Buffer): Instant | null {
  let date: Instant | null = null;
  new Pbf(header).readFields((field, _, pbf) => {
    if (field === FIELD.needs && pbf?.readString() === 'HistoricalInformation')
      throw new Refusal(422, 'map_has_history');
    const seconds = field === FIELD.timestamp && pbf?.readVarint();
    if (seconds) date = instantAt(seconds * 1000);
  });
  return date;
}

/** Hands over an `.osm.pbf` block by block, with the share that has been read. Gives the date of its data, if it has one. */
export async function readBlocks(
  path: string,
  take: (elements: OsmElement[], done: number) => void,
): Promise<Instant | null> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const header = await readBlock(file).catch(() => undefined);
    if (header?.type !== 'OSMHeader') throw notAMap();
    const date = dateIn(header.data);
    for (let at = header.bytes; at < size; ) {
      const block = await readBlock(file)
        .then(({ type, data, bytes }) => ({ bytes, elements: type === 'OSMData' ? parse(data, {}) : [] }))
        .catch(() =>
          Promise.reject(new Refusal(422, 'map_damaged', { percent: Math.floor((100 * at) / size) })),
        );
      at += block.bytes;
      take(block.elements as OsmElement[], at / size);
    }
    return date;
  } finally {
    await file.close();
  }
}
