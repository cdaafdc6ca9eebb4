import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

// Two processes on one embedded store corrupt it. Each claimant listens on a socket of its own in the
// folder, then looks for another that answers. A crashed process's socket answers nobody, so a crash leaves
// nothing stuck; and of two that start at once, the later always sees the earlier.

export type Answer = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface FolderLock {
  /** Serves other processes' requests, which cannot open the store while we hold it. */
  answer: (listener: Answer) => void;
  /** Waits for the answers under way. */
  settle: () => Promise<unknown>;
  release: () => Promise<void>;
}

class FolderInUse extends Error {
  constructor(dataDir: string) {
    super(
      `Another Waybill process is using ${resolve(dataDir)}. Stop it, or choose another folder with --data.`,
    );
  }
}

const uniqueName = (): string => randomBytes(6).toString('hex');

/** A socket's path may have about 100 bytes, so the folder is reached through a short link. */
async function inLockFolder<T>(dataDir: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = resolve(dataDir, 'lock');
  const link = join(tmpdir(), `waybill-${uniqueName()}`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await symlink(folder, link);
  return use(link).finally(() => rm(link));
}

async function connectToOther(folder: string, ownName?: string): Promise<Socket | undefined> {
  for (const name of await readdir(folder)) {
    if (name === ownName) continue;
    const socket = connect(join(folder, name));
    try {
      await once(socket, 'connect');
      return socket;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'ECONNREFUSED' && code !== 'ENOENT') throw error;
      await rm(join(folder, name), { force: true });
    }
  }
  return undefined;
}

export const connectToHolder = (dataDir: string): Promise<Socket | undefined> =>
  inLockFolder(dataDir, connectToOther);

export function lockFolder(dataDir: string): Promise<FolderLock> {
  const name = uniqueName();
  let listener: Answer = (_request, response) => response.writeHead(503).end('The store is busy. Try again.');
  const underWay = new Set<unknown>();
  const server = createServer(async (request, response) => {
    const answering = listener(request, response);
    underWay.add(answering);
    await answering;
    underWay.delete(answering);
  });

  const answer = (next: Answer): void => {
    listener = next;
  };
  const release = async (): Promise<void> => {
    server.close().closeAllConnections();
    await rm(resolve(dataDir, 'lock', name), { force: true });
  };

  return inLockFolder(dataDir, async (folder) => {
    await once(server.listen(join(folder, name)).unref(), 'listening');
    const rival = await connectToOther(folder, name);
    if (!rival) return { answer, settle: () => Promise.all(underWay), release };
    rival.destroy();
    await release();
    throw new FolderInUse(dataDir);
  });
}
