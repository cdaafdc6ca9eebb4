import { sql } from 'kysely';
import * as z from 'zod';
import { currency, day, integer, note, optional } from '../../../../domain/entities/fields.ts';
import type { User } from '../../../../domain/entities/user.ts';
import { user } from '../../../../domain/entities/user.ts';
import type { CashHandIn } from '../../../../domain/money/cashUp.ts';
import { addDays } from '../../../../domain/time/localTime.ts';
import { hasDriven } from '../../firm/users/hasDriven.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { todayIn } from '../../platform/records/region.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
/** A hand-in is never edited. A mistake is put right by another, below 0 if need be. */
export const handInInput = z.object({
  amount: integer(-1_000_000_000, 1_000_000_000),
  currency: currency(),
  note: optional(note()),
  /** The day being cashed up. Without one, it is worked out. */
  day: optional(day()),
});

/** The last day that is short by just this amount, or else the last on which the driver took cash. */
async function dayCashedUp(
  { db }: Work,
  driverId: number,
  given: z.output<typeof handInInput>,
): Promise<string | undefined> {
  const theirs = sql`user_id = ${driverId} and currency = ${given.currency}`;
  const { rows } = await sql<{ day: string }>`
    select day from money_lines where ${theirs} and kind = 'cash' group by day having sum(amount) <> 0
    order by sum(amount) - (select coalesce(sum(amount), 0) from cash_handins where ${theirs} and day = money_lines.day) = ${given.amount} desc,
      day desc limit 1`.execute(db);
  return rows[0]?.day;
}

export async function handIn(
  work: Work,
  driverId: number,
  given: z.output<typeof handInInput>,
): Promise<CashHandIn> {
  const driver = await readRecord<User>(work, tableSource(user), driverId);
  if (!(await hasDriven(work, driverId))) throw invalid({ id: 'not_a_driver' });
  const today = await todayIn(work, driver.city_id);
  if (given.day && given.day > addDays(today, driver.city_id ? 0 : 1)) throw invalid({ day: 'not_yet' });
  const day = given.day ?? (await dayCashedUp(work, driverId, given)) ?? today;
  const row = { ...given, day, user_id: driverId, receiver_name: work.actor?.name, created_at: work.now };
  const { statement_id: _, ...stored } = await work.db
    .insertInto('cash_handins')
    .values(row)
    .returningAll()
    .executeTakeFirstOrThrow();
  return stored;
}
