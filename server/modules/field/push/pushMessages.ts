import { sql } from 'kysely';
import type { Language } from '../../../../domain/text/languages.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import type { Push } from './sendPushes.ts';
import { sendPushes } from './sendPushes.ts';

/** Longer than a shift. */
const MESSAGE_SECONDS = 12 * 3600;

interface Claimed {
  user_id: number;
  text: string | null;
  is_broadcast: boolean;
  /** Of all the office's messages to that driver, as this push replaces those before it. */
  unread: number;
}

function messagePush({ text, is_broadcast, unread }: Claimed, language: Language): Push {
  const one = is_broadcast ? 'chat.push.broadcast' : 'chat.push.message';
  return {
    title: translate(language, unread > 1 ? 'chat.unread' : one, { count: unread }),
    body: text ?? translate(language, 'chat.picture'),
    seconds: MESSAGE_SECONDS,
    topic: 'messages',
  };
}

/** Each message is claimed by one server. A driver gets one push, with the newest that they have not read yet. */
export async function pushMessages(app: App): Promise<void> {
  const { rows } = await sql<Claimed>`
    with claimed as (update driver_messages set awaits_push = false where awaits_push returning id, user_id, text, is_broadcast, read_at)
    select distinct on (user_id) user_id, text, is_broadcast,
      (select count(*) from driver_messages where user_id = claimed.user_id and not from_driver and read_at is null) as unread
    from claimed where read_at is null order by user_id, id desc`.execute(app.db);
  await sendPushes(
    app,
    rows.map((row) => ({ driverId: row.user_id, compose: (language) => messagePush(row, language) })),
  );
}
