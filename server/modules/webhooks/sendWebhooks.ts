import { sql } from 'kysely';
import { addSeconds } from '../../../domain/instants.ts';
import type { WebhookDelivery } from '../../../domain/webhooks.ts';
import type { App } from '../../app.ts';
import { log } from '../../log.ts';
import { postWebhook } from './postWebhook.ts';

const HOUR = 3600;
/** After the first try, as Standard Webhooks suggests. */
const WAITS = [5, 300, 1800, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];
/** Longer than a post can take. If its server dies, another tries after this. */
const CLAIM_SECONDS = 60;

type Claimed = WebhookDelivery & { uid: string };

/** The oldest that is due, unless an earlier event of its order still waits: an order's events arrive in order. */
async function claimNext({ db, clock }: App, companyId: number): Promise<Claimed | undefined> {
  const { rows } = await sql<Claimed>`
    update webhook_deliveries set tries = tries + 1, due_at = ${addSeconds(clock(), CLAIM_SECONDS)}
    where id = (
      select id from webhook_deliveries as next where company_id = ${companyId} and due_at <= ${clock()}
        and not exists (select from webhook_deliveries where order_id = next.order_id and id < next.id and due_at is not null)
      order by id limit 1 for update skip locked)
    returning *`.execute(db);
  return rows[0];
}

async function drain(app: App, companyId: number): Promise<void> {
  for (let next = await claimNext(app, companyId); next; next = await claimNext(app, companyId)) {
    const failure = await postWebhook(app, companyId, next.uid, next.payload);
    const wait = failure && !failure.isGone ? WAITS[next.tries - 1] : undefined;
    await app.db
      .updateTable('webhook_deliveries')
      .set({
        delivered_at: failure ? null : app.clock(),
        last_error: failure?.cause ?? null,
        due_at: wait ? addSeconds(app.clock(), wait) : null,
      })
      .where('id', '=', next.id)
      .execute();
  }
}

const draining = new WeakMap<App, Set<number>>();

/** Each company's queue is worked by itself and not waited for, so a dead endpoint delays no other. */
export async function sendWebhooks(app: App): Promise<void> {
  const busy = draining.get(app) ?? new Set();
  draining.set(app, busy);
  const due = await app.db
    .selectFrom('webhook_deliveries')
    .select('company_id')
    .distinct()
    .where('due_at', '<=', app.clock())
    .execute();
  for (const { company_id } of due.filter((each) => !busy.has(each.company_id))) {
    busy.add(company_id);
    drain(app, company_id)
      .catch((error: unknown) => log.error({ err: error }, 'Webhooks failed and will be tried again'))
      .finally(() => busy.delete(company_id));
  }
}
