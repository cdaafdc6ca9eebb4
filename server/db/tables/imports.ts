import type { ImportChoices, ImportRun, RowError } from '../../../domain/booking/import.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export interface ImportTables {
  imports: Table<
    ImportRun & {
      company_id: number;
      service_area_id: number | null;
      errors: RowError[];
      updated_at: Instant;
    }
  >;
  /** `fingerprint` stands in for the external id of a row that had none. */
  imported_orders: Table<{
    order_id: number;
    import_id: number;
    fingerprint: string | null;
    undone: boolean;
  }>;
  import_mappings: Table<{ company_id: number; mapping: NonNullable<ImportChoices['mapping']> }>;
}
