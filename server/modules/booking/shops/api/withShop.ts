import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { ShopError } from '../../../../../domain/booking/shops.ts';
import type { Instant } from '../../../../../domain/time/instants.ts';
import { addSeconds, secondsBetween } from '../../../../../domain/time/instants.ts';
import { json } from '../../../../db/expressions.ts';
import type { ShopRow } from '../../../../db/tables/shops.ts';
import { ServiceFailure } from '../../../platform/outside/callService.ts';
import { conflict } from '../../../platform/refusals/refusal.ts';
import type { App } from '../../../platform/work/app.ts';
import type { Work } from '../../../platform/work/work.ts';
import { transact } from '../../../platform/work/work.ts';
import { HAS_API, tellOfShop, webhookUrl } from '../shopRows.ts';
import type { ShopApi } from './shopApi.ts';
import { shopifyApi } from './shopifyApi.ts';
import { wooApi } from './wooApi.ts';

const ERRORS_KEPT = 10;
const REST_SECONDS = 60;
const LONGEST_REST_SECONDS = 3600;
/** Shorter outages mend themselves, and nobody is told. */
const TELL_AFTER_SECONDS = 30 * 60;

export const apiOf = (app: App, shop: ShopRow): ShopApi =>
  shop.kind === 'shopify' ? shopifyApi(app, shop) : wooApi(shop);

/** Shops that have credentials, and have not asked or earned a rest. */
export const isCallable = (now: Instant): RawBuilder<boolean> =>
  sql`(${HAS_API} and coalesce(resting_until <= ${now}, true))`;

/** A key that may only read, or one order that is gone, does not stop the polling. */
const isOfOneCall = (doing: ShopError['doing'], { httpStatus }: ServiceFailure): boolean =>
  (doing === 'write' || doing === 'register') && httpStatus >= 400 && httpStatus < 429;

async function noteFailure(
  work: Work,
  id: number,
  doing: ShopError['doing'],
  failure: ServiceFailure,
): Promise<void> {
  const { db, now } = work;
  const shop = await db
    .selectFrom('shops')
    .selectAll()
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!shop) return;
  const others = shop.errors.filter((each) => each.doing !== doing || each.cause !== failure.reason);
  const errors = json([{ at: now, doing, cause: failure.reason }, ...others].slice(0, ERRORS_KEPT));
  const failing_since = shop.failing_since ?? now;
  const resting_until = addSeconds(now, Math.min(failure.retrySeconds ?? REST_SECONDS, LONGEST_REST_SECONDS));
  const isDown = !isOfOneCall(doing, failure);
  await db
    .updateTable('shops')
    .set({ errors, ...(isDown && { failing_since, resting_until }) })
    .where('id', '=', id)
    .execute();
  const isLong = (until: Instant): boolean => secondsBetween(failing_since, until) >= TELL_AFTER_SECONDS;
  if (isLong(now) && !isLong(shop.errors[0]?.at ?? failing_since))
    await tellOfShop(work, shop, 'shop_failing');
}

/** Calls a shop, and keeps the outcome for its page. Never in a transaction. */
export async function withShop(
  app: App,
  shop: ShopRow,
  doing: ShopError['doing'],
  call: (api: ShopApi) => Promise<void>,
): Promise<void> {
  if (!shop.url || !shop.api_secret) throw conflict('shop_has_no_api');
  try {
    await call(apiOf(app, shop));
  } catch (error) {
    if (error instanceof ServiceFailure)
      await transact(app, null, (work) => noteFailure(work, shop.id, doing, error));
    throw error;
  }
  const well = { answered_at: app.clock(), failing_since: null, resting_until: null };
  await app.db.updateTable('shops').set(well).where('id', '=', shop.id).execute();
}

export async function registerWebhooks(app: App, shop: ShopRow): Promise<void> {
  await withShop(app, shop, 'register', (api) => api.register(webhookUrl(app, shop)));
  await app.db.updateTable('shops').set({ registered_at: app.clock() }).where('id', '=', shop.id).execute();
}
