import { WEEKDAYS } from '../time/weekdays.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import { choices, day, integer, optional, preset, ref, refs, timeOfDay } from './fields.ts';

/** A delivery window with room for so many orders on each of its days. */
export const deliverySlot = defineEntity({
  name: 'delivery_slots',
  bodyKey: 'delivery_slot',
  writable: {
    city_id: ref('cities'),
    /** Of the drop-off. With none, it is for all of the city that has no slots of its own. */
    service_area_id: optional(ref('service_areas')),
    weekdays: preset(choices(WEEKDAYS), []),
    /** In place of weekdays. On that date it stands in for the weekly slot with the same times. */
    day: optional(day()),
    starts: timeOfDay(),
    ends: timeOfDay(),
    capacity: integer(0, 100_000),
    /** How long before its start it must be booked. */
    notice_minutes: optional(integer(0, 10_080)),
    /** With none, it is for every service. */
    service_ids: preset(refs('services'), []),
  },
  readOnly: {},
  title: ['starts', 'ends'],
  columns: ['weekdays', 'day', 'starts', 'ends', 'capacity', 'city_id', 'service_area_id'],
  filters: ['city_id', 'service_area_id'],
  search: ['service_area_id', 'city_id'],
});

export type DeliverySlot = RecordOf<typeof deliverySlot>;
