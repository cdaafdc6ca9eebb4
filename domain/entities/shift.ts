import { TRANSPORT_TYPES } from '../travel.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import { choice, instant, optional, ref } from './fields.ts';

/** Rostered time. With no driver it is an open shift. */
export const shift = defineEntity({
  name: 'shifts',
  bodyKey: 'shift',
  writable: {
    user_id: optional(ref('users')),
    way_point_id: optional(ref('way_points')),
    starts_at: instant(),
    ends_at: instant(),
    transport_type: optional(choice(TRANSPORT_TYPES)),
  },
  readOnly: { city_id: optional(ref('cities')) },
  title: [],
  columns: ['starts_at', 'ends_at', 'user_id', 'way_point_id', 'transport_type'],
  filters: ['user_id', 'way_point_id', 'transport_type'],
  search: ['user_id', 'way_point_id'],
});

export type Shift = RecordOf<typeof shift>;
