import { defineEntity, type RecordOf } from './entity.ts';
import { line, note, optional, point, preset, ref, refs } from './fields.ts';

/** A base where drivers start their shifts and wait. */
export const wayPoint = defineEntity({
  name: 'way_points',
  bodyKey: 'way_point',
  writable: {
    name: line(),
    city_id: optional(ref('cities')),
    description: optional(note()),
    exception_ids: preset(refs('exceptions'), []),
    location: point(),
  },
  readOnly: { service_area_id: optional(ref('service_areas')) },
  title: ['name'],
  columns: ['name', 'description', 'city_id', 'service_area_id'],
  filters: ['city_id', 'service_area_id'],
  search: ['name', 'description'],
});

export type WayPoint = RecordOf<typeof wayPoint>;
