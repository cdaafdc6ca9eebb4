import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { BYTEA, PARSERS } from '../connection.ts';

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
}

interface Options {
  program?: WebAssembly.Module;
  onPanic?: (cause: string) => void;
}

const SETTINGS = ['fsync=on', 'wal_sync_method=fsync', 'shared_buffers=32MB', 'timezone=UTC'];

/** Made aside and then renamed, so that a first start cut short leaves no half-made store. */
async function createFolder(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  fs.renameSync(draft, folder);
}

/**
 * PGlite as it comes never syncs to disk: it starts with `-F`, and its file layer has no fsync. And once PostgreSQL
 * has given up, as when it cannot write its log, PGlite spins for ever, so `onPanic` must end the thread.
 */
export async function openDurablePglite(folder: string, { program, onPanic }: Options = {}): Promise<PGlite> {
  if (!fs.existsSync(folder)) await createFolder(folder);
  const startParams = [
    ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
    ...SETTINGS.flatMap((setting) => ['-c', setting]),
  ];
  let complaint = 'PostgreSQL stopped';
  const onStderr = (line: string): boolean => {
    complaint = /(?:PANIC|FATAL): +(.+)/.exec(line)?.[1] ?? complaint;
    return false;
  };
  const pglite = await PGlite.create(folder, {
    startParams,
    parsers: PARSERS,
    serializers: { [BYTEA]: (bytes: Uint8Array) => `\\x${Buffer.from(bytes).toString('hex')}` },
    extensions: { pg_trgm },
    pgliteWasmModule: program,
    onStderr,
  }).catch((cause: unknown) => {
    throw new Error(`The embedded store could not be opened: ${complaint}`, { cause });
  });
  Object.assign(pglite.Module, { onAbort: () => onPanic?.(complaint) });

  const { NODEFS } = pglite.Module as unknown as { NODEFS: NodeFileSystem };
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  return pglite;
}
