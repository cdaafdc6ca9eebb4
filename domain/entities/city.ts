import { defineEntity, type RecordOf } from './entity.ts';
import { countryCode, currency, line, point, timeZone } from './fields.ts';

export const city = defineEntity({
  name: 'cities',
  bodyKey: 'city',
  writable: {
    name: line(),
    country: countryCode(),
    time_zone: timeZone(),
    currency: currency(),
    location: point(),
  },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'country', 'time_zone', 'currency'],
  filters: ['country', 'currency'],
  search: ['name', 'country'],
});

export type City = RecordOf<typeof city>;
