import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { point } from '../entities/fields.ts';

/** The most trusted first. */
export const ADDRESS_SOURCES = ['corrected', 'delivered', 'listed'] as const;
export type AddressSource = (typeof ADDRESS_SOURCES)[number];

/** With no line, it is the middle of a postcode. The geocoder's have no id. */
export const suggestionReply = named(
  'AddressSuggestion',
  z.object({
    id: z.int().optional(),
    source: z.enum([...ADDRESS_SOURCES, 'geocoder']),
    address_line_1: z.string().nullable(),
    postal_code: z.string().nullable(),
    location: point(),
  }),
);
export type Suggestion = z.output<typeof suggestionReply>;

export type BookEntry = Suggestion & { id: number; source: AddressSource };
