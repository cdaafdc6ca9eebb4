import { sql } from 'kysely';
import type { Reading } from '../../platform/work/work.ts';

/** A condition on `users`. Someone who has another role now is still paid for their driving, and answers for its cash. */
export const HAS_DRIVEN = sql<boolean>`id in (select id from users where user_type = 'driver'
  or exists (select from money_lines where user_id = users.id offset 0)
  or exists (select from clock_periods where user_id = users.id offset 0))`;

export async function hasDriven({ db }: Reading, userId: number): Promise<boolean> {
  return Boolean(
    await db.selectFrom('users').select('id').where('id', '=', userId).where(HAS_DRIVEN).executeTakeFirst(),
  );
}
