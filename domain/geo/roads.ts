import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { point } from '../entities/fields.ts';
import type { Settings } from '../settings/index.ts';

/** Anything but `estimate` is a road router. */
export type TravelSource = Settings['travel_source'];

export interface Leg {
  seconds: number;
  metres: number;
}

/** A line for the map. It runs straight wherever no road is known, and is then an estimate. */
export const roadShapeReply = named(
  'RoadShape',
  z.object({
    points: z.array(point()),
    estimated: z.boolean(),
  }),
);
export type RoadShape = z.output<typeof roadShapeReply>;

export const TRAVEL_MODES = ['car', 'bicycle', 'foot'] as const;
export type TravelMode = (typeof TRAVEL_MODES)[number];

/** A trip that the test button asked a router for. */
export const routerTrialReply = named(
  'RouterTrial',
  z.object({ mode: z.enum(TRAVEL_MODES), seconds: z.number(), metres: z.number() }),
);
export type RouterTrial = z.output<typeof routerTrialReply>;
