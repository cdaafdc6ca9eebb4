// What is built from a map's file is a cache. Each server makes its own, and backups leave it out.

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { MapStage } from '../../../../domain/geo/maps.ts';
import { ignoreMissing } from '../../../db/files/folder.ts';
import type { MapRow } from '../../../db/tables/maps.ts';
import { startChild } from '../../../runtime/startChild.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import { hasRouter } from '../router/binaries.ts';
import { BuildFailure } from '../router/buildRoads.ts';
import type { BuildNews, BuildTask } from './builderChild.ts';
import { BUILDING_ROOM, demandRoom, interrupted } from './faults.ts';
import { partsOf } from './parts.ts';

/** Raise it with any change to what the index holds, or to Valhalla's version. Every map is then built again. */
const FORMAT = 1;

export type OnProgress = (stage: MapStage, done: number) => void;

export const cacheOf = ({ location }: App): string => resolve(location.dataDir, 'maps');

const nameOf = (id: string): string => `${id}-${FORMAT}${hasRouter() ? '' : '-no-roads'}`;

export const folderOf = (app: App, id: string): string => join(cacheOf(app), nameOf(id));

export const isBuilt = (app: App, id: string): boolean => existsSync(folderOf(app, id));

async function runBuilder(task: BuildTask, signal: AbortSignal, onProgress: OnProgress): Promise<void> {
  signal.throwIfAborted();
  const child = startChild(import.meta.url, 'builderChild', task);
  const stop = (): void => void child.kill();
  signal.addEventListener('abort', stop);
  let outcome: { error: MapRow['error'] } | undefined;
  child.on('message', (news: BuildNews) => {
    if ('stage' in news) onProgress(news.stage, news.done);
    else outcome = news;
  });
  const [code, killedBy] = await once(child, 'close').finally(() =>
    signal.removeEventListener('abort', stop),
  );
  signal.throwIfAborted();
  if (outcome?.error) throw new Refusal(422, outcome.error.code, outcome.error.params);
  // Node aborts when its heap is full.
  if (!outcome)
    throw code === 0
      ? interrupted()
      : new BuildFailure(`exit code ${code}`, killedBy === 'SIGABRT' ? 'SIGKILL' : killedBy);
}

/** Builds in a draft, which takes the map's name only once it is whole. */
export async function buildMap(
  app: App,
  map: MapRow,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<void> {
  await demandRoom(cacheOf(app), BUILDING_ROOM * map.bytes);
  const folder = await mkdtemp(`${folderOf(app, map.id)}.`);
  try {
    const file = join(folder, 'map.osm.pbf');
    await writeFile(file, partsOf(app, map.id), { signal });
    await runBuilder(
      { file, folder, centre: map.centre, country: map.country, withRoads: hasRouter() },
      signal,
      onProgress,
    );
    // Another server with the same folder may have been quicker.
    if (!isBuilt(app, map.id)) await rename(folder, folderOf(app, map.id));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Deletes all but these maps, and the drafts of those among them that are not built yet. */
export async function sweepCache(app: App, ids: readonly string[]): Promise<void> {
  const isKept = (entry: string): boolean =>
    ids.some((id) => entry === nameOf(id) || (entry.startsWith(nameOf(id)) && !isBuilt(app, id)));
  for (const entry of (await readdir(cacheOf(app)).catch(ignoreMissing)) ?? [])
    if (/^[\da-f-]{36}-/.test(entry) && !isKept(entry))
      await rm(join(cacheOf(app), entry), { recursive: true, force: true });
}
