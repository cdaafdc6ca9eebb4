import { defineEntity, type RecordOf } from './entity.ts';
import { day, flag, line, optional, preset, ref } from './fields.ts';

/** A day off at one site, in one city, or with neither everywhere. */
export const holiday = defineEntity({
  name: 'holidays',
  bodyKey: 'holiday',
  writable: {
    name: line(),
    day: day(),
    city_id: optional(ref('cities')),
    place_id: optional(ref('places')),
    /** Otherwise orders are still taken, and only the standing orders that ask for it skip the day. */
    closed: preset(flag(), true),
  },
  readOnly: {},
  title: ['name'],
  columns: ['day', 'name', 'city_id', 'place_id', 'closed'],
  filters: ['city_id'],
  search: ['name'],
});

export type Holiday = RecordOf<typeof holiday>;
