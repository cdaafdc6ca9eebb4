import { type User, user } from '../../../../../domain/entities/user.ts';
import { type ImportConflict, isAcceptable } from '../../../../../domain/platform/integrations.ts';
import { users } from '../../../firm/users/rules.ts';
import { lockRecord } from '../../../platform/records/readRecords.ts';
import { updateRecord } from '../../../platform/records/saveRecord.ts';
import { inScope } from '../../../platform/records/scope.ts';
import { conflict, notFound } from '../../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../../platform/work/work.ts';
import { differences, link, valuesOf } from './drivers.ts';

/** Someone who sees only some areas sees the conflicts of their own people. */
function conflictsInScope({ db, actor }: Reading, id?: number): Promise<ImportConflict[]> {
  return db
    .selectFrom('bamboo_conflicts')
    .select(['id', 'employee_id', 'user_id', 'kind', 'theirs', 'ours', 'state'])
    .where((row) => row.and(id ? { id } : { state: 'open' }))
    .$if(Boolean(actor?.areaIds), (query) =>
      query.where('user_id', 'in', db.selectFrom('users').select('id').where(inScope(actor, 'users'))),
    )
    .orderBy('id')
    .execute();
}

export const openConflicts = (reading: Reading): Promise<ImportConflict[]> => conflictsInScope(reading);

async function takeTheirs(work: Work, found: ImportConflict): Promise<void> {
  const { user_id, theirs, employee_id } = found;
  if (!user_id || !isAcceptable(found)) throw conflict('conflict_needs_mending');
  const ours = await lockRecord<User>(work, user, user_id);
  if (ours.user_type !== 'driver') throw conflict('conflict_needs_mending');
  await updateRecord(
    work,
    users,
    user_id,
    theirs ? valuesOf(theirs, differences(theirs, ours)) : { status: 'disabled' },
  );
  if (theirs) await link(work, employee_id, user_id, theirs);
}

/** Accepting takes BambooHR's side. Rejecting keeps ours. */
export async function decideConflict(
  work: Work,
  id: number,
  state: 'accepted' | 'rejected',
): Promise<ImportConflict> {
  const [found] = await conflictsInScope(work, id);
  if (!found) throw notFound();
  const decide = work.db
    .updateTable('bamboo_conflicts')
    .set({ state })
    .where((row) => row.and({ id, state: 'open' }));
  if (!(await decide.returning('id').executeTakeFirst())) throw conflict('conflict_decided');
  if (state === 'accepted') await takeTheirs(work, found);
  return { ...found, state };
}
