import { deserialize } from 'node:v8';
import pLimit from 'p-limit';
import type { ImportKind, RecordKind } from '../../../../../domain/booking/importFile.ts';
import { inThread } from '../../../../runtime/inThread.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { refuseLargeText } from '../../../platform/tables/readText.ts';
import { paced } from '../../../platform/work/stoppable.ts';
import { isKnownHeading } from './columns.ts';
import { type AddressList, readList } from './readList.ts';
import { type OrdersFile, readOrders } from './readOrders.ts';
import { type RecordRow, recordsIn } from './readRecords.ts';
import { readTable } from './readTable.ts';
import { isWorkbook, refuseLargeZip } from './readWorkbook.ts';
import type { ReadFile, ReadOptions } from './sheet.ts';

/** Text this short is read in less time than a thread takes to start. */
const SHORT_FILE = 32 * 1024;
/** Room for the largest table, and an end to a workbook that is larger than it looked. */
const HEAP_MEGABYTES = 320;
const twoAtOnce = pLimit(2);

async function readApart<T>(
  reader: ImportKind | 'list',
  bytes: Buffer,
  options: ReadOptions | string,
  signal?: AbortSignal,
): Promise<T> {
  await (isWorkbook(bytes) ? refuseLargeZip(bytes) : refuseLargeText(bytes, isKnownHeading));
  type Answer = { file: T; pieces: Uint8Array[]; refusal?: ConstructorParameters<typeof Refusal> };
  const { file, pieces, refusal } = await twoAtOnce(() =>
    inThread<Answer>(import.meta.url, { reader, bytes, options }, { signal, megabytes: HEAP_MEGABYTES }),
  ).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new Refusal(413, 'import_too_much') : error;
  });
  if (refusal) throw new Refusal(...refusal);
  const rows: unknown[] = [];
  for await (const piece of paced(pieces, signal)) rows.push(...deserialize(piece));
  return { ...file, rows };
}

const isShort = (bytes: Buffer): boolean => bytes.length < SHORT_FILE && !isWorkbook(bytes);

/** `readOrders`, without holding up the server's other requests. */
export const readInThread = (
  bytes: Buffer,
  options: ReadOptions,
  signal?: AbortSignal,
): Promise<OrdersFile> =>
  isShort(bytes) ? readOrders(bytes, options) : readApart('orders', bytes, options, signal);

export const readRecordsInThread = async (
  bytes: Buffer,
  kind: RecordKind,
  options: ReadOptions,
  signal?: AbortSignal,
): Promise<ReadFile<RecordRow>> =>
  isShort(bytes) ? recordsIn(await readTable(bytes), kind, options) : readApart(kind, bytes, options, signal);

export const readListInThread = (
  bytes: Buffer,
  country: string,
  signal: AbortSignal,
): Promise<AddressList> =>
  isShort(bytes) ? readList(bytes, country) : readApart('list', bytes, country, signal);
