import { type Warning, warning } from '../../../../domain/entities/warning.ts';
import { searchText } from '../../../../domain/text/search.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

export const warnings: RecordRules<Warning> = {
  entity: warning,
  async derive({ actor }, draft, before) {
    const kind = draft.kind ?? 'note';
    if (kind === 'note' && !draft.message) throw invalid({ message: 'required' });
    return before ? {} : { author_name: actor?.name ?? null };
  },
};

/** What the server noticed of a driver. */
export async function warnDriver(
  work: Work,
  user_id: number,
  kind: Warning['kind'],
  message: string | null = null,
): Promise<void> {
  const row = {
    user_id,
    kind,
    message,
    search_text: searchText([message]),
    created_at: work.now,
    updated_at: work.now,
  };
  const { id } = await work.db.insertInto('warnings').values(row).returning('id').executeTakeFirstOrThrow();
  work.announce('warnings', id);
}
