import { type Kysely, sql } from 'kysely';

const CHANGES = `
alter table orders add past_times jsonb not null default '[]';
alter table order_facts drop constraint order_facts_pkey, add primary key (order_id, day);
insert into report_queue (order_id)
  select order_id from order_facts where cancelled > 0 or failures > 0 or delivered = 0
  union select order_id from jobs where not main order by order_id desc;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(CHANGES).execute(db);
}
