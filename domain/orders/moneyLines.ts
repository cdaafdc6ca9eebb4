import type { Instant } from '../time/instants.ts';

/** A charge to the company, pay for a driver, or cash from the customer. A correction is a further line. */
export interface MoneyLine {
  id: number;
  order_id: number;
  job_id: number | null;
  kind: 'charge' | 'pay' | 'cash';
  party: 'company' | 'driver' | 'customer';
  /** The driver concerned. Where it is empty, that is whoever did the job. */
  user_id: number | null;
  reason: string;
  /** A zone's name, a surcharge's hours, or what an extra was for. */
  note: string | null;
  amount: number;
  currency: string;
  created_at: Instant;
}
