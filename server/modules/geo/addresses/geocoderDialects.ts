import * as z from 'zod';
import type { City } from '../../../../domain/entities/city.ts';
import { joinAddress, type KnownAddress } from '../../../../domain/orders/addresses.ts';

export type Area = Pick<City, 'location' | 'country'>;

interface Dialect {
  path: string;
  query: (text: string, area: Area) => Record<string, string>;
  answer: (area: Area) => z.ZodType<KnownAddress[]>;
}

const LIMIT = '8';
/** Half the side of the box that results are preferred in. */
const DEGREES = 0.3;

const words = z.string().nullish();
const degrees = z.coerce.number().min(-180).max(180);

const photonReply = z.object({
  features: z.array(
    z.object({
      geometry: z.object({ coordinates: z.tuple([degrees, degrees]) }),
      properties: z.object({
        name: words,
        housenumber: words,
        street: words,
        postcode: words,
        type: words,
        osm_value: words,
      }),
    }),
  ),
});

const nominatimReply = z.array(
  z.object({
    lat: degrees,
    lon: degrees,
    name: words,
    place_rank: z.number().default(0),
    addresstype: words,
    address: z.object({ house_number: words, road: words, postcode: words }).default({}),
  }),
);

/** A house has its number and street, a street or a landmark its name, and a postcode no line. Wider areas are left out. */
export const DIALECTS: Record<'photon' | 'nominatim', Dialect> = {
  photon: {
    path: '/api',
    // Photon refuses a parameter that it does not know, so this keeps to those that every version has.
    query: (q, { location }) => ({ q, limit: LIMIT, lat: `${location.lat}`, lon: `${location.lng}` }),
    answer: ({ country }) =>
      photonReply.transform(({ features }) =>
        features.flatMap(
          ({
            geometry,
            properties: { name, housenumber: number, street, postcode, type, osm_value },
          }): KnownAddress[] => {
            const [lng, lat] = geometry.coordinates;
            const location = { lat, lng };
            if (osm_value === 'postcode')
              return [{ address_line_1: null, postal_code: name ?? null, location }];
            const line = number && street ? joinAddress({ number, street }, country) : (name ?? street);
            const isFine = number || !type || ['house', 'street'].includes(type);
            return line && isFine ? [{ address_line_1: line, postal_code: postcode ?? null, location }] : [];
          },
        ),
      ),
  },
  nominatim: {
    path: '/search',
    query: (q, { location: { lat, lng }, country }) => ({
      ...{ q, limit: LIMIT, format: 'jsonv2', addressdetails: '1', countrycodes: country.toLowerCase() },
      viewbox: [lng - DEGREES, lat - DEGREES, lng + DEGREES, lat + DEGREES]
        .map((each) => each.toFixed(3))
        .join(),
    }),
    answer: ({ country }) =>
      nominatimReply.transform((places) =>
        places.flatMap(({ lat, lon: lng, name, place_rank, addresstype, address }): KnownAddress[] => {
          const { house_number: number, road: street, postcode: postal_code = null } = address;
          const location = { lat, lng };
          if (addresstype === 'postcode') return [{ address_line_1: null, postal_code, location }];
          const line =
            place_rank >= 28 && number && street ? joinAddress({ number, street }, country) : name || street;
          return line && place_rank >= 26 ? [{ address_line_1: line, postal_code, location }] : [];
        }),
      ),
  },
};
