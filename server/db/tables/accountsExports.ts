import type { AccountsExport, ExportFile, RateCodes } from '../../../domain/billing/accountsExports.ts';
import type { Settings } from '../../../domain/settings/index.ts';
import type { Language } from '../../../domain/text/languages.ts';
import type { Table } from './table.ts';

/** The settings as they were at the export, so that its files are the same each time. */
export interface Coding {
  dateOrder: Exclude<Settings['accounts_date_order'], 'by_country'>;
  language: Language;
  codes: RateCodes[];
}

export type StoredFile = Omit<ExportFile, 'name' | 'count'> & { statement_ids: number[] };

export type StoredExport = Omit<AccountsExport, 'files'> & { coding: Coding; files: StoredFile[] };

export interface AccountsExportTables {
  accounts_exports: Table<StoredExport>;
  exported_statements: Table<{ statement_id: number; export_id: number }>;
}
