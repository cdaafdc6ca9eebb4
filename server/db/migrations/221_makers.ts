import { type Kysely, sql } from 'kysely';

// A company's history names who made each key. One whose maker has already left has none, and goes on working.
// Admins are told of each that is now kept to its maker's areas.
const CHANGES = `
alter table one_time_tokens add column maker_id integer references users on delete cascade;
alter table api_keys add column maker_id integer references users on delete set null;

update api_keys set maker_id = users.id
from audit_entries join users on users.id = actor_id
where resource = 'companies' and record_id = api_keys.company_id
  and changes -> 'api_key' ->> 'after' = api_keys.name || ' (' || prefix || '…)'
  and users.status = 'active' and users.archived_at is null and user_type in ('admin', 'manager');

insert into notifications (user_id, kind, message, search_text, created_at, updated_at)
select admin.id, 'key_narrowed', label, lower(label), now(), now()
from users as admin, api_keys join users as maker on maker.id = maker_id join companies on companies.id = api_keys.company_id,
  concat(companies.name, ': ', api_keys.name, ' (', prefix, '…)') as label
where admin.user_type = 'admin' and admin.archived_at is null
  and revoked_at is null and maker.user_type = 'manager' and maker.service_area_ids <> '{}';
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
