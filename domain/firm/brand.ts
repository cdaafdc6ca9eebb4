import * as z from 'zod';
import { named } from '../api/shapes.ts';

/** How the firm shows itself to merchants and to the public. */
export const brandReply = named(
  'Brand',
  z.object({
    name: z.string(),
    /** As `#rrggbb`. It may be too pale or too dark to read, so text takes it through `readableOn`. */
    colour: z.string(),
    logo_url: z.string().nullable(),
  }),
);
export type Brand = z.output<typeof brandReply>;
