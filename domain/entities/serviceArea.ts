import { defineEntity, type RecordOf } from './entity.ts';
import { line, outline, ref } from './fields.ts';

export const serviceArea = defineEntity({
  name: 'service_areas',
  bodyKey: 'service_area',
  writable: { name: line(), city_id: ref('cities'), coordinates: outline() },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'city_id'],
  filters: ['city_id'],
  search: ['name'],
});

export type ServiceArea = RecordOf<typeof serviceArea>;
