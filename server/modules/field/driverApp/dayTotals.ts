import { sql } from 'kysely';
import type { DayTotals } from '../../../../domain/field/driverDay.ts';
import { hourlyPay, type PayPlan } from '../../../../domain/money/payPlans.ts';
import { addLocalDays, dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { clockedSeconds, dropCount } from '../../firm/shifts/hours.ts';
import type { Reading } from '../../platform/work/work.ts';

type Counted = DayTotals & PayPlan & { clocked: number };

/** Today's figures, in the currency of the driver's city or else of their latest order. Pay is earned when its job is done, or by the hour. */
export async function dayTotals({ db, now }: Reading, driverId: number, zone: string): Promise<DayTotals> {
  const from = dayStart(localDay(now, zone), zone);
  const span = { userId: driverId, from, to: addLocalDays(from, 1, zone) };
  const { rows } = await sql<Counted>`
    with own as (select coalesce(
      (select currency from cities where id = (select city_id from users where id = ${driverId})),
      (select currency from orders where user_id = ${driverId} order by id desc limit 1)) as currency)
    select own.currency, ${dropCount(span)} as drops, pay_basis, pay_rate, ${clockedSeconds(span, now)} as clocked,
      (select coalesce(sum(amount), 0) from jobs
        join money_lines on money_lines.order_id = jobs.order_id and money_lines.job_id = jobs.id
        where jobs.user_id = ${driverId} and done_at >= ${from} and done_at < ${span.to}
          and money_lines.kind = 'pay' and coalesce(money_lines.user_id, ${driverId}) = ${driverId} and currency = own.currency) as earnings,
      (select coalesce(sum(amount), 0) from money_lines where kind = 'cash' and user_id = ${driverId} and currency = own.currency)
        - (select coalesce(sum(amount), 0) from cash_handins where user_id = ${driverId} and currency = own.currency) as cash_in_hand
    from own, users where users.id = ${driverId}`.execute(db);
  const { pay_basis, pay_rate, clocked, ...totals } = rows[0] as Counted;
  return { ...totals, earnings: totals.earnings + hourlyPay({ pay_basis, pay_rate }, clocked) };
}
