import { defineEntity, type RecordOf } from './entity.ts';
import { choice, line, note, optional, ref } from './fields.ts';

const WARNING_KINDS = ['note', 'mocked_position', 'impossible_jump', 'outside_geofence'] as const;

/** Something on a person's record. A `note` is a manager's; the rest are what the server noticed. */
export const warning = defineEntity({
  name: 'warnings',
  bodyKey: 'warning',
  writable: { user_id: ref('users'), message: optional(note()) },
  readOnly: { kind: choice(WARNING_KINDS), author_name: optional(line()) },
  title: [],
  columns: ['kind', 'message', 'author_name'],
  filters: ['kind'],
  search: ['message'],
});

export type Warning = RecordOf<typeof warning>;
