import type {
  ImportConflict,
  IntegrationState,
  StaffDetails,
} from '../../../domain/platform/integrations.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export interface IntegrationTables {
  /** `next_call_at` spaces out calls and syncs over all servers, and `busy_until` holds a sync for one. */
  integration_states: Table<
    Omit<IntegrationState, 'on'> & { next_call_at: Instant | null; busy_until: Instant | null }
  >;
  /** `seen` is what BambooHR last said. It outlives a deleted driver, who is then not imported again. */
  bamboo_employees: Table<{ employee_id: string; user_id: number | null; seen: StaffDetails }>;
  bamboo_conflicts: Table<ImportConflict & { fingerprint: string }>;
  deputy_rosters: Table<{ roster_id: number; shift_id: number }>;
  /** Clocked periods that Deputy has. */
  deputy_timesheets: Table<{ clock_period_id: number }>;
}
