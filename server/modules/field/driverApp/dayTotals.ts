import { sql } from 'kysely';
import type { DayTotals } from '../../../../domain/field/driverDay.ts';
import { hourlyPay, planOn } from '../../../../domain/money/payPlans.ts';
import { addLocalDays, dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { clockedSeconds, dropCount } from '../../firm/shifts/hours.ts';
import { payPlansOf } from '../../lifecycle/money/payPlans.ts';
import type { Reading } from '../../platform/work/work.ts';

type Counted = DayTotals & { clocked: number };

/** Today's figures, in the currency of the driver's city or else of their latest order. Earnings are the day's lines in their name, and its hours. */
export async function dayTotals(reading: Reading, driverId: number, zone: string): Promise<DayTotals> {
  const { db, now } = reading;
  const today = localDay(now, zone);
  const from = dayStart(today, zone);
  const span = { userId: driverId, from, to: addLocalDays(from, 1, zone) };
  const { rows } = await sql<Counted>`
    with own as (select coalesce(
      (select currency from cities where id = (select city_id from users where id = ${driverId})),
      (select currency from orders where user_id = ${driverId} order by id desc limit 1)) as currency)
    select own.currency, ${dropCount(span)} as drops, ${clockedSeconds(span, now)} as clocked,
      (select coalesce(sum(amount), 0) from money_lines
        where user_id = ${driverId} and day = ${today} and kind = 'pay' and currency = own.currency) as earnings,
      (select coalesce(sum(amount), 0) from money_lines where kind = 'cash' and user_id = ${driverId} and currency = own.currency)
        - (select coalesce(sum(amount), 0) from cash_handins where user_id = ${driverId} and currency = own.currency) as cash_in_hand
    from own`.execute(db);
  const { clocked, ...totals } = rows[0] as Counted;
  const plan = planOn((await payPlansOf(reading, [driverId]))(driverId), today);
  return { ...totals, earnings: totals.earnings + hourlyPay(plan, clocked) };
}
