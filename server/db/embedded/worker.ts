import fs from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { CHANNEL } from '../connection.ts';
import { openDurablePglite } from './durablePglite.ts';
import type { FromWorker, QueryReply, ToWorker } from './messages.ts';
import { preparedQueries } from './preparedQueries.ts';

const send = (message: FromWorker): void => parentPort?.postMessage(message);

function giveUp(message: string): never {
  send({ kind: 'breakdown', message });
  process.exit(1);
}

// PGlite sets the mode of each file that it makes, past the umask. No other thread shares this `fs`.
const { chmodSync } = fs;
fs.chmodSync = (path, mode) => chmodSync(path, Number(mode) & 0o700);

const pglite = await openDurablePglite(workerData.folder, { program: workerData.program, onPanic: giveUp });
await pglite.listen(CHANNEL, (payload) => send({ kind: 'notification', payload }));

const withParameters = preparedQueries(pglite);

/** As with pg, a text with no parameters may hold several statements. */
async function query(sql: string, params: unknown[]): Promise<QueryReply> {
  const result = params.length > 0 ? await withParameters(sql, params) : (await pglite.exec(sql)).at(-1);
  return { command: result?.command ?? '', rowCount: result?.affectedRows ?? 0, rows: result?.rows ?? [] };
}

parentPort?.on('message', async (request: ToWorker) => {
  if (request.kind === 'close') {
    await pglite.close();
    process.exit(0);
  }
  try {
    send({ kind: 'reply', reply: await query(request.sql, request.params) });
  } catch (error) {
    const { message, code, constraint } = error as Error & { code?: string; constraint?: string };
    if ((error as { severity?: string }).severity === 'FATAL') giveUp(message);
    send({ kind: 'failure', message, code, constraint });
  }
});
