import { isDeepStrictEqual } from 'node:util';
import type { Changes, HistoryEntry } from '../../../../domain/platform/history.ts';
import type { Row } from '../../../db/expressions.ts';
import { userIdOf } from '../work/viewer.ts';
import type { Work } from '../work/work.ts';

/** The fields among `names` that differ. */
export function changesBetween(before: Row | null, after: Row | null, names: readonly string[]): Changes {
  const pairs = names.map(
    (name) => [name, { before: before?.[name] ?? null, after: after?.[name] ?? null }] as const,
  );
  return Object.fromEntries(pairs.filter(([, change]) => !isDeepStrictEqual(change.before, change.after)));
}

interface AuditEntry {
  resource: string;
  record_id: number;
  action: HistoryEntry['action'];
  changes: Changes;
}

export async function audit(work: Work, entry: AuditEntry): Promise<void> {
  await work.db
    .insertInto('audit_entries')
    .values({ ...entry, actor_id: userIdOf(work.actor), actor_name: work.actor?.name, created_at: work.now })
    .execute();
}
