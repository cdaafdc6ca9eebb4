import { defineEntity, type RecordOf } from './entity.ts';
import { countryCode, currency, line, timeZone } from './fields.ts';

/** Holds what a new city starts with. */
export const country = defineEntity({
  name: 'countries',
  bodyKey: 'country',
  writable: { name: line(), code: countryCode(), time_zone: timeZone(), currency: currency() },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'code', 'time_zone', 'currency'],
  filters: ['currency'],
  search: ['name', 'code'],
});

export type Country = RecordOf<typeof country>;
