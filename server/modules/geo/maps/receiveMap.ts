import { createHash } from 'node:crypto';
import { LARGEST_MAP_BYTES } from '../../../../domain/geo/maps.ts';
import type { MapRow } from '../../../db/tables/maps.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';
import { cacheOf } from './cache.ts';
import { asMapFault, BUILDING_ROOM, demandRoom, interrupted, tooLarge } from './faults.ts';
import { keeperOf } from './MapKeeper.ts';
import { failMap, noteProgress, progressAt } from './mapRows.ts';
import { inParts, savePart } from './parts.ts';

/** A map's file as it comes, from a browser or from a download. */
export interface Arriving {
  chunks: AsyncIterable<Uint8Array>;
  /** Where they are known beforehand. */
  bytes?: number;
  md5?: string;
}

/** `signal` ends the source when the map is cancelled or the server stops. */
type Open = (signal: AbortSignal) => Promise<Arriving>;

const cancelled = (): Refusal => new Refusal(409, 'map_cancelled');

async function store(
  app: App,
  { id }: MapRow,
  { chunks, bytes, md5 }: Arriving,
  onDone: (share: number) => void,
): Promise<number> {
  const hash = createHash('md5');
  let [part, stored] = [0, 0];
  if ((bytes ?? 0) > LARGEST_MAP_BYTES) throw tooLarge();
  for await (const content of inParts(chunks)) {
    stored += content.length;
    if (stored > LARGEST_MAP_BYTES) throw tooLarge();
    await demandRoom(cacheOf(app), BUILDING_ROOM * (bytes ?? stored));
    if (!(await savePart(app, id, part++, content))) throw cancelled();
    hash.update(content);
    onDone(bytes ? stored / bytes : 0);
  }
  if (md5 && hash.digest('hex') !== md5) throw new Refusal(409, 'map_download_damaged');
  return stored;
}

async function receive(app: App, map: MapRow, open: Open, stopping: AbortSignal): Promise<void> {
  const cancel = new AbortController();
  let done = 0;
  const sayStillHere = async (): Promise<void> => {
    if (!(await noteProgress(app.db, map, progressAt(map.stage ?? 'uploading', done)))) cancel.abort();
  };
  const pulse = setInterval(() => sayStillHere().catch(() => {}), 1000);
  try {
    const bytes = await store(app, map, await open(AbortSignal.any([cancel.signal, stopping])), (share) => {
      done = share;
    });
    const arrived = { state: 'building', bytes, ...progressAt('addresses', 0) } as const;
    await app.db
      .updateTable('maps')
      .set(arrived)
      .where('id', '=', map.id)
      .where('state', '=', 'arriving')
      .execute();
  } catch (error) {
    const fault = cancel.signal.aborted ? cancelled() : stopping.aborted ? interrupted() : asMapFault(error);
    await transact(app, null, (work) => failMap(work, map.id, fault));
    throw fault;
  } finally {
    clearInterval(pulse);
  }
}

/** Stores the file of a map that is awaited, and has it built. Whatever goes wrong is kept as the map's error too. */
export async function receiveMap(app: App, map: MapRow, open: Open): Promise<void> {
  await keeperOf(app).run(async (stopping) => {
    await receive(app, map, open, stopping);
    await keeperOf(app).keepUp();
  });
}
