import { serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { chunksOf } from '../../../../../domain/collections/lists.ts';
import { Refusal } from '../../../platform/refusals/refusal.ts';
import { type FileTable, readTable } from './readTable.ts';

/** The server takes in a piece at a time. All rows at once would hold it up for a second. */
const ROWS_A_PIECE = 500;

const { reader, bytes, options } = workerData;

/** Loaded only now, so that a file past a limit is refused the sooner. */
async function read(table: FileTable): Promise<{ rows?: unknown[]; entries?: unknown[] }> {
  if (reader === 'list') return (await import('./readList.ts')).listOf(table, options);
  if (reader !== 'orders') return (await import('./readRecords.ts')).recordsIn(table, reader, options);
  return (await import('./readOrders.ts')).ordersIn(table, options);
}

try {
  const { rows = [], ...file } = await read(
    await readTable(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
  );
  const pieces = chunksOf(rows, ROWS_A_PIECE).map((piece) => serialize(piece));
  parentPort?.postMessage(
    { file, pieces },
    pieces.map(({ buffer }) => buffer),
  );
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  parentPort?.postMessage({ refusal: [error.status, error.code, error.params] });
}
