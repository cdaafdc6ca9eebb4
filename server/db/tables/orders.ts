import type { Stamps } from '../../../domain/entities/entity.ts';
import type { Order, orderColumns } from '../../../domain/entities/order.ts';
import type { LaterRates } from '../../../domain/money/pricing.ts';
import type { OrderEvent } from '../../../domain/orders/events.ts';
import type { MoneyLine } from '../../../domain/orders/moneyLines.ts';
import type { Job, Parcel } from '../../../domain/orders/parts.ts';
import type { RecordTable, Table } from './table.ts';

/** The order's own row, without its jobs. */
export type OrderRow = Pick<Order, keyof Stamps | keyof typeof orderColumns> & {
  tracking_key: string;
  later_rates: LaterRates | null;
};

export interface OrderTables {
  bookings: Table<{
    id: number;
    in_sequence: boolean;
    return_order_id: number | null;
    /** What the delivery fee is above an extra drop's, and the order whose price holds it. */
    fee: number;
    fee_order_id: number | null;
  }>;
  orders: RecordTable<OrderRow>;
  jobs: Table<Job>;
  parcels: Table<Parcel>;
  money_lines: Table<MoneyLine>;
  order_events: Table<OrderEvent & { client_id: string | null }>;
}
