import type { HistoryEntry } from '../../../../domain/platform/history.ts';
import type { Reading } from '../work/work.ts';
import { type ListQuery, pageOf } from './listQuery.ts';
import type { Page } from './listRecords.ts';

/** A record's audit log, newest first. The caller has made sure that the reader may see the record. */
export async function historyOf(
  { db }: Reading,
  resource: string,
  id: number,
  list: ListQuery,
): Promise<Page<HistoryEntry>> {
  const entries = db.selectFrom('audit_entries').where('resource', '=', resource).where('record_id', '=', id);
  const { offset, limit } = pageOf(list);
  const records = await entries
    .select(['id', 'action', 'actor_id', 'actor_name', 'changes', 'created_at'])
    .orderBy('id', 'desc')
    .offset(offset)
    .limit(limit)
    .execute();
  const { total } = await entries.select(db.fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  return { records, offset, total };
}
