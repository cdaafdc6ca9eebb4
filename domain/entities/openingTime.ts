import { WEEKDAYS } from '../time/weekdays.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import { choices, integer, optional, preset, ref, timeOfDay } from './fields.ts';

/** Hours in which a site is open, or the firm: in one city, or with none in all that have no hours of their own. */
export const openingTime = defineEntity({
  name: 'opening_times',
  bodyKey: 'opening_time',
  writable: {
    weekdays: choices(WEEKDAYS),
    opens: timeOfDay(),
    /** On the next day, unless it is after `opens`. */
    closes: timeOfDay(),
    /** The cutoff: orders for these hours are taken until this time, so many days before. */
    book_by: optional(timeOfDay()),
    book_days_before: preset(integer(0, 7), 0),
    city_id: optional(ref('cities')),
    place_id: optional(ref('places')),
  },
  readOnly: {},
  title: ['opens', 'closes'],
  columns: ['weekdays', 'opens', 'closes', 'book_by', 'city_id', 'place_id'],
  filters: ['city_id', 'place_id'],
  search: ['place_id', 'city_id'],
});

export type OpeningTime = RecordOf<typeof openingTime>;
