import type { StoredBackup } from '../../../domain/platform/health.ts';

export interface UpkeepTables {
  backups: StoredBackup;
}
