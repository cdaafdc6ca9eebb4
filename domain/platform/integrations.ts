import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';

/** Each is also the name of its group of settings. */
export const INTEGRATIONS = [
  'geocoder',
  'bamboo',
  'deputy',
  'sentry',
  'openreplay',
  'superset',
  'stripe',
] as const;
export type Integration = (typeof INTEGRATIONS)[number];

export const isIntegration = (name: string): name is Integration =>
  INTEGRATIONS.some((each) => each === name);

/** What one sync did. */
export const syncReportReply = named(
  'SyncReport',
  z.object({
    at: instant(),
    counts: z.record(z.string(), z.int()),
    /** What it had to leave out. `reason` names a text under `integrations.skipped`. */
    skipped: z.array(z.object({ reason: z.string(), name: z.string(), at: instant().optional() })),
  }),
);
export type SyncReport = z.output<typeof syncReportReply>;

export const integrationStateReply = named(
  'IntegrationState',
  z.object({
    name: z.enum(INTEGRATIONS),
    on: z.boolean(),
    succeeded_at: instant().nullable(),
    failed_at: instant().nullable(),
    /** It stays after a later success. */
    last_error: z.string().nullable(),
    report: syncReportReply.nullable(),
  }),
);
export type IntegrationState = z.output<typeof integrationStateReply>;

export const isFailing = ({
  failed_at,
  succeeded_at,
}: Pick<IntegrationState, 'failed_at' | 'succeeded_at'>): boolean =>
  failed_at !== null && (succeeded_at === null || failed_at > succeeded_at);

export const STAFF_FIELDS = ['first_name', 'last_name', 'email', 'mobile'] as const;
const staffDetailsReply = named('StaffDetails', z.record(z.enum(STAFF_FIELDS), z.string().nullable()));
export type StaffDetails = z.output<typeof staffDetailsReply>;

/** Where BambooHR and our records disagree, and a person must decide. */
export const importConflictReply = named(
  'ImportConflict',
  z.object({
    id: z.int(),
    employee_id: z.string(),
    user_id: z.int().nullable(),
    kind: z.enum(['same_person', 'differs', 'left', 'incomplete', 'email_taken']),
    theirs: staffDetailsReply.nullable(),
    ours: staffDetailsReply.nullable(),
    state: z.enum(['open', 'accepted', 'rejected']),
  }),
);
export type ImportConflict = z.output<typeof importConflictReply>;

/** The others are mended at their source, or rejected. */
export const isAcceptable = ({ kind }: ImportConflict): boolean =>
  kind !== 'incomplete' && kind !== 'email_taken';

/** What a signed-in console is to load. */
export const telemetryReply = named(
  'Telemetry',
  z.object({
    errors: z.boolean(),
    openreplay: z
      .object({ url: z.string(), project_key: z.string(), analytics: z.boolean(), recording: z.boolean() })
      .nullable(),
  }),
);
export type Telemetry = z.output<typeof telemetryReply>;
