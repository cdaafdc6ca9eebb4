import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { PARSERS } from '../connection.ts';

interface NodeFileSystem {
  stream_ops: { fsync?: (stream: { nfd?: number }) => number };
}

const SETTINGS = ['fsync=on', 'wal_sync_method=fsync', 'shared_buffers=32MB', 'timezone=UTC'];

/** Made aside and then renamed, so that a first start cut short leaves no half-made store. */
async function createFolder(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  fs.renameSync(draft, folder);
}

/** PGlite as it comes never syncs to disk: it starts with `-F`, and its file layer has no fsync. */
export async function openDurablePglite(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await createFolder(folder);
  const startParams = [
    ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
    ...SETTINGS.flatMap((setting) => ['-c', setting]),
  ];
  const pglite = await PGlite.create(folder, { startParams, parsers: PARSERS });

  const { NODEFS } = pglite.Module as unknown as { NODEFS: NodeFileSystem };
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  return pglite;
}
