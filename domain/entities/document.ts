import { defineEntity, type RecordOf } from './entity.ts';
import { choice, code, day, flag, line, optional, ref } from './fields.ts';

const DOCUMENT_KINDS = ['insurance', 'inspection', 'licence', 'other'] as const;

/** A paper that a vehicle or a driver needs. It is valid through `expires_on`. */
export const fleetDocument = defineEntity({
  name: 'documents',
  bodyKey: 'document',
  writable: {
    vehicle_id: optional(ref('vehicles')),
    user_id: optional(ref('users')),
    kind: choice(DOCUMENT_KINDS),
    /** Tells one of the kind `other` from the next. */
    name: optional(line()),
    reference: optional(code()),
    expires_on: day(),
  },
  readOnly: {},
  title: ['reference'],
  columns: ['kind', 'vehicle_id', 'user_id', 'reference', 'expires_on'],
  filters: ['kind'],
  search: ['name', 'reference', 'vehicle_id', 'user_id'],
});

export type FleetDocument = RecordOf<typeof fleetDocument>;

/** `expiring` is within the days of warning. */
export const DOCUMENT_STATES = ['lapsed', 'expiring', 'valid'] as const;
export type DocumentState = (typeof DOCUMENT_STATES)[number];

/** A document as it is read. One that a later one has replaced has no state. */
export const documentReport = defineEntity({
  ...fleetDocument,
  replyName: 'DocumentReport',
  readOnly: { state: optional(choice(DOCUMENT_STATES)), replaced: flag() },
  title: ['reference'],
  columns: ['kind', 'vehicle_id', 'user_id', 'reference', 'expires_on', 'state'],
  filters: ['state', 'kind'],
  search: ['name', 'reference', 'vehicle_id', 'user_id'],
});

export type DocumentReport = RecordOf<typeof documentReport> &
  Record<'user_name' | 'vehicle_name', string | null>;
