import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import type { MapFacts } from '../../../../domain/geo/maps.ts';
import type { TravelMode } from '../../../../domain/geo/travel.ts';
import type { StoreLocation } from '../../../db/location.ts';
import type { Gazetteer } from '../gazetteer/model.ts';
import { hasRouter } from '../router/binaries.ts';
import { RouterProcess } from '../router/RouterProcess.ts';
import { RoadTimes } from '../travel/RoadTimes.ts';
import { toTheDoor } from '../travel/toTheDoor.ts';
import { valhalla } from '../travel/valhalla.ts';

/** It is started again at once, so it need not rest for long. */
const ROUTER_REST_MS = 500;

/** What a map is built into, within its folder. */
export const BUILT = { index: 'index', tiles: 'tiles' };

export interface MapIndex {
  gazetteer: Gazetteer;
  facts: MapFacts;
}

/** A map as one server uses it. It has no roads where the router cannot run. */
export interface LoadedMap extends MapIndex {
  id: string;
  router?: RouterProcess;
  roads?: Record<TravelMode, RoadTimes>;
}

function roadsBy(router: RouterProcess): Record<TravelMode, RoadTimes> {
  const timesFor = (mode: TravelMode): RoadTimes =>
    new RoadTimes(toTheDoor(valhalla(router, mode)), ROUTER_REST_MS);
  return { car: timesFor('car'), bicycle: timesFor('bicycle'), foot: timesFor('foot') };
}

export async function loadMap(id: string, folder: string): Promise<LoadedMap> {
  const index: MapIndex = deserialize(await readFile(join(folder, BUILT.index)));
  if (!hasRouter()) return { id, ...index };
  const router = new RouterProcess(join(folder, BUILT.tiles));
  return { id, ...index, router, roads: roadsBy(router) };
}

const byServer = new WeakMap<StoreLocation, Map<number, LoadedMap>>();

/** By city. */
export function loadedMaps(location: StoreLocation): Map<number, LoadedMap> {
  const maps = byServer.get(location) ?? new Map<number, LoadedMap>();
  byServer.set(location, maps);
  return maps;
}

export const loadedMapOf = (
  { location }: { location: StoreLocation },
  cityId: number,
): LoadedMap | undefined => byServer.get(location)?.get(cityId);
