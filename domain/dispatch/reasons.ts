import * as z from 'zod';
import { named } from '../api/shapes.ts';

/** The rules that can stand between a driver and an order. */
export const OBSTACLES = [
  'disabled',
  'clocked_out',
  'on_break',
  'other_area',
  'documents',
  'off_road',
  'transport_type',
  'exceptions',
  'order_limit',
  'capacity',
  'single',
  'next_round',
] as const;
export type Obstacle = (typeof OBSTACLES)[number];

export const STRATEGIES = ['v2_ranking', 'v1_ranking', 'radius_broadcast', 'way_point_broadcast'] as const;

/** Why a driver was picked, as the order's log tells it. */
export const driverChoiceReason = named(
  'DriverChoiceReason',
  z.object({
    strategy: z.enum(STRATEGIES),
    eligible_count: z.int(),
    metres_away: z.number().nullable(),
    /** The orders that are collected in the same visit. */
    bundled_with: z.array(z.string()).optional(),
    is_finishing: z.boolean().optional(),
  }),
);
export type DriverChoiceReason = z.output<typeof driverChoiceReason>;
