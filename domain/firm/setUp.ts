import * as z from 'zod';
import { named } from '../api/shapes.ts';

/** How many of each the firm has. `delivered` and `cancelled` count orders, and `clocked_in` drivers. */
export const SET_UP_COUNTS = [
  'cities',
  'maps',
  'service_areas',
  'companies',
  'places',
  'drivers',
  'clocked_in',
  'shifts',
  'orders',
  'delivered',
  'cancelled',
] as const;
export type SetUpCount = (typeof SET_UP_COUNTS)[number];
export type SetUpCounts = Record<SetUpCount, number>;

export const phoneReachReply = named(
  'PhoneReach',
  z.object({
    /** The address that sign-in codes and tracking links are built on. */
    url: z.string(),
    verdict: z.enum(['reachable', 'this_computer', 'no_https', 'bad_certificate', 'no_answer']),
    /** What the server met when it called that address. */
    cause: z.string().nullable(),
  }),
);
export type PhoneReach = z.output<typeof phoneReachReply>;
