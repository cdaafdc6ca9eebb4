import type { InvitationStatus } from '../../../domain/dispatch/runs.ts';
import type { Run } from '../../../domain/entities/run.ts';
import type { Point } from '../../../domain/geo/points.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { RecordTable, Table } from './table.ts';

export interface DispatchTables {
  /** `for_shift`: its driver was on the rota for it when they were given it. */
  runs: RecordTable<Run & { reordered_by: string | null; for_shift: boolean }>;
  stops: Table<{
    id: number;
    run_id: number;
    job_id: number;
    order_id: number;
    sequence: number;
    status: 'open' | 'done' | 'removed';
    eta_at: Instant | null;
    /** For a drop-off, the first ETA given once its parcel was on board. */
    planned_at: Instant | null;
    closed_at: Instant | null;
    /** For a pickup, when its plan took the goods to be ready. */
    ready_at: Instant | null;
    /** When its plan has the visit begin, and how far the vehicle has come by then. */
    scheduled_at: Instant | null;
    scheduled_metres: number | null;
    /** Of a break on the way to it. */
    break_seconds: number;
  }>;
  invitations: Table<{
    id: number;
    user_id: number;
    order_id: number | null;
    run_id: number | null;
    status: InvitationStatus;
    created_at: Instant;
    expires_at: Instant;
    answered_at: Instant | null;
    pushed: boolean;
  }>;
  /** One that has been taken away keeps its row, with no text, so that an older one from a phone cannot bring it back. */
  door_notes: Table<{ city_id: number; door: string; text: string; written_at: Instant }>;
  driver_states: Table<{
    user_id: number;
    clocked_in_at: Instant | null;
    location: Point | null;
    recorded_at: Instant | null;
    /** When the periodic refresh last timed their route. */
    retimed_at: Instant | null;
    /** Set while they are overdue at a stop and have not been heard of since this time. */
    silent_since: Instant | null;
    /** When the latest spell of mocked or impossible positions began. */
    doubted_at: Instant | null;
    /** When their latest break ends, and the phone's id of the report that began it. */
    break_until: Instant | null;
    break_id: string | null;
    /** Of the last push to their phone, if it failed. With no status, the push service was not reached. */
    push_refused_at: Instant | null;
    push_refusal_status: number | null;
    push_refusal_cause: string | null;
    terms_hash: string | null;
    terms_accepted_at: Instant | null;
    tracker_hash: string | null;
    /** When a position last came under that secret, on duty or off, to within a minute. */
    tracker_heard_at: Instant | null;
  }>;
  clock_periods: Table<{ id: number; user_id: number; started_at: Instant; ended_at: Instant | null }>;
  positions: Table<{
    user_id: number;
    recorded_at: Instant;
    lat: number;
    lng: number;
    accuracy: number | null;
  }>;
}
