import type { Point } from './points.ts';

/** The most trusted first. */
export const ADDRESS_SOURCES = ['corrected', 'delivered', 'listed'] as const;
export type AddressSource = (typeof ADDRESS_SOURCES)[number];

/** With no line, it is the middle of a postcode. */
export interface BookEntry {
  id: number;
  source: AddressSource;
  address_line_1: string | null;
  postal_code: string | null;
  location: Point;
}

export type Suggestion = Omit<BookEntry, 'id' | 'source'> & {
  id?: number;
  source: AddressSource | 'geocoder';
};
