import { TRANSPORT_TYPES } from '../geo/travel.ts';
import { defineEntity, type RecordOf, replyOf } from './entity.ts';
import { choice, flag, id, instant, integer, LARGEST_ID, line, optional, ref } from './fields.ts';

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
    /** Its type is then the shift's. */
    vehicle_id: optional(ref('vehicles')),
    /** With none, the firm's usual break. */
    break_minutes: optional(integer(0, 240)),
  },
  readOnly: { city_id: optional(ref('cities')) },
  title: [],
  columns: ['starts_at', 'ends_at', 'user_id', 'way_point_id', 'transport_type'],
  filters: ['user_id', 'way_point_id', 'transport_type'],
  search: ['user_id', 'way_point_id'],
});

export type Shift = RecordOf<typeof shift>;

/** On a new shift: how many further weeks get the same one. */
export const SHIFT_REPEAT = { repeat_weeks: optional(integer(0, 104)) };

/** A shift as it is read, with what came of it. The clock and the position are given while it is current. */
export const rosteredShift = defineEntity({
  ...shift,
  replyName: 'RosteredShift',
  readOnly: {
    ...shift.readOnly,
    /** The vehicle that it names or, until it is over, its driver's usual one. */
    driven_vehicle_id: optional(id()),
    vehicle_plate: optional(line()),
    /** Until it is over: what keeps its driver from being given work on it. */
    obstacle: optional(choice(['off_road', 'documents'])),
    current: flag(),
    clock_status: optional(choice(['clocked_in', 'clocked_out'])),
    gps_at: optional(instant()),
    drops: integer(0, LARGEST_ID),
    rostered_seconds: integer(0, LARGEST_ID),
    clocked_seconds: integer(0, LARGEST_ID),
  },
  title: [],
  columns: ['starts_at', 'ends_at', 'user_id', 'way_point_id', 'transport_type', 'drops'],
  filters: ['user_id', 'way_point_id', 'current'],
  search: ['user_id', 'way_point_id', 'vehicle_id'],
});

export type RosteredShift = RecordOf<typeof rosteredShift> &
  Record<'user_name' | 'way_point_name' | 'vehicle_name', string | null>;

export const rosteredShiftReply = replyOf<typeof rosteredShift, RosteredShift>(rosteredShift);
