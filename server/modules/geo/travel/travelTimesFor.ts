import { LRUCache } from 'lru-cache';
import type { TravelMode } from '../../../../domain/geo/roads.ts';
import { speedOf, type TransportType, type Vehicle } from '../../../../domain/geo/travel.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { estimate } from './estimate.ts';
import { osrm } from './osrm.ts';
import { RoadTimes } from './RoadTimes.ts';
import type { Router } from './router.ts';
import type { TravelTimes } from './travelTimes.ts';
import { valhalla } from './valhalla.ts';

const A_CAR: Vehicle = { transport_type: 'car', speed: null };

const MODES: Partial<Record<TransportType, TravelMode>> = {
  foot: 'foot',
  bicycle: 'bicycle',
  cargo_bike: 'bicycle',
};

const inUse = new LRUCache<string, RoadTimes>({ max: 6 });

export const modeOf = (vehicle: Vehicle): TravelMode => MODES[vehicle.transport_type ?? 'car'] ?? 'car';

function addressFor(settings: Settings, mode: TravelMode): string | null {
  if (settings.travel_source === 'estimate') return null;
  const own = {
    car: settings.router_url,
    bicycle: settings.router_bicycle_url,
    foot: settings.router_foot_url,
  }[mode];
  return own ?? (settings.travel_source === 'valhalla' ? settings.router_url : null) ?? null;
}

export function routerFor(settings: Settings, mode: TravelMode): Router | null {
  const address = addressFor(settings, mode);
  if (!address) return null;
  return settings.travel_source === 'osrm' ? osrm(address) : valhalla(address, mode);
}

/** Null where the settings name no router for such a vehicle. */
export function roadTimesFor(settings: Settings, vehicle: Vehicle = A_CAR): RoadTimes | null {
  const mode = modeOf(vehicle);
  const router = routerFor(settings, mode);
  if (!router) return null;
  const key = [settings.travel_source, mode, addressFor(settings, mode)].join(' ');
  const times = inUse.get(key) ?? new RoadTimes(settings.travel_source, router);
  inUse.set(key, times);
  return times;
}

/** What to offer when the router is down. */
export const estimateFor = (vehicle: Vehicle = A_CAR): TravelTimes => estimate(speedOf(vehicle));

export const travelTimesFor = (settings: Settings, vehicle: Vehicle = A_CAR): TravelTimes =>
  roadTimesFor(settings, vehicle) ?? estimateFor(vehicle);
