import type { Settings } from '../settings/index.ts';
import type { Point } from './points.ts';

/** Anything but `estimate` is a road router. */
export type TravelSource = Settings['travel_source'];

export interface Leg {
  seconds: number;
  metres: number;
}

/** A line for the map. It runs straight wherever no road is known, and is then an estimate. */
export interface RoadShape {
  points: Point[];
  estimated: boolean;
}

/** A trip that the test button asked a router for. */
export interface RouterTrial extends Leg {
  mode: TravelMode;
}

export const TRAVEL_MODES = ['car', 'bicycle', 'foot'] as const;
export type TravelMode = (typeof TRAVEL_MODES)[number];
