import { type Kysely, sql } from 'kysely';

// A schema of its own keeps it out of backups, which would otherwise hold their own turn, half done.
const TABLE = `
create schema scheduler;
create table scheduler.duties (
  name text primary key,
  id uuid not null default gen_random_uuid(),
  due_at timestamptz not null,
  next_turn text not null default 'scheduled',
  held_turn text,
  held_until timestamptz,
  failed_at timestamptz,
  cause text
);
`;

/** pg-boss kept a row for each turn. One that it had not finished is due again. */
const FROM_PG_BOSS = `
with turns as (select data ->> 'name' as duty, * from pgboss.job where name = 'duties'),
periods (duty, seconds) as (values
  ('book standing orders', 60), ('sync integrations', 60), ('vacuum', 300),
  ('send daily summaries', 600), ('expire old rows', 3600), ('back up', 3600)),
next as (
  select duty,
    coalesce(
      min(start_after) filter (where state < 'completed'),
      max(singleton_on at time zone 'UTC' + seconds * interval '1 second'),
      now()) as due_at,
    case when bool_or(state < 'completed' and data ->> 'isAsked' = 'true') then 'asked'
      when bool_or(state = 'retry') then 'retry' else 'scheduled' end as turn
  from turns join periods using (duty) group by duty),
last as (
  select distinct on (duty) * from turns where state in ('completed', 'failed') order by duty, completed_on desc)
insert into scheduler.duties (name, id, due_at, next_turn, failed_at, cause)
select next.duty, coalesce(last.id, gen_random_uuid()), due_at, turn, completed_on,
  coalesce(output ->> 'message', output #>> '{value,message}')
from next left join last on last.duty = next.duty and last.state = 'failed';
drop schema pgboss cascade;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(TABLE).execute(db);
  const { rows } = await sql`select where to_regclass('pgboss.job') is not null`.execute(db);
  if (rows.length > 0) await sql.raw(FROM_PG_BOSS).execute(db);
}
