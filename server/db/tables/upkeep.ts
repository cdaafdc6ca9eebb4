import type { StoredBackup } from '../../../domain/health.ts';

export interface UpkeepTables {
  backups: StoredBackup;
}
