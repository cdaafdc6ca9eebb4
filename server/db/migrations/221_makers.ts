import { type Kysely, sql } from 'kysely';

// A company's history names who made each key. One whose maker has already left has none, and goes on working.
const CHANGES = `
alter table one_time_tokens add column maker_id integer references users on delete cascade;
alter table api_keys add column maker_id integer references users on delete set null;

update api_keys set maker_id = users.id
from audit_entries join users on users.id = actor_id
where resource = 'companies' and record_id = api_keys.company_id
  and changes -> 'api_key' ->> 'after' = api_keys.name || ' (' || prefix || '…)'
  and users.status = 'active' and users.archived_at is null and user_type in ('admin', 'manager');
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
