import { sql } from 'kysely';
import * as z from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import * as field from '../../../../domain/entities/fields.ts';
import { LONGEST_MESSAGE } from '../../../../domain/field/talk.ts';
import type { Broadcast } from '../../../../domain/field/talkReplies.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import { fullName } from '../../../db/expressions.ts';
import { phoneTime } from '../../dispatch/drivers/recordPositions.ts';
import { lockDriver, lockDrivers } from '../../lifecycle/drivers/driverState.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { KeepUpload } from '../../platform/uploads/saveUpload.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { driversOnShift } from './conversations.ts';

/** By one person in 24 hours. A broadcast counts once. */
const MOST_A_DAY = { messages: 2000, pictures: 200 };

/** A form sends each line's end as two characters. */
const messageText = z.preprocess(
  (text) => (typeof text === 'string' ? text.replaceAll('\r\n', '\n') : text),
  field.note(LONGEST_MESSAGE),
);

export const messageInput = z.object({
  /** Made by the sender. A message that repeats one changes nothing. */
  client_id: field.code(),
  text: field.optional(messageText),
});

export const phoneMessageInput = messageInput.extend({
  occurred_at: field.optional(field.instant()),
  sent_at: field.optional(field.instant()),
});

export const broadcastInput = messageInput.extend({ text: messageText });

export type NewMessage = z.output<typeof phoneMessageInput> & {
  picture?: { type: string; keep: KeepUpload };
};

async function refuseFlood({ db, now }: Work, sender: Viewer, hasPicture: boolean): Promise<void> {
  const { messages, pictures } = await db
    .selectFrom('driver_messages')
    .select([sql<number>`count(distinct client_id)`.as('messages'), sql<number>`count(file)`.as('pictures')])
    .where('sender_id', '=', sender.id)
    .where('received_at', '>', daysBefore(now, 1))
    .executeTakeFirstOrThrow();
  if (messages >= MOST_A_DAY.messages || (hasPicture && pictures >= MOST_A_DAY.pictures))
    throw conflict('too_many_driver_messages', MOST_A_DAY);
}

/** Whom this sender's message has gone to. */
function reachedBy(
  { db }: Work,
  { id: sender_id }: Viewer,
  client_id: string,
): Promise<Broadcast['reached']> {
  return db
    .selectFrom('driver_messages')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['user_id as driver_id', fullName('users').as('name')])
    .where((row) => row.and({ sender_id, client_id }))
    .orderBy('name')
    .execute();
}

/** In the conversation of `driverId`, who is the sender or is seen by them. */
export async function sendMessage(
  work: Work,
  sender: Viewer,
  driverId: number,
  { client_id, text, picture, occurred_at, sent_at }: NewMessage,
): Promise<void> {
  if (!text && !picture) throw invalid({ text: 'required' });
  await lockDriver(work, driverId);
  if ((await reachedBy(work, sender, client_id)).some(({ driver_id }) => driver_id === driverId)) return;
  await refuseFlood(work, sender, Boolean(picture));
  const from_driver = sender.id === driverId;
  const { id } = await work.db
    .insertInto('driver_messages')
    .values({
      ...{ user_id: driverId, sender_id: sender.id, from_driver, client_id, text },
      ...(picture && { ...(await picture.keep(work)), content_type: picture.type }),
      written_at: phoneTime(work, occurred_at, 'occurred_at', sent_at),
      received_at: work.now,
      awaits_push: !from_driver,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  work.announce('driver_messages', id);
}

/** A repeat names those whom the first reached, and goes to nobody who has come on shift since. */
export async function broadcast(
  work: Work,
  sender: Viewer,
  { client_id, text }: z.output<typeof broadcastInput>,
): Promise<Broadcast> {
  const driverIds = idsOf(await driversOnShift(work));
  await lockDrivers(work, driverIds);
  const reached = await reachedBy(work, sender, client_id);
  if (reached.length > 0) return { reached };
  if (driverIds.length === 0) throw conflict('nobody_on_shift');
  await refuseFlood(work, sender, false);
  const message = {
    ...{ sender_id: sender.id, from_driver: false, is_broadcast: true, client_id, text },
    ...{ written_at: work.now, received_at: work.now, awaits_push: true },
  };
  const rows = await work.db
    .insertInto('driver_messages')
    .values(driverIds.map((user_id) => ({ ...message, user_id })))
    .returning('id')
    .execute();
  for (const { id } of rows) work.announce('driver_messages', id);
  return { reached: await reachedBy(work, sender, client_id) };
}
