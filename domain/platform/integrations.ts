import type { Instant } from '../time/instants.ts';

/** Each is also the name of its group of settings. */
export const INTEGRATIONS = ['geocoder', 'bamboo', 'deputy', 'sentry', 'openreplay', 'superset'] as const;
export type Integration = (typeof INTEGRATIONS)[number];

export const isIntegration = (name: string): name is Integration =>
  INTEGRATIONS.some((each) => each === name);

/** What one sync did. */
export interface SyncReport {
  at: Instant;
  counts: Record<string, number>;
  /** What it had to leave out. `reason` names a text under `integrations.skipped`. */
  skipped: { reason: string; name: string; at?: Instant }[];
}

export interface IntegrationState {
  name: Integration;
  on: boolean;
  succeeded_at: Instant | null;
  failed_at: Instant | null;
  /** It stays after a later success. */
  last_error: string | null;
  report: SyncReport | null;
}

export const isFailing = ({
  failed_at,
  succeeded_at,
}: Pick<IntegrationState, 'failed_at' | 'succeeded_at'>): boolean =>
  failed_at !== null && (succeeded_at === null || failed_at > succeeded_at);

export const STAFF_FIELDS = ['first_name', 'last_name', 'email', 'mobile'] as const;
export type StaffDetails = Record<(typeof STAFF_FIELDS)[number], string | null>;

/** Where BambooHR and our records disagree, and a person must decide. */
export interface ImportConflict {
  id: number;
  employee_id: string;
  user_id: number | null;
  kind: 'same_person' | 'differs' | 'left' | 'incomplete' | 'email_taken';
  theirs: StaffDetails | null;
  ours: StaffDetails | null;
  state: 'open' | 'accepted' | 'rejected';
}

/** The others are mended at their source, or rejected. */
export const isAcceptable = ({ kind }: ImportConflict): boolean =>
  kind !== 'incomplete' && kind !== 'email_taken';

/** What a signed-in console is to load. */
export interface Telemetry {
  errors: boolean;
  openreplay: { url: string; project_key: string; analytics: boolean; recording: boolean } | null;
}

/** A console path with its ids left out, such as `/admin/orders/:id`. */
export const pageName = (path: string): string =>
  path
    .split(/[?#]/, 1)[0]
    ?.split('/')
    .map((part) => (/^[a-z_-]*$/.test(part) ? part : ':id'))
    .join('/') ?? '';
