import { sql } from 'kysely';
import * as z from 'zod';
import { currency, day, integer, note, optional } from '../../../../domain/entities/fields.ts';
import type { User } from '../../../../domain/entities/user.ts';
import { user } from '../../../../domain/entities/user.ts';
import type { CashHandIn } from '../../../../domain/money/cashUp.ts';
import { addDays, localDay } from '../../../../domain/time/localTime.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { regionOf } from '../../platform/records/region.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
/** A hand-in is never edited. A mistake is put right by another, below 0 if need be. */
export const handInInput = z.object({
  amount: integer(-1_000_000_000, 1_000_000_000),
  currency: currency(),
  note: optional(note()),
  /** The day being cashed up. Without one, the last on which the driver took cash. */
  day: optional(day()),
});

async function lastDayWithCash({ db }: Work, driverId: number, money: string): Promise<string | null> {
  const { rows } = await sql<{ day: string | null }>`
    select max(day) as day from money_lines where user_id = ${driverId} and kind = 'cash' and currency = ${money}`.execute(
    db,
  );
  return rows[0]?.day ?? null;
}

export async function handIn(
  work: Work,
  driverId: number,
  given: z.output<typeof handInInput>,
): Promise<CashHandIn> {
  const driver = await readRecord<User>(work, tableSource(user), driverId);
  if (driver.user_type !== 'driver') throw invalid({ id: 'not_a_driver' });
  const today = localDay(work.now, (await regionOf(work, driver.city_id)).time_zone ?? 'UTC');
  if (given.day && given.day > addDays(today, driver.city_id ? 0 : 1)) throw invalid({ day: 'not_yet' });
  const day = given.day ?? (await lastDayWithCash(work, driverId, given.currency)) ?? today;
  const row = { ...given, day, user_id: driverId, receiver_name: work.actor?.name, created_at: work.now };
  return work.db.insertInto('cash_handins').values(row).returningAll().executeTakeFirstOrThrow();
}
