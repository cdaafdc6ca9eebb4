import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { DISTANCE_UNITS } from '../geo/points.ts';
import { LANGUAGES } from '../text/languages.ts';

/** Tiles from a server, or shapes that we draw ourselves, as the demo's town is. */
const mapBackground = z.object({
  kind: z.enum(['tiles', 'shapes']),
  url: z.string(),
  attribution: z.string(),
});

/** What every page needs before anyone signs in. */
export const clientConfigReply = named(
  'ClientConfig',
  z.object({
    version: z.string(),
    language: z.enum(LANGUAGES),
    distance_unit: z.enum(DISTANCE_UNITS),
    /** What `cost_per_mile` and the other rates for distance are for. */
    rate_unit: z.enum(DISTANCE_UNITS),
    map: mapBackground,
    /** Changes whenever the console's content security policy does. */
    policy_hash: z.string(),
  }),
);
export type ClientConfig = z.output<typeof clientConfigReply>;
