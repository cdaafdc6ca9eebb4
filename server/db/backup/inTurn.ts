import { setTimeout as sleep } from 'node:timers/promises';
import { withSnapshot } from '../embedded/snapshot.ts';
import type { StoreLocation } from '../location.ts';
import { tryAlone } from '../soleTask.ts';
import type { Db } from '../tables.ts';

const LOOK_AGAIN_MILLISECONDS = 500;

/**
 * Runs one backup of a store that is in use, after any other. `backUp` is given a connection that it may keep for
 * long. No upload's file is deleted meanwhile.
 */
export async function backUpInTurn<T>(
  db: Db,
  location: StoreLocation,
  signal: AbortSignal,
  backUp: (source: Db) => Promise<T>,
): Promise<T> {
  for (;;) {
    const done = await tryAlone(db, location, 'backup', (session) =>
      location.databaseUrl ? backUp(session) : withSnapshot(session, location.dataDir, signal, backUp),
    );
    if (done) return done.result;
    await sleep(LOOK_AGAIN_MILLISECONDS, undefined, { signal });
  }
}
