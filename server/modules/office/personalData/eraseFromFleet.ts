import { sql } from 'kysely';
import { nextVersion } from '../../../db/expressions.ts';
import type { Work } from '../../platform/work/work.ts';

/** Their documents go, and their checks' notes and pictures. What a check found is the vehicle's record, and stays. */
export async function eraseFromFleet(work: Work, id: number): Promise<void> {
  const { db } = work;
  await sql`delete from audit_entries where resource = 'documents' and record_id in (
    select record_id from audit_entries where resource = 'documents' and changes->'user_id'->>'after' = ${String(id)})`.execute(
    db,
  );
  await db.deleteFrom('documents').where('user_id', '=', id).execute();
  // A stored reply may hold their home, or a document of theirs.
  await sql`update idempotency_keys set reply = jsonb_build_object('id', reply->'id')
    where (reply->'home_location' is not null and reply->>'id' = ${String(id)})
      or (reply->'expires_on' is not null and reply->>'user_id' = ${String(id)})`.execute(db);

  const checks = db.selectFrom('vehicle_checks').select('id').where('user_id', '=', id);
  await db.deleteFrom('check_pictures').where('check_id', 'in', checks).execute();
  await db
    .updateTable('vehicle_checks')
    .set({ note: null, search_text: '' })
    .where('user_id', '=', id)
    .execute();
  const usual = await db
    .updateTable('vehicles')
    .set({ user_id: null, version: nextVersion })
    .where('user_id', '=', id)
    .returning('id')
    .execute();
  for (const vehicle of usual) work.announce('vehicles', vehicle.id);
}
