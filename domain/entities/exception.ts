import { defineEntity, type RecordOf } from './entity.ts';
import { choice, line, note, optional } from './fields.ts';

/** Kit or training that a driver holds, and that a waypoint or an order may require. */
export const exception = defineEntity({
  name: 'exceptions',
  bodyKey: 'exception',
  writable: {
    name: line(),
    type: optional(choice(['badge', 'bag', 'box', 'jacket', 'shirt', 'training'])),
    description: optional(note()),
  },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'type', 'description'],
  filters: ['type'],
  search: ['name', 'description'],
});

export type Exception = RecordOf<typeof exception>;
