import { metresBetween, type Point } from './points.ts';

export const TRANSPORT_TYPES = [
  'foot',
  'bicycle',
  'cargo_bike',
  'scooter',
  'motorbike',
  'car',
  'van',
] as const;
export type TransportType = (typeof TRANSPORT_TYPES)[number];

/** Usual speeds in town, in km/h, for a driver who has none of their own. */
const USUAL_SPEED: Record<TransportType, number> = {
  foot: 5,
  bicycle: 16,
  cargo_bike: 15,
  scooter: 28,
  motorbike: 35,
  car: 32,
  van: 30,
};

/** In a town, the way by road is about half as long again as the straight line. */
export const DETOUR = 1.5;

export interface Vehicle {
  transport_type: TransportType | null;
  speed: number | null;
}

export const speedOf = (vehicle: Vehicle): number =>
  vehicle.speed ?? USUAL_SPEED[vehicle.transport_type ?? 'car'];

export const estimateMetres = (from: Point, to: Point): number =>
  Math.round(metresBetween(from, to) * DETOUR);

export const secondsFor = (metres: number, kilometresAnHour: number): number =>
  Math.round((metres * 3.6) / kilometresAnHour);

export const estimateSeconds = (from: Point, to: Point, kilometresAnHour: number): number =>
  secondsFor(metresBetween(from, to) * DETOUR, kilometresAnHour);

export const TRAVEL_MODES = ['car', 'bicycle', 'foot'] as const;
export type TravelMode = (typeof TRAVEL_MODES)[number];

const MODES: Partial<Record<TransportType, TravelMode>> = {
  foot: 'foot',
  bicycle: 'bicycle',
  cargo_bike: 'bicycle',
};

/** Which ways it may take. */
export const modeOf = (vehicle: Pick<Vehicle, 'transport_type'>): TravelMode =>
  MODES[vehicle.transport_type ?? 'car'] ?? 'car';

export const CAR: Vehicle = { transport_type: 'car', speed: null };
export const VAN: Vehicle = { transport_type: 'van', speed: null };
