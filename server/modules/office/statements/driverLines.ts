import { sql } from 'kysely';
import type { DraftLine } from '../../../../domain/billing/statements.ts';
import { hourlyPay, planOn } from '../../../../domain/money/payPlans.ts';
import { clockedSecondsOnDay } from '../../firm/shifts/hours.ts';
import { payPlansOf } from '../../lifecycle/money/payPlans.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { Terms } from './terms.ts';
import { coveredPeriods, earlierStatements } from './terms.ts';

/** For each day, the clocked time and its pay, less what earlier statements hold. */
export async function hourLines(reading: Reading, terms: Terms): Promise<DraftLine[]> {
  const { party_id, from, to, zone } = terms;
  const { rows } = await sql<{ day: string; clocked: number; stated: number | null; paid: number | null }>`
    with earlier as ${earlierStatements(terms)},
      periods as (select * from ${coveredPeriods(terms)} as covered union select ${from}::date, ${to}::date),
      days as (select distinct first_day + generate_series(0, last_day - first_day) as day from periods),
      stated as (select day, sum(seconds) as stated, sum(amount) as paid from statement_lines
        where order_id is null and statement_id in (select id from earlier) group by day)
    select day, stated, paid, ${clockedSecondsOnDay(party_id, zone, reading.now)} as clocked
    from days left join stated using (day) order by day`.execute(reading.db);
  const plans = (await payPlansOf(reading, [party_id]))(party_id);
  return rows
    .map(({ day, clocked, stated, paid }) => {
      const [plan, seconds] = [planOn(plans, day), clocked - (stated ?? 0)];
      // Only a plan with a start date can have changed the rate of a day that was stated.
      const amount = plan.starts_on ? hourlyPay(plan, clocked) - (paid ?? 0) : hourlyPay(plan, seconds);
      const how = { ...terms.rate, is_correction: stated !== null, corrects: null };
      return { order_id: null, day, reason: 'hours', seconds, amount, ...how };
    })
    .filter(({ seconds, amount }) => seconds !== 0 || amount !== 0);
}

/** Those that no statement shows yet, of this period or of one that was stated before they came. */
export async function handInsFor({ db }: Reading, terms: Terms): Promise<{ id: number; amount: number }[]> {
  const { party_id, from, to } = terms;
  const wasStated = sql`exists (select from ${coveredPeriods(terms)} as covered where day between first_day and last_day)`;
  return db
    .selectFrom('cash_handins')
    .select(['id', 'amount'])
    .where((row) => row.and({ user_id: party_id, currency: terms.currency }))
    .where('statement_id', 'is', null)
    .where(sql<boolean>`(day between ${from} and ${to} or ${wasStated})`)
    .execute();
}
