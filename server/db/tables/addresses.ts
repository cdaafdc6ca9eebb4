import type { BookEntry } from '../../../domain/geo/addressBook.ts';
import type { Point } from '../../../domain/geo/points.ts';
import type { KnownAddress } from '../../../domain/orders/addresses.ts';
import type { AddressKeys } from '../../../domain/orders/placement.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export interface AddressTables {
  /** With no company, an entry is the whole firm's. `wrong_pins` are those that a correction replaced. */
  addresses: Table<
    Omit<BookEntry, 'locality' | 'is_rough'> &
      AddressKeys & {
        city_id: number;
        company_id: number | null;
        wrong_pins: Point[];
        search_text: string;
        /** Its `house` as the map spells it, by which other spellings find it. */
        map_house: string | null;
        /** Where its last deliveries were made. A door that only one far-off sighting speaks for is doubted, and not used. */
        sightings: Point[];
        is_doubted: boolean;
      }
  >;
  geocoder_answers: Table<{ question: string; found: KnownAddress[]; created_at: Instant }>;
  /** Live orders with no pin, kept by a trigger. `geocoder` is null until one is looked for, then the one that answered, or empty. */
  pin_searches: Table<{ order_id: number; geocoder: string | null }>;
}
