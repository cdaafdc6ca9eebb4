import { addSeconds, earlier, later, secondsBetween } from '../../../../domain/time/instants.ts';
import type { ShopRow } from '../../../db/tables/shops.ts';
import { ignoreFailure } from '../../platform/outside/states.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';
import type { ShopApi } from './api/shopApi.ts';
import { isCallable, registerWebhooks, withShop } from './api/withShop.ts';
import { storeNotices } from './notices.ts';

const POLL_SECONDS = 300;
/** For a shop whose clock is behind ours, or whose search is behind its orders. */
const OVERLAP_SECONDS = 900;
/** Shopify deletes a webhook that keeps failing, and WooCommerce turns it off. */
const RECHECK_SECONDS = 3600;
/** After a long outage a poll stops here, and the next goes on from there at once. */
const LONGEST_POLL_MILLISECONDS = 30_000;

async function fetchChanges(app: App, shop: ShopRow, api: ShopApi): Promise<void> {
  const [began, until] = [app.clock(), performance.now() + LONGEST_POLL_MILLISECONDS];
  const advance = (changes: Partial<ShopRow>): Promise<unknown> =>
    app.db.updateTable('shops').set(changes).where('id', '=', shop.id).execute();
  // What was changed before the shop was connected has been dealt with in some other way.
  const since = later(addSeconds(shop.polled_until, -OVERLAP_SECONDS), addSeconds(shop.created_at, -1));
  for await (const orders of api.changedSince(since)) {
    const notices = orders.map((order) => ({
      ...order,
      how: 'polled' as const,
      shop_id: shop.id,
      delivery_id: null,
      heard_at: began,
    }));
    await transact(app, null, (work) => storeNotices(work, notices));
    const reached = earlier(orders.at(-1)?.sale?.said_at ?? since, began);
    if (performance.now() > until && reached > shop.polled_until)
      return void (await advance({ polled_until: reached, poll_due_at: app.clock() }));
  }
  await advance({ polled_until: began });
}

async function poll(app: App, shop: ShopRow): Promise<void> {
  await withShop(app, shop, 'poll', (api) => fetchChanges(app, shop, api));
  if (shop.registered_at && secondsBetween(shop.registered_at, app.clock()) >= RECHECK_SECONDS)
    await registerWebhooks(app, shop);
}

/** Catches what the webhooks missed. Each shop is claimed, so that one server polls it. */
export async function pollShops(app: App): Promise<void> {
  const now = app.clock();
  const due = await app.db
    .updateTable('shops')
    .set({ poll_due_at: addSeconds(now, POLL_SECONDS) })
    .where('poll_due_at', '<=', now)
    .where(isCallable(now))
    .returningAll()
    .execute();
  await Promise.all(due.map((shop) => poll(app, shop).catch(ignoreFailure)));
}
