import type { FastifyReply } from 'fastify';
import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import * as field from '../../../../domain/entities/fields.ts';
import { MOST_READ_AT_ONCE } from '../../../../domain/field/talk.ts';
import type { MessagePage, Talk } from '../../../../domain/field/talkReplies.ts';
import { fullName } from '../../../db/expressions.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { sendPicture } from '../../platform/uploads/readUpload.ts';
import type { Reading } from '../../platform/work/work.ts';

const PAGE = 50;
/** The day is fetched after every step, so it holds only so many messages, and so many of their characters. */
const IN_THE_DAY = { messages: 10, characters: 3000 };

/** The newest of a conversation, or those that came `before` a message. */
export async function messagePage(
  { db }: Reading,
  driverId: number,
  before?: number | null,
  size = PAGE,
): Promise<MessagePage> {
  const newestFirst = await db
    .selectFrom('driver_messages')
    .select(['id', 'client_id', 'from_driver', 'is_broadcast', 'text', 'written_at', 'read_at'])
    .select([
      sql<
        string | null
      >`(select ${fullName('users')} from users where id = sender_id and not from_driver)`.as('sender_name'),
      sql<boolean>`file is not null`.as('has_picture'),
    ])
    .where('user_id', '=', driverId)
    .where('id', '<', before ?? field.LARGEST_ID)
    .orderBy('id', 'desc')
    .limit(size + 1)
    .execute();
  return { messages: newestFirst.slice(0, size).reverse(), has_earlier: newestFirst.length > size };
}

export async function talkOf(reading: Reading, driverId: number, city_id: number | null): Promise<Talk> {
  const page = await messagePage(reading, driverId, null, IN_THE_DAY.messages);
  const messages = page.messages.filter(
    (_, index, all) =>
      all
        .slice(index)
        .map(({ text }) => text)
        .join('').length <= IN_THE_DAY.characters,
  );
  const unread = await reading.db
    .selectFrom('driver_messages')
    .select('id')
    .where(sql<boolean>`user_id = ${driverId} and not from_driver and read_at is null`)
    .orderBy('id', 'desc')
    .limit(MOST_READ_AT_ONCE)
    .execute();
  return {
    messages,
    has_earlier: page.has_earlier || messages.length < page.messages.length,
    unread_ids: idsOf(unread),
    support_phone: (await settingsFor(reading, { city_id })).support_phone ?? null,
  };
}

/** The caller has checked that the reader may see this driver's conversation. */
export async function sendMessagePicture(
  { db }: Reading,
  reply: FastifyReply,
  user_id: number,
  id: number,
): Promise<FastifyReply> {
  const message = db
    .selectFrom('driver_messages')
    .select(['file', 'content', 'content_type'])
    .where((row) => row.and({ user_id, id }));
  return sendPicture(reply, await message.executeTakeFirst());
}
