import type { Generated } from 'kysely';
import type { Notification } from '../../../domain/entities/notification.ts';
import type { Warning } from '../../../domain/entities/warning.ts';
import type { AccessEntry } from '../../../domain/firm/people.ts';
import type { RecordTable, Table } from './table.ts';

export interface PeopleTables {
  access_log: Table<AccessEntry & { user_id: number; origin: string | null }>;
  warnings: RecordTable<Warning>;
  notifications: RecordTable<Notification> & { pushed: Generated<boolean> };
}
