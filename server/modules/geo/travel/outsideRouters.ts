import { LRUCache } from 'lru-cache';
import type { TravelMode } from '../../../../domain/geo/travel.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { osrm } from './osrm.ts';
import { RoadTimes } from './RoadTimes.ts';
import type { Router } from './router.ts';
import { overHttp, valhalla } from './valhalla.ts';

export const ROUTER_CODES = ['travel_source', 'router_url', 'router_bicycle_url', 'router_foot_url'] as const;
export type RouterSettings = Pick<Settings, (typeof ROUTER_CODES)[number]>;

const REST_MS = 15_000;

const inUse = new LRUCache<string, RoadTimes>({ max: 6 });

function addressFor(settings: RouterSettings, mode: TravelMode): string | null {
  if (settings.travel_source === 'estimate') return null;
  const own = {
    car: settings.router_url,
    bicycle: settings.router_bicycle_url,
    foot: settings.router_foot_url,
  }[mode];
  return own ?? (settings.travel_source === 'valhalla' ? settings.router_url : null) ?? null;
}

export function outsideRouter(settings: RouterSettings, mode: TravelMode): Router | null {
  const address = addressFor(settings, mode);
  if (!address) return null;
  return settings.travel_source === 'osrm' ? osrm(address) : valhalla(overHttp(address), mode);
}

/** Null where the settings name no router for that way of travelling. */
export function outsideRoads(settings: RouterSettings, mode: TravelMode): RoadTimes | null {
  const router = outsideRouter(settings, mode);
  if (!router) return null;
  const key = [settings.travel_source, mode, addressFor(settings, mode)].join(' ');
  const times = inUse.get(key) ?? new RoadTimes(router, REST_MS);
  inUse.set(key, times);
  return times;
}
