import { CENTRE, north } from './firm.ts';

export const square = (centre, degrees = 0.02) => [
  { lat: centre.lat - degrees, lng: centre.lng - degrees },
  { lat: centre.lat + degrees, lng: centre.lng - degrees },
  { lat: centre.lat + degrees, lng: centre.lng + degrees },
  { lat: centre.lat - degrees, lng: centre.lng + degrees },
];

/** A one-pixel picture. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

const region = { time_zone: 'Europe/London', currency: 'GBP' };

/** For each of the network's entities: the fields of two records, apart from their title, that differ in the field `by`. */
export const SAMPLES = {
  countries: () => ({
    by: 'currency',
    first: { code: 'GB', ...region },
    second: { code: 'FR', ...region, currency: 'EUR' },
  }),
  cities: () => ({
    by: 'country',
    first: { country: 'GB', location: CENTRE, ...region },
    second: { country: 'IE', location: north(90_000), ...region },
  }),
  service_areas: (one, other) => ({
    by: 'city_id',
    first: { city_id: one.city.id, coordinates: square(CENTRE) },
    second: { city_id: other.city.id, coordinates: square(CENTRE) },
  }),
  way_points: (one, other) => ({
    by: 'city_id',
    first: { city_id: one.city.id, location: CENTRE, description: 'By the clock' },
    second: { city_id: other.city.id, location: CENTRE },
  }),
  companies: (one, other) => ({
    by: 'city_id',
    first: {
      city_id: one.city.id,
      postal_code: 'NP20 1FX',
      contact: 'Cara',
      contact_email: 'cara@example.com',
      phone: '+442079460123',
      key: 'K',
      delivery_fee: 450,
      dispatcher_policy_default: 'single',
    },
    second: { city_id: other.city.id, postal_code: 'NP20 2PW' },
  }),
  places: ({ company }) => {
    const site = {
      company_id: company.id,
      address_line_1: '1 High Street',
      postal_code: 'NP20 1FX',
      location: CENTRE,
    };
    return {
      by: 'warehouse',
      first: { ...site, warehouse: true, external_id: 'W1' },
      second: { ...site, warehouse: false },
    };
  },
  customers: ({ city }) => {
    const person = {
      last_name: 'Jones',
      email: 'jones@example.com',
      mobile: '+447700900123',
      postal_code: 'NP20 2PW',
      city_id: city.id,
    };
    return {
      by: 'payment_mode',
      first: { ...person, payment_mode: 'cash', country: 'GB' },
      second: { ...person, payment_mode: 'account' },
    };
  },
  exceptions: () => ({
    by: 'type',
    first: { type: 'bag', description: 'Keeps food hot' },
    second: { type: 'training' },
  }),
  exception_groups: () => ({
    by: 'description',
    first: { description: 'First day' },
    second: { description: 'Second day' },
  }),
  market_sectors: () => ({ by: 'wording', first: { wording: 'food' }, second: { wording: 'generic' } }),
  payment_modes: () => ({ by: 'kind', first: { kind: 'cash' }, second: { kind: 'account' } }),
  order_resolutions: () => ({ by: 'type', first: { type: 'cancel' }, second: { type: 'fail' } }),
  services: () => ({
    by: 'transport_types',
    first: { deadline_time: '17:00', transport_types: ['van'] },
    second: { deadline_minutes: 60, transport_types: ['bicycle'] },
  }),
};
