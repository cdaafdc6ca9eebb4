import { type Kysely, sql } from 'kysely';

// Gives each order the facts from which the ledger comes to the lines that it has, so that nothing moves until
// something happens to it. It reads `old_lines`, which the migration before left for it.

const isDropPrice = `kind = 'charge' and reason not in ('waiting', 'late_cancel', 'second_attempt', 'extra')`;
const isDropPay = `kind = 'pay' and reason not in ('handover', 'extra')`;

/** A booking's fee can move to another drop only from the first that stands. A minimum is known only where it was charged. */
const BOOKINGS = `
create table old_bookings as
select bookings.id, fee_order_id as payer_id, fee, case when is_whole and topped_up > 0 then total else 0 end as minimum
from bookings, lateral (
  select min(orders.id) filter (where stands) as first_id, bool_and(stands) as is_whole from orders,
    lateral (select ended_at is null or done_at is not null as stands from jobs
      where order_id = orders.id and main and kind = 'delivery') as delivery
  where booking_id = bookings.id) as drops, lateral (
  select sum(amount) as total, sum(amount) filter (where reason = 'minimum' and order_id = fee_order_id) as topped_up
  from orders join old_lines on order_id = orders.id
  where booking_id = bookings.id and ${isDropPrice} and reason <> 'adjustment') as lines
where first_id = fee_order_id;
create index on old_bookings (id);
`;

const OWN_LINES = `(
  select coalesce(jsonb_agg(jsonb_build_object('reason', reason, 'note', note, 'amount', amount) order by first_id), '[]') from (
    select reason, note, sum(amount) as amount, min(id) as first_id from (
      select id, reason, note, amount from old_lines where order_id = orders.id and ${isDropPrice} and reason <> 'adjustment'
        and not (reason = 'minimum' and orders.id = payer_id and minimum > 0) is true
      union all select null, 'delivery', null, -fee where orders.id = payer_id) as lines
    group by reason, note having sum(amount) <> 0) as sums)`;

/** The late fee of a cancelled order is the one that it was charged. */
const TERMS = `jsonb_build_object(
  'own', ${OWN_LINES}, 'delivery_fee', coalesce(fee, 0), 'extra_drop_fee', 0, 'minimum_price', coalesce(minimum, 0), 'surcharges', '[]'::jsonb,
  'later', later_rates || '{"failed_attempt_percent": 100}' || case when late_fee > 0 then jsonb_build_object('late_cancel_fee', late_fee) else '{}' end)`;

/** Attempts that failed on an order that has ended were neither billed nor paid, and that stays so. */
const ATTEMPTS = `case
  when is_delivered and delivery.user_id is not null then jsonb_build_array(jsonb_build_object(
    'driver_id', delivery.user_id, 'day', (delivery.done_at at time zone time_zone)::date, 'outcome', 'delivered', 'has_arrived', false,
    'plan_pay', case when plan_change <> 0 then drop_pay + plan_change end, 'failed_attempt_percent', 100)
    || case when pay_change is null then '{}' else jsonb_build_object('agreed_pay', drop_pay + plan_change + pay_change) end)
  when ended_at is not null then '[]'
  else (select coalesce(jsonb_agg(jsonb_build_object(
      'driver_id', driver_id, 'day', (occurred_at at time zone time_zone)::date, 'outcome', 'failed', 'has_arrived', true,
      'plan_pay', (select case pay_basis when 'drop' then pay_rate when 'hour' then 0 end from users where id = driver_id),
      'failed_attempt_percent', 100)
      || case when is_retried then jsonb_build_object('next_driver_id', driver_id) else '{}' end order by id), '[]')
    from (select failure.id, occurred_at,
        (select (details ->> 'driver_id')::int from order_events where order_id = orders.id and id < failure.id
          and details ->> 'driver_id' is not null order by id desc limit 1) as driver_id,
        exists (select from order_events where order_id = orders.id and id > failure.id and order_status = 'delivery_started') as is_retried
      from order_events as failure where order_id = orders.id and event_type = 'attempt_failed') as failures
    where driver_id is not null) end`;

/** What stands however the order ends. A live order's second attempts follow from its attempts. */
const EXTRAS = `(
  select coalesce(jsonb_agg(jsonb_build_object('reason', reason, 'note', note,
    'charge', case kind when 'charge' then amount else 0 end, 'pay', case kind when 'pay' then amount else 0 end,
    'driver_id', payee, 'day', case when payee is not null then work_day end) order by id), '[]')
  from old_lines, lateral (select case when kind <> 'pay' then null when has_ended then driver_id else old_lines.user_id end as payee) as paid
  where order_id = orders.id and (is_owed or not has_ended)
    and (reason in ('waiting', 'extra', 'handover') or (reason = 'second_attempt' and has_ended)
      or (reason = 'late_cancel' and is_delivered)))`;

const CASH = `(
  select coalesce(jsonb_agg(cash), '[]') from (
    select job_id, (select kind from jobs where id = job_id) as visit, user_id as driver_id, work_day as day, sum(amount) as amount
    from old_lines where order_id = orders.id and kind = 'cash' group by job_id, user_id, work_day) as cash)`;

const OPTIONAL_FACTS = `jsonb_strip_nulls(jsonb_build_object(
  'terms', ${TERMS},
  'agreed_price', case when ended_at is null or is_delivered then drop_price + price_change
    when price_change is not null then greatest(0, drop_price + price_change) end,
  'agreed_fee', case when orders.id = payer_id and price_change < 0 then greatest(0, fee + price_change) end,
  'agreed_pay', drop_pay + pay_change,
  'is_stalled', case when orders.status = 'on_hold' and delivery.attempts > 0 then true end,
  'ending', case when is_delivered then '{"kind": "delivered"}'
    when ended_at is not null then jsonb_build_object('kind', 'cancelled', 'is_late', late_fee > 0) end))`;

const FACTS = `
update orders as upgraded set money_facts = (
  select ${OPTIONAL_FACTS} || jsonb_build_object('drop_pay', drop_pay, 'waits', '[]'::jsonb, 'handovers', '[]'::jsonb,
    'attempts', ${ATTEMPTS}, 'extras', ${EXTRAS}, 'cash', ${CASH})
  from orders
  join cities on cities.id = orders.city_id
  join jobs as delivery on delivery.order_id = orders.id and main and delivery.kind = 'delivery'
  left join old_bookings on old_bookings.id = booking_id
  cross join lateral (select ended_at is not null and delivery.done_at is not null as is_delivered,
      coalesce(sum(amount) filter (where ${isDropPrice} and reason <> 'adjustment'), 0) as drop_price,
      sum(amount) filter (where kind = 'charge' and reason = 'adjustment') as price_change,
      coalesce(sum(amount) filter (where reason = 'late_cancel'), 0) as late_fee,
      coalesce(sum(amount) filter (where ${isDropPay} and reason not in ('pay_plan', 'adjustment')), 0) as drop_pay,
      coalesce(sum(amount) filter (where reason = 'pay_plan'), 0) as plan_change,
      sum(amount) filter (where kind = 'pay' and reason = 'adjustment') as pay_change
    from old_lines where order_id = orders.id) as sums
  where orders.id = upgraded.id);

alter table orders alter money_facts set not null, drop later_rates;
alter table bookings drop fee, drop fee_order_id;
drop table old_lines, old_bookings;
`;

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(`${BOOKINGS}analyze old_lines;${FACTS}`).execute(db);
}
