import { rm, writeFile } from 'node:fs/promises';
import { constants, getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import type { MapStage } from '../../../../domain/geo/maps.ts';
import type { MapRow } from '../../../db/tables/maps.ts';
import { buildGazetteer, countsOf } from '../gazetteer/buildGazetteer.ts';
import { readMap } from '../osm/readMap.ts';
import { buildRoads } from '../router/buildRoads.ts';
import { asMapFault } from './faults.ts';
import { BUILT, type MapIndex } from './loadedMaps.ts';

export interface BuildTask extends Pick<MapRow, 'centre' | 'country'> {
  file: string;
  folder: string;
  withRoads: boolean;
}

export type BuildNews = { stage: MapStage; done: number } | { error: MapRow['error'] };

const tell = (news: BuildNews): Promise<unknown> =>
  new Promise((sent) => process.send?.(news, undefined, {}, sent));

async function buildIndex({ file, folder, centre, country }: BuildTask): Promise<void> {
  const onProgress = (done: number): void => void tell({ stage: 'addresses', done: done * 0.7 });
  const { contents, coverage, data_at } = await readMap(file, centre, onProgress);
  const gazetteer = buildGazetteer(contents, centre, country);
  const index: MapIndex = { gazetteer, facts: { ...countsOf(gazetteer), coverage, data_at } };
  await writeFile(join(folder, BUILT.index), serialize(index), { flush: true });
}

const ending = new AbortController();

async function build(task: BuildTask): Promise<void> {
  await buildIndex(task);
  const onProgress = (done: number): void => void tell({ stage: 'roads', done });
  onProgress(0);
  // From here on there is a program to end first. Until here, the signal ends this one at once.
  process.on('SIGTERM', () => process.disconnect());
  if (task.withRoads)
    await buildRoads(task.file, join(task.folder, BUILT.tiles), { signal: ending.signal, onProgress });
  await rm(task.file);
}

process.on('disconnect', () => {
  ending.abort();
  process.exit();
});

process.once('message', async (task: BuildTask) => {
  // Dispatch goes on meanwhile, and comes first.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const fault = await build(task).then(() => null, asMapFault);
  await tell({ error: fault && { code: fault.code, params: fault.params } });
  process.disconnect();
});
