import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { point } from '../entities/fields.ts';

/** The most trusted first. `visited` is a door where a delivery was made, and `delivered` a pin that came with an order. */
export const ADDRESS_SOURCES = ['corrected', 'visited', 'delivered', 'listed'] as const;
export type AddressSource = (typeof ADDRESS_SOURCES)[number];

/** With no line, it is the middle of a postcode. The map's and the geocoder's have no id. */
export const suggestionReply = named(
  'AddressSuggestion',
  z.object({
    id: z.int().optional(),
    source: z.enum([...ADDRESS_SOURCES, 'map', 'geocoder']),
    address_line_1: z.string().nullable(),
    postal_code: z.string().nullable(),
    location: point(),
    locality: z.string().nullish(),
    /** Its pin is a street's, a postcode's or a guess between neighbours. */
    is_rough: z.boolean().optional(),
  }),
);
export type Suggestion = z.output<typeof suggestionReply>;

export type BookEntry = Suggestion & { id: number; source: AddressSource };
