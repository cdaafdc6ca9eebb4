import { type RawBuilder, sql } from 'kysely';
import type { Conversation, Unread } from '../../../../domain/field/talkReplies.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { fullName } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';

const PREVIEW_CHARACTERS = 100;

const IS_ACTIVE = sql<boolean>`(users.status = 'active' and users.archived_at is null)`;

const isOnShift = (now: Instant): RawBuilder<boolean> => sql`(${IS_ACTIVE} and (
  exists (select from driver_states where user_id = users.id and clocked_in_at is not null)
  or exists (select from shifts where user_id = users.id and archived_at is null and starts_at <= ${now} and ends_at > ${now})))`;

const isSeenDriver = ({ actor }: Reading): RawBuilder<boolean> =>
  sql`(user_type = 'driver' and ${inScope(actor, 'users')})`;

/** Refuses anyone but a driver in the reader's areas. */
export async function seenDriver(reading: Reading, id: number): Promise<{ is_active: boolean }> {
  const driver = await reading.db
    .selectFrom('users')
    .select(IS_ACTIVE.as('is_active'))
    .where('id', '=', id)
    .where(isSeenDriver(reading))
    .executeTakeFirst();
  if (!driver) throw notFound();
  return driver;
}

export function driversOnShift(reading: Reading): Promise<{ id: number }[]> {
  return reading.db
    .selectFrom('users')
    .select('id')
    .where(isSeenDriver(reading))
    .where(isOnShift(reading.now))
    .execute();
}

/** Every active driver, and those who have left for as long as their messages are kept. The unread come first. */
export async function conversations(reading: Reading): Promise<Conversation[]> {
  const { rows } = await sql<Conversation>`
    select * from (
      select id as driver_id, ${fullName('users')} as name, mobile,
        (select time_zone from cities where cities.id = users.city_id),
        ${IS_ACTIVE} as is_active, ${isOnShift(reading.now)} as is_on_shift,
        (select count(*) from driver_messages where user_id = users.id and from_driver and read_at is null) as unread,
        last.*
      from users left join lateral (
        select left(text, ${sql.lit(PREVIEW_CHARACTERS)}) as last_text, from_driver as last_from_driver, written_at as last_written_at
        from driver_messages where user_id = users.id order by id desc limit 1) as last on true
      where ${isSeenDriver(reading)} and (${IS_ACTIVE} or last_written_at is not null)) as listed
    order by unread > 0 desc, last_written_at desc nulls last, is_on_shift desc, name, driver_id`.execute(
    reading.db,
  );
  return rows;
}

export async function unreadByDriver(reading: Reading): Promise<Unread[]> {
  const { rows } = await sql<Unread>`
    select user_id as driver_id, count(*) from driver_messages
    where from_driver and read_at is null and user_id in (select id from users where ${isSeenDriver(reading)})
    group by user_id order by user_id`.execute(reading.db);
  return rows;
}
