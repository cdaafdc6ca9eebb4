import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';
import type { Point } from '../geo/points.ts';
import type { TransportType } from '../geo/travel.ts';
import type { Instant } from '../time/instants.ts';
import { OBSTACLES } from './reasons.ts';

export interface DriverPosition {
  id: number;
  location: Point;
  recorded_at: Instant;
}

/** A driver as the live screens see them. */
export interface LiveDriver {
  id: number;
  name: string;
  mobile: string | null;
  transport_type: TransportType | null;
  city_id: number | null;
  way_point_id: number | null;
  service_area_ids: number[];
  clocked_in_at: Instant | null;
  /** When their latest break ends, or ended. */
  break_until: Instant | null;
  location: Point | null;
  recorded_at: Instant | null;
}

/** A driver as a choice for one order. */
export const driverOptionReply = named(
  'DriverOption',
  z.object({
    id: z.int(),
    name: z.string(),
    order_count: z.int(),
    /** They are overdue at a stop, and nothing has been heard of them since. */
    is_silent: z.boolean(),
    /** From the pickup, in a straight line. */
    metres_away: z.number().nullable(),
    /** With the order in the cheapest place on their route. Null when nobody knows where they are. */
    pickup_eta_at: instant().nullable(),
    eta_at: instant().nullable(),
    /** The eligibility rules that stand in the way. */
    obstacles: z.array(z.enum(OBSTACLES)),
    /** Why automatic dispatch does not ask them, even if they are eligible. */
    passed_over: z.enum(['declined', 'no_answer', 'outside_radius', 'other_way_point']).nullable(),
  }),
);
export type DriverOption = z.output<typeof driverOptionReply>;

/** Why an order has no driver yet. */
export const waitReply = named(
  'Wait',
  z.object({
    reason: z.enum([
      'no_pin',
      'marketplace',
      'scheduled',
      'manual',
      'out_of_rounds',
      'offered',
      'nobody_working',
      'nobody_suited',
      'passed_over',
      'all_busy',
      'in_turn',
    ]),
    /** When dispatch begins, or when the first busy driver reaches their last stop. */
    at: instant().optional(),
    /** The names of those who have its offer. */
    drivers: z.array(z.string()).optional(),
    obstacles: z.array(z.enum(OBSTACLES)).optional(),
  }),
);
export type Wait = z.output<typeof waitReply>;

export const clockStateReply = named('ClockState', z.object({ clocked_in_at: instant().nullable() }));
export type ClockState = z.output<typeof clockStateReply>;
