import * as z from 'zod';
import { named } from '../api/shapes.ts';

export const addressListUploadReply = named(
  'AddressListUpload',
  z.object({
    stored: z.int(),
    failed: z.int(),
    /** The first few. */
    errors: z.array(z.object({ row: z.int(), message: z.string() })),
  }),
);
