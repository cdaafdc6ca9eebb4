import type { Dimension } from '../../../domain/reports/dashboard.ts';
import type { Measure } from '../../../domain/reports/metrics.ts';
import type { OrderFacts } from '../../../domain/reports/orderFacts.ts';
import type { RouteFacts } from '../../../domain/reports/routeFacts.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

/** An order with no area has 0 here, so that it can be part of a key. */
interface Slice {
  city_id: number;
  day: string;
  company_id: number;
  service_area_id: number;
}

export type FactRow = Slice &
  Record<Measure, number> &
  Omit<OrderFacts, 'sums' | 'job_at'> & {
    order_id: number;
    place_id: number;
    hour: number;
    counted_at: Instant;
  };

export type RollupRow = Slice & Record<Measure, number> & { dimension: Dimension; key: string };

export interface ReportTables {
  /** Triggers add an order here when its story changes. */
  report_queue: Table<{ id: number; order_id: number }>;
  order_facts: Table<FactRow>;
  rollups: Table<RollupRow>;
  route_facts: Table<
    RouteFacts & {
      run_id: number;
      city_id: number;
      day: string;
      service_area_id: number | null;
      company_ids: number[];
    }
  >;
  summary_readers: Table<{ user_id: number }>;
  summaries_sent: Table<{ user_id: number; city_id: number; day: string }>;
}
