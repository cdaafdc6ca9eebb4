import { type FleetDocument, fleetDocument } from '../../../../domain/entities/document.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';

export async function refuseNonDriver({ db }: Reading, id: number): Promise<void> {
  const driver = db
    .selectFrom('users')
    .select('id')
    .where((row) => row.and({ id, user_type: 'driver' }));
  if (!(await driver.executeTakeFirst())) throw invalid({ user_id: 'not_a_driver' });
}

export const documents: RecordRules<FleetDocument> = {
  entity: fleetDocument,
  async derive(work, draft, before) {
    if (Boolean(draft.vehicle_id) === Boolean(draft.user_id)) throw invalid({ vehicle_id: 'one_holder' });
    if (draft.user_id && draft.user_id !== before?.user_id) await refuseNonDriver(work, draft.user_id);
    return draft.expires_on === before?.expires_on ? {} : { warned_of: null };
  },
};
