import { setTimeout as sleep } from 'node:timers/promises';
import { describeMap } from '../modules/geo/maps/describeMap.ts';
import { keeperOf } from '../modules/geo/maps/MapKeeper.ts';
import { awaitMap } from '../modules/geo/maps/mapRows.ts';
import { receiveMap } from '../modules/geo/maps/receiveMap.ts';
import type { App } from '../modules/platform/work/app.ts';
import { transact } from '../modules/platform/work/work.ts';
import type { Town } from './town.ts';

const cityOf = async ({ db }: App): Promise<number> =>
  (await db.selectFrom('cities').select('id').orderBy('id').executeTakeFirstOrThrow()).id;

/** Gives the demo's city its map, unless it has one, and starts to build it. */
export async function addMap(app: App, { readMap }: Town): Promise<void> {
  if (!readMap) return;
  const id = await cityOf(app);
  if (!(await describeMap(app, id, 'en')).in_use) {
    const map = await transact(app, null, (work) => awaitMap(work, id, null));
    await receiveMap(app, map, async () => ({ chunks: readMap() }));
  }
  await keeperOf(app).keepUp();
}

export async function mapIsBuilt(app: App, { name, readMap }: Town): Promise<void> {
  if (!readMap) return;
  for (const id = await cityOf(app); ; await sleep(50)) {
    await keeperOf(app).keepUp();
    const { state, error } = await describeMap(app, id, 'en');
    if (state === 'failed') throw new Error(`The map of ${name}: ${error}`);
    if (state !== 'building') return;
  }
}
