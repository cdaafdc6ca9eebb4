import { createReadStream } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeMap } from '../modules/geo/maps/describeMap.ts';
import { keeperOf } from '../modules/geo/maps/MapKeeper.ts';
import { awaitMap } from '../modules/geo/maps/mapRows.ts';
import { receiveMap } from '../modules/geo/maps/receiveMap.ts';
import type { App } from '../modules/platform/work/app.ts';
import { transact } from '../modules/platform/work/work.ts';

/** Gives the demo's city its map, unless it has one, and waits until that is ready. */
export async function addMap(app: App, file: string): Promise<void> {
  const { id } = await app.db.selectFrom('cities').select('id').orderBy('id').executeTakeFirstOrThrow();
  if (!(await describeMap(app, id, 'en')).in_use) {
    const map = await transact(app, null, (work) => awaitMap(work, id, null));
    await receiveMap(app, map, async (signal) => ({ chunks: createReadStream(file, { signal }) }));
  }
  for (; ; await sleep(100)) {
    await keeperOf(app).keepUp();
    const { state, error } = await describeMap(app, id, 'en');
    if (state === 'failed') throw new Error(`${file}: ${error}`);
    if (state !== 'building') return;
  }
}
