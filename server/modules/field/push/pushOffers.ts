import { sql } from 'kysely';
import type { Offer } from '../../../../domain/field/driverDay.ts';
import { offerPay } from '../../../../domain/money/payPlans.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { reading } from '../../platform/work/work.ts';
import { describeInvitation } from '../driverApp/offers.ts';
import type { DriverPush, Push } from './sendPushes.ts';
import { sendPushes } from './sendPushes.ts';

function offerPush(app: App, offer: Offer, expiresAt: Instant, language: Language): Push {
  const pay = offerPay(
    offer,
    (amount) => formatIn(language).money(amount, offer.currency),
    (rate) => translate(language, 'driver.an_hour', { rate }),
  );
  return {
    title: translate(language, pay ? 'driver.push_title' : 'driver.new_offer', { pay }),
    body: `${offer.pickup} → ${offer.drop_off}`,
    seconds: secondsBetween(app.clock(), expiresAt),
  };
}

/** Each offer that a phone has not yet shown is claimed by one server and pushed once. */
export async function pushOffers(app: App): Promise<void> {
  const invitations = await app.db
    .updateTable('invitations')
    .set({ pushed: true })
    .where(
      sql<boolean>`status = 'sent' and not pushed and expires_at > ${app.clock()} and user_id in (select user_id from push_subscriptions)`,
    )
    .returning(['id', 'user_id', 'order_id', 'run_id', 'expires_at'])
    .execute();
  const pushes: DriverPush[] = [];
  for (const invitation of invitations) {
    const { user_id: driverId, expires_at } = invitation;
    const [offer] = await describeInvitation(reading(app, null), driverId, invitation);
    if (offer) pushes.push({ driverId, compose: (language) => offerPush(app, offer, expires_at, language) });
  }
  await sendPushes(app, pushes);
}
