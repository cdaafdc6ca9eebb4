import { sql } from 'kysely';
import type { CashRow, CashUp } from '../../../../domain/money/cashUp.ts';
import { CASH_FIGURES } from '../../../../domain/money/cashUp.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { addLocalDays, dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { fullName } from '../../../db/expressions.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { HAS_DRIVEN } from '../../firm/users/hasDriven.ts';
import { inScope } from '../../platform/records/scope.ts';
import { type Sheet, withUnit } from '../../platform/sheets/sheet.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The cash that was first booked at an order's pickup. */
const FARE_TAKEN = sql`jsonb_path_query_first(money_facts, '$.cash[*] ? (@.visit == "pickup" && @.amount > 0 && @.day != null)')`;

/** The city's drivers who had cash that day or still hold some. Cash counts on the day of its visit, however late the phone sent it. */
export async function cashUp(reading: Reading, cityId: number, wanted: string | undefined): Promise<CashUp> {
  const { time_zone: zone, currency: money } = await readCity(reading, cityId);
  const today = wanted ?? localDay(reading.now, zone);
  const from = dayStart(today, zone);
  const to = addLocalDays(from, 1, zone);
  const cash = sql`from money_lines where kind = 'cash' and user_id = users.id and currency = ${money}`;
  const handIns = sql`from cash_handins where user_id = users.id and currency = ${money}`;
  // An order that goes out again for the rest no longer has as due what was paid with the first part.
  const paidForParts = sql`(select coalesce(sum(amount), 0)
    from orders, jsonb_to_recordset(money_facts->'cash') as paid (driver_id int, day date, amount int, is_for_part boolean)
    where orders.id in (select order_id ${cash} and day = ${today}) and is_for_part and driver_id = users.id and paid.day = ${today})`;
  // Goods that went back may be collected again by another driver, of whom nothing is due.
  const faresTaken = sql`(select coalesce(sum(pickup_cash_due), 0) from orders
    where orders.id in (select order_id ${cash} and day = ${today}) and pickup_cash_due > 0
      and ${FARE_TAKEN} @> jsonb_build_object('driver_id', users.id, 'day', ${today}::text))`;
  const { rows } = await sql<CashRow>`
    select *, handed_in - due as difference from (
      select id as user_id, ${fullName('users')} as name,
        (select coalesce(sum(case when kind = 'delivery' then cash_due when ${FARE_TAKEN} is null then pickup_cash_due end), 0)
          from jobs join orders on orders.id = order_id
          where jobs.user_id = users.id and main and done_at >= ${from} and done_at < ${to} and currency = ${money})
          + ${paidForParts} + ${faresTaken} as due,
        (select coalesce(sum(amount), 0) ${cash} and day = ${today}) as collected,
        (select coalesce(sum(amount), 0) ${handIns} and day = ${today}) as handed_in,
        (select coalesce(sum(amount), 0) ${cash}) - (select coalesce(sum(amount), 0) ${handIns}) as in_hand,
        (select max(day) ${cash} and day <= ${today}) as last_day
      from users where ${HAS_DRIVEN} and (city_id = ${cityId} or city_id is null) and ${inScope(reading.actor, 'users')}
    ) as cash where (due, collected, handed_in, in_hand) <> (0, 0, 0, 0) order by name`.execute(reading.db);
  return { day: today, currency: money, drivers: rows };
}

export function cashSheet({ day, currency, drivers }: CashUp, language: Language): Sheet {
  const text = (key: string): string => translate(language, key);
  const figures = CASH_FIGURES.map((name) => withUnit(text(`cash.${name}`), currency));
  const amountsOf = (row: CashRow): number[] =>
    CASH_FIGURES.map((name) => row[name] / minorUnitsPerMajor(currency));
  return {
    headings: [text('people.day'), text('fields.user_id'), ...figures, text('fields.currency')],
    batches: [drivers.map((row) => [day, row.name, ...amountsOf(row), currency])],
  };
}
