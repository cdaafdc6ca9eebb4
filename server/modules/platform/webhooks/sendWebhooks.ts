import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { WebhookDelivery } from '../../../../domain/platform/webhooks.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { log } from '../../../runtime/log.ts';
import { isLost } from '../secrets/seal.ts';
import type { App } from '../work/app.ts';
import type { Work } from '../work/work.ts';
import { transact } from '../work/work.ts';
import type { WebhookFailure } from './postWebhook.ts';
import { postWebhook } from './postWebhook.ts';
import { stopWebhooks } from './stopWebhooks.ts';

const HOUR = 3600;
/** After the first try, as Standard Webhooks suggests. */
const WAITS = [5, 300, 1800, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];
/** Longer than a post can take. If its server dies, another tries after this. */
const CLAIM_SECONDS = 20;

/** These ask for fewer posts, even with no `Retry-After`. */
const OVERLOADED = [429, 502, 504];
const OVERLOADED_SECONDS = 5;

const isOpen = (now: Instant): RawBuilder<boolean> => sql`company_id in (select id from companies
  where middleware_url is not null and middleware_stopped_at is null and coalesce(webhook_held_until <= ${now}, true)
    and ${isLost(sql`middleware_token`)} is not true)`;

type Claimed = WebhookDelivery & { uid: string };

/** The oldest that is due, unless an earlier event of its order still waits: an order's events arrive in order. */
async function claimNext({ db, clock }: App, companyId: number): Promise<Claimed | undefined> {
  const { rows } = await sql<Claimed>`
    update webhook_deliveries set tries = tries + 1, last_error = null, due_at = ${addSeconds(clock(), CLAIM_SECONDS)}
    where id = (
      select id from webhook_deliveries as next where company_id = ${companyId} and due_at <= ${clock()} and ${isOpen(clock())}
        and not exists (select from webhook_deliveries where order_id = next.order_id and id < next.id and due_at is not null)
      order by id limit 1 for update skip locked)
    returning *`.execute(db);
  return rows[0];
}

async function hasTakenAnySince({ db }: Work, companyId: number, since: Instant): Promise<boolean> {
  const taken = db.selectFrom('webhook_deliveries').select('id').where('company_id', '=', companyId);
  return Boolean(await taken.where('delivered_at', '>', since).limit(1).executeTakeFirst());
}

async function recordFailure(
  work: Work,
  companyId: number,
  delivery: Claimed,
  failure: WebhookFailure,
): Promise<void> {
  const { db, now } = work;
  const wait = WAITS[delivery.tries - 1];
  // An event that is refused while others are taken is at fault itself, and is given up alone.
  const isDead =
    failure.status === 410 || (!wait && !(await hasTakenAnySince(work, companyId, delivery.created_at)));
  const pause =
    failure.retryAfterSeconds ?? (OVERLOADED.includes(failure.status ?? 0) ? OVERLOADED_SECONDS : 0);
  if (isDead) await stopWebhooks(work, companyId, failure.cause);
  else if (pause > 0)
    await db
      .updateTable('companies')
      .set({ webhook_held_until: addSeconds(now, pause) })
      .where('id', '=', companyId)
      .execute();
  // Up to a tenth early, so that the events of one outage do not all come back together.
  const retryAt = wait ? addSeconds(now, Math.max(pause, wait * (1 - Math.random() / 10))) : null;
  await db
    .updateTable('webhook_deliveries')
    .set({ delivered_at: null, last_error: failure.cause, due_at: isDead ? now : retryAt })
    .where('id', '=', delivery.id)
    .execute();
}

async function drain(app: App, companyId: number): Promise<void> {
  for (let next = await claimNext(app, companyId); next; next = await claimNext(app, companyId)) {
    const delivery = next;
    const failure = await postWebhook(app, companyId, delivery.uid, delivery.payload);
    if (failure) await transact(app, null, (work) => recordFailure(work, companyId, delivery, failure));
    else
      await app.db
        .updateTable('webhook_deliveries')
        .set({ delivered_at: app.clock(), last_error: null, due_at: null })
        .where('id', '=', delivery.id)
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
    .where(isOpen(app.clock()))
    .execute();
  for (const { company_id } of due.filter((each) => !busy.has(each.company_id))) {
    busy.add(company_id);
    drain(app, company_id)
      .catch((error: unknown) => log.error({ err: error }, 'Webhooks failed and will be tried again'))
      .finally(() => busy.delete(company_id));
  }
}
