import { rm } from 'node:fs/promises';
import { sql } from 'kysely';
import type { MapRow } from '../../../db/tables/maps.ts';
import { elapsed } from '../../../runtime/elapsed.ts';
import { log } from '../../../runtime/log.ts';
import type { Refusal } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { searchAgain } from '../addresses/book.ts';
import { hasRouter } from '../router/binaries.ts';
import { buildMap, folderOf, isBuilt, sweepCache } from './cache.ts';
import { asMapFault, interrupted } from './faults.ts';
import { type LoadedMap, loadedMaps, loadMap } from './loadedMaps.ts';
import { failMap, noteProgress, progressAt, useMap } from './mapRows.ts';

/** A server that is taking in a file says so every second. */
const SILENT_SECONDS = 10;
/** For a map that is in use, and that this server could not build. */
const RETRY_MS = 60_000;

interface Build extends Pick<MapRow, 'id' | 'stage' | 'progress'> {
  cancel: AbortController;
}

/** Brings one server's loaded maps into line with the store's. Every server builds every map, one at a time. */
export class MapKeeper {
  private readonly loaded: Map<number, LoadedMap>;
  private readonly stopping = new AbortController();
  private readonly tasks = new Set<Promise<unknown>>();
  private readonly faults = new Map<string, { fault: Refusal; retryAt: number }>();
  private build?: Build;
  private swept?: string;

  constructor(private readonly app: App) {
    this.loaded = loadedMaps(app.location);
  }

  /** How this server is getting on with a map that it has not loaded. */
  stateOf(id: string): { build?: Pick<MapRow, 'stage' | 'progress'>; fault?: Refusal } {
    return this.build?.id === id ? { build: this.build } : { fault: this.faults.get(id)?.fault };
  }

  /** Runs work that must end before the store closes. */
  run<T>(task: (stopping: AbortSignal) => Promise<T>): Promise<T> {
    const running = task(this.stopping.signal);
    const over = running.catch(() => {}).finally(() => this.tasks.delete(over));
    this.tasks.add(over);
    return running;
  }

  /** Loads what is built already, so that the first order after a start has its map. */
  async open(): Promise<void> {
    const maps = await this.app.db.selectFrom('maps').selectAll().where('state', '=', 'ready').execute();
    for (const map of maps) if (isBuilt(this.app, map.id)) await this.take(map);
  }

  /** Starts what is to be built, and does not wait for it. */
  async keepUp(): Promise<void> {
    const { db } = this.app;
    const held = [...this.loaded];
    const building = this.build;
    const maps = await db
      .selectFrom('maps')
      .selectAll()
      .select(
        sql<boolean>`heard_at < now() - make_interval(secs => ${sql.lit(SILENT_SECONDS)})`.as('is_silent'),
      )
      .where('state', '<>', 'failed')
      .orderBy(sql`state <> 'ready'`)
      .orderBy('bytes')
      .execute();
    for (const { id } of maps.filter(({ state, is_silent }) => state === 'arriving' && is_silent))
      await transact(this.app, null, (work) => failMap(work, id, interrupted()));
    for (const [cityId, map] of held)
      if (!maps.some(({ city_id, state }) => city_id === cityId && state === 'ready'))
        this.replace(cityId, map, undefined);
    if (building && !maps.some(({ id }) => id === building.id)) building.cancel.abort();
    if (building) await noteProgress(db, { id: building.id, state: 'building' }, building);
    else if (!this.build && !this.stopping.signal.aborted) await this.startNext(maps);
  }

  private async startNext(maps: readonly MapRow[]): Promise<void> {
    const next = maps.find(
      ({ id, city_id, state }) =>
        state !== 'arriving' &&
        (this.loaded.get(city_id)?.id !== id || !isBuilt(this.app, id)) &&
        (this.faults.get(id)?.retryAt ?? 0) <= elapsed(),
    );
    if (next) return void this.run(() => this.take(next));
    const ids = [...maps, ...this.loaded.values()].map(({ id }) => id);
    if (ids.join() !== this.swept) await sweepCache(this.app, ids);
    this.swept = ids.join();
  }

  private replace(cityId: number, old: LoadedMap | undefined, map: LoadedMap | undefined): void {
    if (this.loaded.get(cityId) !== old) return;
    old?.router?.close();
    if (map) this.loaded.set(cityId, map);
    else this.loaded.delete(cityId);
  }

  private async take(map: MapRow): Promise<void> {
    const { app } = this;
    const build = { id: map.id, cancel: new AbortController(), ...progressAt('addresses', 0) };
    const signal = AbortSignal.any([build.cancel.signal, this.stopping.signal]);
    this.build = build;
    // The router whose files were lost would find no way once new ones are there, and that would stand as a price.
    const held = this.loaded.get(map.city_id);
    if (held?.id === map.id) held.router?.close();
    try {
      if (!isBuilt(app, map.id))
        await buildMap(app, map, signal, (...now) => Object.assign(build, progressAt(...now)));
      await this.use(map);
    } catch (error) {
      if (!signal.aborted) await this.fail(map, asMapFault(error));
    } finally {
      this.build = undefined;
    }
  }

  private async use(map: MapRow): Promise<void> {
    const { app } = this;
    const folder = folderOf(app, map.id);
    const loaded = await loadMap(map.id, folder).catch(async () => {
      // A cache that cannot be read is simply made again.
      await rm(folder, { recursive: true, force: true });
      throw interrupted();
    });
    let isWanted = false;
    try {
      isWanted = await transact(app, null, (work) => useMap(work, map, loaded.facts));
    } finally {
      if (!isWanted) loaded.router?.close();
    }
    if (!isWanted) return;
    this.replace(map.city_id, this.loaded.get(map.city_id), loaded);
    this.faults.delete(map.id);
    if (!hasRouter())
      log.warn('The road router does not run on this system, so the map gives addresses but no roads');
    await searchAgain(reading(app, null), map.city_id);
  }

  /** A build that was only cut off, as by a restart, is taken up again. */
  private async fail({ id, state }: MapRow, fault: Refusal): Promise<void> {
    if (fault.code === 'map_interrupted') return;
    log.warn({ code: fault.code, ...fault.params }, 'A map could not be built');
    this.faults.set(id, { fault, retryAt: elapsed() + RETRY_MS });
    if (state === 'building') await transact(this.app, null, (work) => failMap(work, id, fault));
  }

  async close(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.tasks);
    for (const [cityId, map] of this.loaded) this.replace(cityId, map, undefined);
  }
}

const keepers = new WeakMap<App, MapKeeper>();

export function keeperOf(app: App): MapKeeper {
  const keeper = keepers.get(app) ?? new MapKeeper(app);
  keepers.set(app, keeper);
  return keeper;
}
