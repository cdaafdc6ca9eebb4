import type { AddressInfo } from 'node:net';
import type { Instant } from '../../domain/time/instants.ts';
import { giveStoreAnId } from '../db/backup/storeId.ts';
import { createBus } from '../db/bus.ts';
import { vacuum } from '../db/embedded/vacuum.ts';
import type { StoreLocation } from '../db/location.ts';
import { openStore } from '../db/store.ts';
import { buildHttp } from '../http/buildHttp.ts';
import { keeperOf, type MapKeeper } from '../modules/geo/maps/MapKeeper.ts';
import { backupDuty } from '../modules/office/upkeep/scheduledBackups.ts';
import { answerStoreCommands } from '../modules/office/upkeep/storeCommands.ts';
import type { Duty } from '../modules/platform/duties/duty.ts';
import { startDuties } from '../modules/platform/duties/startDuties.ts';
import type { Api } from '../modules/platform/routes/route.ts';
import { prepareDataKey } from '../modules/platform/secrets/prepareDataKey.ts';
import { claimUploadStore } from '../modules/platform/uploads/claimUploadStore.ts';
import type { App, MapShapes } from '../modules/platform/work/app.ts';
import { DUTIES } from './duties.ts';

export interface ServerOptions extends StoreLocation {
  port: number;
  host: string;
  /** The folder of the built pages. */
  webRoot: string;
  publicUrl?: string;
  mapShapes?: MapShapes;
  clock?: () => Instant;
  /** Runs once the server knows its address. Requests wait for it. */
  beforeReady?: (app: App) => Promise<void>;
  /** For a caller that steps the clock and runs the duties itself. */
  withoutDuties?: boolean;
}

export interface RunningServer {
  app: App;
  http: Api;
  /** Where it listens, which behind a proxy is not `app.publicUrl`. */
  url: string;
  close: () => Promise<void>;
}

function localUrl({ address, port }: AddressInfo): string {
  const host = ['0.0.0.0', '::'].includes(address) ? '127.0.0.1' : address;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** Past Node's own 511, the rest of a shop's burst would be dropped, and connect again a second later. */
const WAITING_CONNECTIONS = 4096;

async function listen(http: Api, { port, host, publicUrl, beforeReady }: ServerOptions): Promise<string> {
  let ready: Promise<string> | undefined;
  http.addHook('onRequest', async () => void (await ready));
  ready = http.listen({ port, host, backlog: WAITING_CONNECTIONS }).then(async () => {
    const url = localUrl(http.server.address() as AddressInfo);
    http.app.publicUrl = publicUrl ?? url;
    await beforeReady?.(http.app);
    return url;
  });
  return ready;
}

function dutiesOf({ databaseUrl, withoutDuties }: ServerOptions, stopping: AbortSignal): Duty[] {
  const upkeep = databaseUrl ? [] : [{ name: 'vacuum', everySeconds: 300, run: ({ db }: App) => vacuum(db) }];
  return withoutDuties ? [] : [...DUTIES, ...upkeep, backupDuty(stopping)];
}

/** `open` is for a caller that has the store open already. */
export async function startServer(options: ServerOptions, open = openStore): Promise<RunningServer> {
  const { dataDir, databaseUrl, filesDir, backupDir } = options;
  const location = { dataDir, databaseUrl, filesDir, backupDir };
  const stopping = new AbortController();
  const duties = dutiesOf(options, stopping.signal);
  const store = await open(options);
  let maps: MapKeeper | undefined;
  try {
    await prepareDataKey(store.db, location);
    await claimUploadStore(store.db, location);
    await giveStoreAnId(store.db);
    const app: App = {
      db: store.db,
      location,
      bus: await createBus(store),
      clock: options.clock ?? (() => new Date().toISOString()),
      publicUrl: '',
      mapShapes: options.mapShapes,
    };
    maps = keeperOf(app);
    await maps.open();
    const http = await buildHttp(app, options.webRoot);
    const url = await listen(http, options);
    store.lock?.answer(answerStoreCommands(app, stopping.signal));

    const stopDuties = await startDuties(app, duties);
    const close = async (): Promise<void> => {
      stopping.abort();
      await Promise.all([http.close(), stopDuties(), maps?.close(), store.lock?.settle()]);
      await store.close();
    };
    return { app, http, url, close };
  } catch (error) {
    await maps?.close();
    await store.close();
    throw error;
  }
}
