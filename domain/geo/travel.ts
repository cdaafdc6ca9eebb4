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

/** The time by road between places so far apart in a straight line. */
export const secondsFor = (metres: number, kilometresAnHour: number): number =>
  Math.round((metres * DETOUR * 3.6) / kilometresAnHour);

export const estimateSeconds = (from: Point, to: Point, kilometresAnHour: number): number =>
  secondsFor(metresBetween(from, to), kilometresAnHour);
