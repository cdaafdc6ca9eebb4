import type { StepReport } from '../../../domain/field/driverDay.ts';
import type { ProofKind } from '../../../domain/field/proofs.ts';
import type { Fix } from '../../../domain/geo/positions.ts';
import type { Instant } from '../../../domain/time/instants.ts';

export interface ProofAnswer {
  kind: ProofKind;
  text?: string;
  amount?: number;
  barcodes?: string[];
  file?: Blob;
}

/** Something that the driver did. */
export type DriverReport =
  | { type: 'step'; order_id: number; event: StepReport }
  | { type: 'proof'; order_id: number; job_id: number; proof: ProofAnswer }
  | { type: 'position'; position: Fix & { accuracy: number } };

/** A report that waits to be sent. `at` is by the phone's own clock. */
export type UnsentReport = DriverReport & {
  client_id: string;
  driver_id: number;
  at: Instant;
  /** The server kept failing on it, so it is set aside and holds nothing up. */
  isStuck?: boolean;
};

/** A report with its place in the queue. */
export type QueuedReport = UnsentReport & { key: number };
