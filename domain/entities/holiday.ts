import { defineEntity, type RecordOf } from './entity.ts';
import { day, line, optional, ref } from './fields.ts';

/** A day off in one city, or with none in all of them. */
export const holiday = defineEntity({
  name: 'holidays',
  bodyKey: 'holiday',
  writable: { name: line(), day: day(), city_id: optional(ref('cities')) },
  readOnly: {},
  title: ['name'],
  columns: ['day', 'name', 'city_id'],
  filters: ['city_id'],
  search: ['name'],
});

export type Holiday = RecordOf<typeof holiday>;
