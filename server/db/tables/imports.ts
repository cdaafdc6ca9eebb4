import type { ImportChoices, ImportRun, Notice, RowError } from '../../../domain/booking/import.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export interface ImportTables {
  imports: Table<
    ImportRun & {
      company_id: number;
      service_area_id: number | null;
      errors: RowError[];
      notices: Notice[];
      updated_at: Instant;
    }
  >;
  /** `fingerprint` stands in for the external id of a row that had none. `import_print` is of the row as it was sent. */
  imported_orders: Table<{
    order_id: number;
    import_id: number;
    fingerprint: string | null;
    import_print: string | null;
    undone: boolean;
  }>;
  import_mappings: Table<{ company_id: number; mapping: NonNullable<ImportChoices['mapping']> }>;
}
