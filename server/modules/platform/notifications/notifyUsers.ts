import { type RawBuilder, sql } from 'kysely';
import type { Notification } from '../../../../domain/entities/notification.ts';
import { searchText } from '../../../../domain/text/search.ts';
import type { Work } from '../work/work.ts';

/** Puts one line in the inbox of each active user who meets `who`, a condition on `users`. */
export async function notifyUsers(
  work: Work,
  kind: Notification['kind'],
  message: string,
  who: RawBuilder<unknown>,
): Promise<void> {
  const { rows } = await sql<{ id: number }>`
    insert into notifications (user_id, kind, message, search_text, created_at, updated_at)
    select id, ${kind}, ${message}, ${searchText([message])}, ${work.now}, ${work.now}
    from users where status = 'active' and archived_at is null and (${who})
    returning id`.execute(work.db);
  for (const { id } of rows) work.announce('notifications', id);
}
