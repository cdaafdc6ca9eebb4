import type { Body } from '../../../domain/api/calls.ts';
import type { ProofKind } from '../../../domain/field/proofs.ts';
import type { Instant } from '../../../domain/time/instants.ts';

/** These are stored as they are sent, so the API must go on taking each of their fields by its name. */
type Filled<Sent, Name extends keyof Sent> = { [K in Name]-?: NonNullable<Sent[K]> };
type SentStep = Body<'POST /api/mobile/v1/orders/{id}/events'>['event'];
type SentPosition = Body<'POST /api/mobile/v1/positions'>['positions'][number];

export type StepReport = Filled<SentStep, 'event_type'> &
  Partial<
    Filled<
      SentStep,
      | 'order_status'
      | 'job_id'
      | 'location'
      | 'text'
      | 'order_resolution_id'
      | 'undelivered_parcel_ids'
      | 'parcel_ids'
      | 'missing_parcel_ids'
      | 'only_from'
      | 'problem'
      | 'left_with'
    >
  >;

export interface ProofAnswer {
  kind: ProofKind;
  text?: string;
  amount?: number;
  barcodes?: string[];
  file?: Blob;
}

export type CheckReport = Omit<
  Body<'POST /api/mobile/v1/vehicle_checks'>['check'],
  'occurred_at' | 'sent_at'
>;

/** Something that the driver did. */
export type DriverReport =
  | { type: 'step'; order_id: number; event: StepReport }
  | { type: 'proof'; order_id: number; job_id: number; proof: ProofAnswer }
  | { type: 'break'; minutes: number }
  /** To the office, apart from any order. */
  | { type: 'message'; text?: string; file?: Blob }
  | { type: 'read'; message_ids: number[] }
  | { type: 'check'; check: CheckReport }
  /** It follows its check, which can so take a van off the road over a signal too weak for pictures. */
  | { type: 'check_picture'; check_client_id: string; place: number; file: Blob }
  | { type: 'position'; position: Filled<SentPosition, 'lat' | 'lng' | 'accuracy' | 'recorded_at'> };

/** A report that waits to be sent. `at` is by the phone's own clock. */
export type UnsentReport = DriverReport & {
  client_id: string;
  driver_id: number;
  at: Instant;
  /** The address that it is about, for when its order has left the route. */
  about?: string;
  /** The server refused it, or kept failing on it, so it is set aside and holds nothing up. */
  isStuck?: boolean;
  refusal?: { code: string; message: string };
};

/** A report with its place in the queue. */
export type QueuedReport = UnsentReport & { key: number };

/** What the driver did, and not what the app reports for them. */
export const isOwnDeed = (report: QueuedReport): boolean =>
  report.type !== 'position' && report.type !== 'read' && !(report.type === 'step' && report.event.only_from);
