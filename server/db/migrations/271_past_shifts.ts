import { type Kysely, sql } from 'kysely';

// Archiving a driver used to open all of their shifts. The audit log says whose they were, so those that had begun go back.
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`
    update shifts set user_id = users.id
    from audit_entries as entry join users on users.archived_at = entry.created_at
    where entry.resource = 'shifts' and entry.record_id = shifts.id
      and entry.changes->'user_id' = jsonb_build_object('before', users.id, 'after', null)
      and shifts.user_id is null and shifts.starts_at <= users.archived_at`.execute(db);
  // It also left them clocked in, and so earning.
  await sql`
    update clock_periods set ended_at = greatest(started_at, users.archived_at)
    from users where users.id = user_id and users.archived_at is not null and ended_at is null`.execute(db);
  await sql`update driver_states set clocked_in_at = null
    where user_id in (select id from users where archived_at is not null)`.execute(db);
}
