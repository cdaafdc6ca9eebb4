import type { Point } from '../geo/points.ts';
import type { TransportType } from '../geo/travel.ts';
import type { CollectionTimes } from '../orders/collection.ts';
import type { OrderStatus } from '../orders/lifecycle.ts';
import type { JobKind } from '../orders/parts.ts';
import type { Instant } from '../time/instants.ts';

export const RUN_STATUSES = [
  'created',
  'invited',
  'assigned',
  'out_on_road',
  'completed',
  'cancelled',
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const OPEN_RUN_STATUSES: readonly RunStatus[] = ['created', 'invited', 'assigned', 'out_on_road'];

/** What becomes of the unfinished orders of a cancelled run. */
export const CANCEL_ACTIONS = ['leave_open', 'mark_complete', 'cancel'] as const;
export type CancelAction = (typeof CANCEL_ACTIONS)[number];

export type InvitationStatus = 'sent' | 'waiting' | 'accepted' | 'declined' | 'expired' | 'withdrawn';

export const OPEN_INVITATION_STATUSES: readonly InvitationStatus[] = ['sent', 'waiting'];

export interface RunInvitation {
  id: number;
  status: InvitationStatus;
  expires_at: Instant;
  driver_name: string;
}

export interface RunDriver {
  id: number;
  name: string;
  city_id: number | null;
  is_clocked_in: boolean;
  transport_type: TransportType | null;
  capacity: number | null;
  load: number;
  order_count: number;
  run_ids: number[];
}

/** A job in its place on a run. */
export interface RouteStop extends CollectionTimes {
  id: number;
  run_id: number;
  job_id: number;
  order_id: number;
  order_number: string;
  order_status: OrderStatus;
  /** When the order reached that status. */
  status_at: Instant;
  kind: JobKind;
  contact_name: string | null;
  address_line_1: string;
  postal_code: string | null;
  location: Point | null;
  service_seconds: number;
  window_start_at: Instant | null;
  window_end_at: Instant | null;
  eta_at: Instant | null;
  done_at: Instant | null;
}

export interface ReportedStop extends RouteStop {
  /** The driver came, and could not deliver. */
  failed: boolean;
}

interface RunFacts {
  hasDriver: boolean;
  hasOpenInvitation: boolean;
  hasLeft: boolean;
  openStops: number;
  doneStops: number;
  /** A live run exists only to hold a driver's orders; a planned one may wait, empty, to be filled. */
  isLive: boolean;
}

/** A run's status follows from its driver and stops. Only cancelling is a decision. */
export function runStatusOf(run: RunFacts): RunStatus {
  if (run.openStops === 0 && run.doneStops > 0) return 'completed';
  if (run.openStops === 0 && run.isLive) return 'cancelled';
  if (run.hasDriver) return run.hasLeft ? 'out_on_road' : 'assigned';
  return run.hasOpenInvitation ? 'invited' : 'created';
}
