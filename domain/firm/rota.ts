import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { day } from '../entities/fields.ts';
import { rosteredShiftReply } from '../entities/shift.ts';

const rotaDriverReply = named(
  'RotaDriver',
  z.object({
    id: z.int(),
    name: z.string(),
    rostered_seconds: z.int(),
    clocked_seconds: z.int(),
  }),
);
export type RotaDriver = z.output<typeof rotaDriverReply>;

/** One city's week, from Monday. */
export const rotaReply = named(
  'Rota',
  z.object({
    days: z.array(day()),
    time_zone: z.string(),
    drivers: z.array(rotaDriverReply),
    /** Each shift that touches the week, open ones too. */
    shifts: z.array(rosteredShiftReply),
  }),
);
export type Rota = z.output<typeof rotaReply>;
