import type { Stamps } from '../../../domain/entities/entity.ts';
import type { Order, orderColumns } from '../../../domain/entities/order.ts';
import type { MoneyFacts } from '../../../domain/money/ledger/facts.ts';
import type { PayPlan } from '../../../domain/money/payPlans.ts';
import type { Tariff } from '../../../domain/money/pricing.ts';
import type { OrderEvent } from '../../../domain/orders/events.ts';
import type { MoneyLine } from '../../../domain/orders/moneyLines.ts';
import type { Job, Parcel } from '../../../domain/orders/parts.ts';
import type { PastTimes } from '../../../domain/reports/pastTimes.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { RecordTable, Table } from './table.ts';

/** The order's own row, without its jobs. */
export type OrderRow = Pick<Order, keyof Stamps | keyof typeof orderColumns> & {
  tracking_key: string;
  /** Whether a person set the deadline. Null if that was not recorded. */
  deadline_typed: boolean | null;
  /** The job time that was booked, while a time that its recipient chose stands in its place. */
  booked_job_at: Instant | null;
  /** Its sender's card payment has gone back, so it is not reopened. */
  refunded_at: Instant | null;
  past_times: PastTimes[];
  money_facts: MoneyFacts;
  /** Null for an order that was booked before tariffs were kept. */
  tariff: string | null;
};

export interface OrderTables {
  bookings: Table<{
    id: number;
    in_sequence: boolean;
    return_order_id: number | null;
  }>;
  orders: RecordTable<OrderRow>;
  jobs: Table<Job>;
  parcels: Table<Parcel>;
  money_lines: Table<MoneyLine>;
  /** Each is stored once, by its digest, however many orders are booked under it. */
  tariffs: Table<{ digest: string; rates: Tariff }>;
  handovers: Table<{ id: number; user_id: number; day: string; order_ids: number[] }>;
  pay_plans: Table<PayPlan & { user_id: number }>;
  order_events: Table<OrderEvent & { client_id: string | null }>;
}
