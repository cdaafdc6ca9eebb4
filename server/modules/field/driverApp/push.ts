import { sql } from 'kysely';
import { generateRequestDetails, generateVAPIDKeys, type VapidKeys } from 'web-push';
import * as z from 'zod';
import { groupBy } from '../../../../domain/collections/lists.ts';
import { line, url } from '../../../../domain/entities/fields.ts';
import type { OpenInvitation } from '../../../../domain/field/driverDay.ts';
import { offerPay } from '../../../../domain/money/payPlans.ts';
import { firstFew } from '../../../../domain/text/firstFew.ts';
import { createFormat } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import { json } from '../../../db/expressions.ts';
import { log } from '../../../runtime/log.ts';
import { postOutside } from '../../platform/outside/postOutside.ts';
import { seal, unseal } from '../../platform/secrets/seal.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, type Work } from '../../platform/work/work.ts';
import { describeInvitation } from './offers.ts';

const GONE = [404, 410];

/** As a browser's `PushSubscription` gives itself. */
export const subscriptionInput = z.object({
  endpoint: url(),
  keys: z.object({ p256dh: line(), auth: line() }),
});

/** Made once, and again only if the pair was lost with the secret key: a new pair orphans every subscription. */
export async function pushKeys({ db }: Pick<App, 'db'>): Promise<VapidKeys> {
  const stored = await db
    .selectFrom('server_keys')
    .select('value')
    .where('name', '=', 'push')
    .executeTakeFirst();
  const keys = stored && unseal(String(stored.value));
  if (keys) return JSON.parse(keys);
  if (stored) await db.deleteFrom('push_subscriptions').execute();
  const value = json(await seal(db, JSON.stringify(generateVAPIDKeys())));
  await db
    .insertInto('server_keys')
    .values({ name: 'push', value })
    .onConflict((clash) =>
      clash
        .column('name')
        .doUpdateSet({ value })
        .where('server_keys.value', '=', json(stored?.value ?? '')),
    )
    .execute();
  return pushKeys({ db });
}

/** A driver has one phone, and a phone one driver. */
export async function subscribeToPush(
  work: Work,
  user_id: number,
  { endpoint, keys }: z.output<typeof subscriptionInput>,
  language: Language,
): Promise<void> {
  await work.db
    .deleteFrom('push_subscriptions')
    .where((row) => row.or({ user_id, endpoint }))
    .execute();
  await work.db
    .insertInto('push_subscriptions')
    .values({ endpoint, user_id, language, ...keys })
    .execute();
}

interface Push {
  title: string;
  body: string;
  /** How long it is worth delivering. */
  seconds: number;
}

/** Sends what `compose` gives, in the phone's language. A failure is not tried again, as the app shows the same. */
async function pushTo(
  app: App,
  driverId: number,
  keys: VapidKeys,
  compose: (language: Language) => Push,
): Promise<void> {
  const phone = await app.db
    .selectFrom('push_subscriptions')
    .selectAll()
    .where('user_id', '=', driverId)
    .executeTakeFirst();
  if (!phone) return;
  const { endpoint, language, p256dh, auth } = phone;
  const { seconds, ...message } = compose(language);
  const { headers, body } = generateRequestDetails(
    { endpoint, keys: { p256dh, auth } },
    JSON.stringify(message),
    {
      vapidDetails: { ...keys, subject: app.publicUrl.replace(/^http:/, 'https:') },
      TTL: Math.max(1, Math.ceil(seconds)),
      urgency: 'high',
    },
  );
  if (GONE.includes((await postOutside(endpoint, headers, body)).status))
    await app.db.deleteFrom('push_subscriptions').where('endpoint', '=', endpoint).execute();
}

const warn = ({ message }: Error): void => log.warn({ cause: message }, 'A push to a driver failed');

async function pushOffer(
  app: App,
  invitation: OpenInvitation & { user_id: number },
  keys: VapidKeys,
): Promise<void> {
  const [offer] = await describeInvitation(reading(app, null), invitation.user_id, invitation);
  if (!offer) return;
  await pushTo(app, invitation.user_id, keys, (language) => {
    const pay = offerPay(
      offer,
      (amount) => createFormat([language, 'km']).money(amount, offer.currency),
      (rate) => translate(language, 'driver.an_hour', { rate }),
    );
    return {
      title: translate(language, pay ? 'driver.push_title' : 'driver.new_offer', { pay }),
      body: `${offer.pickup} → ${offer.drop_off}`,
      seconds: secondsBetween(app.clock(), invitation.expires_at),
    };
  });
}

/** Each offer that a phone has not yet shown is claimed by one server and pushed once. */
export async function pushOffers(app: App): Promise<void> {
  const offers = await app.db
    .updateTable('invitations')
    .set({ pushed: true })
    .where(
      sql<boolean>`status = 'sent' and not pushed and expires_at > ${app.clock()} and user_id in (select user_id from push_subscriptions)`,
    )
    .returning(['id', 'user_id', 'order_id', 'run_id', 'expires_at'])
    .execute();
  if (offers.length === 0) return;
  const keys = await pushKeys(app);
  await Promise.all(offers.map((offer) => pushOffer(app, offer, keys).catch(warn)));
}

const STOP_SECONDS = 3600;

/** One push for each driver, however many orders they are to stop on. */
export async function pushStops(app: App): Promise<void> {
  const { rows } = await sql<{ user_id: number; number: string }>`
    update notifications set pushed = true where kind = 'stop' and not pushed
    returning user_id, (select number from orders where id = order_id) as number`.execute(app.db);
  if (rows.length === 0) return;
  const keys = await pushKeys(app);
  const pushes = [...groupBy(rows, ({ user_id }) => user_id)].map(([driverId, own]) =>
    pushTo(app, driverId, keys, (language) => ({
      title: translate(language, 'driver.stop.title', { number: firstFew(own.map(({ number }) => number)) }),
      body: translate(language, 'driver.stop.why'),
      seconds: STOP_SECONDS,
    })),
  );
  await Promise.all(pushes.map((push) => push.catch(warn)));
}
