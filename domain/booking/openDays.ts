import * as z from 'zod';
import { named } from '../api/shapes.ts';
import * as field from '../entities/fields.ts';

const { day, instant } = field;

/** A day on which an order can be delivered. */
export const openDayReply = named(
  'OpenDay',
  z.object({
    day: day(),
    /** Those with room. Null where it needs none. */
    slots: z.array(z.object({ start_at: instant(), end_at: instant(), left: z.int() })).nullable(),
  }),
);
export type OpenDay = z.output<typeof openDayReply>;

/** How full each of a city's slots is on a day. */
export const slotLoadReply = named(
  'SlotLoad',
  z.object({ id: z.int(), day: day(), capacity: z.int(), taken: z.int() }),
);
export type SlotLoad = z.output<typeof slotLoadReply>;
