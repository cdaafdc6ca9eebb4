import { type Kysely, sql } from 'kysely';

/** Every run so far has been released, so each stays on its driver's phone. */
const DAYS = `
alter table runs
  add day date,
  add released_at timestamptz,
  add release_due_at timestamptz,
  add for_shift boolean not null default false,
  add is_pattern boolean not null default false;
update runs set released_at = created_at,
  day = (coalesce(starts_at, created_at) at time zone (select time_zone from cities where id = city_id))::date;
alter table runs alter day set not null;
create index on runs (release_due_at) where released_at is null and ended_at is null;
create index on runs (city_id, day) where kind = 'planned';
create index on runs (city_id) where is_pattern;

alter table stops
  add ready_at timestamptz,
  add scheduled_at timestamptz,
  add scheduled_metres integer,
  add break_seconds integer not null default 0;

alter table orders add awaits_release boolean not null default false;
drop index orders_in_hand;
create index orders_in_hand on orders (user_id)
  where (case when live and not awaits_release and (status not in ('open', 'queued') or risks <> '{}') then 1 end) = 1;
create index orders_by_day on orders (city_id, day) where ended_at is null;
analyze orders;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(DAYS).execute(db);
}
