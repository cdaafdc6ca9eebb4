import { sql } from 'kysely';
import { notifyUsers } from '../notifications/notifyUsers.ts';
import type { Work } from '../work/work.ts';

/** Sends nothing more, and tells the office. Events are still queued, so none is missed when it is resumed. */
export async function stopWebhooks(work: Work, companyId: number, cause: string): Promise<void> {
  const stopped = await work.db
    .updateTable('companies')
    .set({ middleware_stopped_at: work.now })
    .where('id', '=', companyId)
    .where('middleware_stopped_at', 'is', null)
    .returning('name')
    .executeTakeFirst();
  if (!stopped) return;
  work.announce('companies', companyId);
  const isToTell = sql`user_type = 'admin'
    or (user_type = 'dispatcher' and id in (select user_id from user_permissions where company_id = ${companyId}))`;
  await notifyUsers(work, 'webhooks_stopped', `${stopped.name}: ${cause}`, isToTell);
}

/** For an endpoint that has been mended: all that waits is due at once. */
export async function resumeWebhooks(work: Work, companyId: number): Promise<void> {
  await work.db
    .updateTable('companies')
    .set({ middleware_stopped_at: null, webhook_held_until: null })
    .where('id', '=', companyId)
    .execute();
  await work.db
    .updateTable('webhook_deliveries')
    .set({ due_at: work.now })
    .where('company_id', '=', companyId)
    .where('due_at', '>', work.now)
    .where('last_error', 'is not', null)
    .execute();
  work.announce('companies', companyId);
}
