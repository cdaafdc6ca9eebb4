import { createReadStream } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { FileStore } from './fileStore.ts';

export const DRAFT = '.partial';

export function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** A new name is durable only once its folder has been synced too. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/** `write` fills a draft, which takes the name only if it succeeds. */
export async function writeWhole<T>(path: string, write: (draft: string) => Promise<T>): Promise<T> {
  try {
    const result = await write(path + DRAFT);
    await rename(path + DRAFT, path);
    await syncFolder(dirname(path));
    return result;
  } catch (error) {
    await rm(path + DRAFT, { force: true });
    throw error;
  }
}

export function folderStore(folder: string): FileStore {
  const place = resolve(folder);
  async function put(name: string, content: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    const path = join(place, name);
    const made = await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    if (made) await syncFolder(dirname(made));
    await writeWhole(path, (draft) => writeFile(draft, content, { mode: 0o600, flush: true }));
  }
  return {
    place,
    put,
    putFile: (name, path) => put(name, createReadStream(path)),
    read: (name) => readFile(join(place, name)).catch(ignoreMissing),
    open: async (name) => (await open(join(place, name)).catch(ignoreMissing))?.createReadStream(),
    async list(under = '') {
      const entries = await readdir(join(place, under), { withFileTypes: true }).catch(ignoreMissing);
      return (entries ?? []).filter((entry) => entry.isFile()).map(({ name }) => name);
    },
    async remove(name) {
      for (const path of [name, name + DRAFT]) await rm(join(place, path), { force: true });
    },
  };
}
