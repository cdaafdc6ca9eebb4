import { type Kysely, sql } from 'kysely';

// The conditions of the first two are so written that only the queries meant for them can use them.
const TODAYS_WORK = `
create index orders_by_beginning on orders (least(job_at, ready_at, deadline_at))
  where ended_at is null and least(job_at, ready_at, deadline_at) is not null;
create index orders_in_hand on orders (user_id)
  where (case when live and (status not in ('open', 'queued') or risks <> '{}') then 1 end) = 1;
create index orders_on_marketplace on orders (id) where live and marketplace;
create index on orders (ended_at desc nulls last, id desc) where ended_at is not null;
create index on shifts (user_id, ends_at);
create index on shifts (ends_at);
create index on clock_periods (user_id, ended_at);
drop index money_lines_cash_by_driver;
create index money_lines_cash_by_driver on money_lines (user_id, currency) include (amount) where kind = 'cash';
`;

const EXPIRY = `
create index on sessions (refresh_expires_at);
create index on rate_limits (resets_at);
create index on idempotency_keys (created_at);
create index on notifications (created_at);
create index on webhook_deliveries (created_at);
create index on geocoder_answers (created_at);
create index on access_log (created_at);
`;

/** Each live order with no pin has a row, and no other has, so that finding those to look for reads no others. */
const PIN_QUEUE = `
alter table pin_searches alter geocoder drop not null;
create index on pin_searches (geocoder);
delete from pin_searches where order_id not in (select id from orders where live and not located);
insert into pin_searches (order_id) select id from orders where live and not located on conflict do nothing;

create function queue_pin_search() returns trigger language plpgsql as $$
begin
  if new.live and not new.located then insert into pin_searches (order_id) values (new.id) on conflict do nothing;
  else delete from pin_searches where order_id = new.id;
  end if;
  return null;
end $$;
create trigger queue_pin_search after insert on orders
  for each row when (new.live and not new.located) execute function queue_pin_search();
create trigger requeue_pin_search after update of live, located on orders
  for each row when ((old.live and not old.located) <> (new.live and not new.located)) execute function queue_pin_search();
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(`${TODAYS_WORK}${EXPIRY}${PIN_QUEUE}analyze orders`).execute(db);
}
