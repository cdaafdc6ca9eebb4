import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { point } from '../entities/fields.ts';

export const townReply = named(
  'Town',
  z.object({
    name: z.string(),
    country: z.string(),
    /** The letters of its state or nation, where it has any, which tell namesakes apart. */
    region: z.string().nullable(),
    population: z.int(),
    time_zone: z.string(),
    location: point(),
  }),
);
export type Town = z.output<typeof townReply>;
