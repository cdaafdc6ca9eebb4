import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { point } from '../entities/fields.ts';
import { TRAVEL_MODES } from './travel.ts';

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

/** A trip that the test button asked a router for. */
export const routerTrialReply = named(
  'RouterTrial',
  z.object({ mode: z.enum(TRAVEL_MODES), seconds: z.number(), metres: z.number() }),
);
export type RouterTrial = z.output<typeof routerTrialReply>;
