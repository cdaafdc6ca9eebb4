import { sql } from 'kysely';
import { type FleetDocument, fleetDocument } from '../../../../domain/entities/document.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { IS_REPLACED } from './lapses.ts';

export async function refuseNonDriver({ db }: Reading, id: number): Promise<void> {
  const driver = db
    .selectFrom('users')
    .select('id')
    .where((row) => row.and({ id, user_type: 'driver' }));
  if (!(await driver.executeTakeFirst())) throw invalid({ user_id: 'not_a_driver' });
}

/** Their pages show what their documents add up to. */
function announceHolder(work: Work, { vehicle_id }: FleetDocument): void {
  if (vehicle_id) work.announce('vehicles', vehicle_id);
}

/** The warnings of a document that has been renewed, or given a new date, need nobody any more. */
async function closeWarnings(work: Work, { vehicle_id, user_id }: FleetDocument): Promise<void> {
  const { rows } = await sql<{ id: number }>`
    update notifications set read = true, version = version + 1, updated_at = ${work.now}
    where not read and document_id in (select id from documents
      where (vehicle_id = ${vehicle_id} or user_id = ${user_id}) and (warned_of is null or ${IS_REPLACED}))
    returning id`.execute(work.db);
  for (const { id } of rows) work.announce('notifications', id);
}

export const documents: RecordRules<FleetDocument> = {
  entity: fleetDocument,
  async derive(work, draft, before) {
    if (Boolean(draft.vehicle_id) === Boolean(draft.user_id)) throw invalid({ vehicle_id: 'one_holder' });
    if (draft.user_id && draft.user_id !== before?.user_id) await refuseNonDriver(work, draft.user_id);
    return draft.expires_on === before?.expires_on ? {} : { warned_of: null };
  },
  async afterSave(work, saved) {
    await closeWarnings(work, saved);
    announceHolder(work, saved);
  },
  beforeRemove: async (work, document) => announceHolder(work, document),
};
