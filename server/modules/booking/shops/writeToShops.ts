import { sql } from 'kysely';
import type { Stage } from '../../../../domain/booking/shops.ts';
import { idsOf, nth } from '../../../../domain/collections/lists.ts';
import type { OrderEvent } from '../../../../domain/orders/events.ts';
import { isWaiting } from '../../../../domain/orders/lifecycle.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { ShopOrderRow, ShopRow } from '../../../db/tables/shops.ts';
import { eventsOf, withoutUndone } from '../../lifecycle/events/events.ts';
import { familyOf } from '../../lifecycle/orders/orderFamily.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { ServiceFailure } from '../../platform/outside/callService.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading } from '../../platform/work/work.ts';
import { reading, transact } from '../../platform/work/work.ts';
import type { Progress } from './api/shopApi.ts';
import { isCallable, withShop } from './api/withShop.ts';
import { changeShopOrder, tellOfShop } from './shopRows.ts';

const HOUR = 3600;
/** After each failure. Then it is given up, and someone is told. */
const WAITS = [60, 300, 1800, 2 * HOUR, 5 * HOUR, 10 * HOUR, 24 * HOUR, 24 * HOUR];
/** Longer than a write takes. If its server dies, another tries after this. */
const CLAIM_SECONDS = 120;
/** An order that was split is delivered when its last part is, which nothing else would notice. */
const PARTS_SECONDS = 60;
/** So that one slow shop does not keep the others' next turn waiting. */
const LONGEST_TURN_MILLISECONDS = 10_000;

function stageAfter({ event_type, order_status }: OrderEvent, before: Stage): Stage {
  if (event_type === 'partly_delivered') return 'partly';
  if (event_type === 'attempt_failed') return before === 'delivered' ? before : 'attempted';
  if (order_status === 'delivery_done') return before === 'partly' ? before : 'delivered';
  if (order_status === 'order_cancelled') return 'cancelled';
  if (order_status === 'delivery_started') return 'out';
  if (order_status === 'pickup_done') return 'collected';
  return order_status && isWaiting(order_status) && !['collected', 'attempted'].includes(before)
    ? 'booked'
    : before;
}

async function stageOf(reading: Reading, orderId: number): Promise<Pick<Progress, 'stage' | 'at'>> {
  let reached = { stage: 'booked' as Stage, at: reading.now };
  for (const event of withoutUndone(await eventsOf(reading, orderId))) {
    const stage = stageAfter(event, reached.stage);
    if (stage !== reached.stage) reached = { stage, at: event.occurred_at };
  }
  return reached;
}

/** Of an order with all that was split off it. `hasParts` while one of those is still to end. */
async function progressOf(
  reading: Reading,
  orderId: number,
): Promise<Pick<Progress, 'stage' | 'at'> & { hasParts: boolean }> {
  const all = await Promise.all((await familyOf(reading, orderId)).map((id) => stageOf(reading, id)));
  const open = all.filter(({ stage }) => !['delivered', 'partly', 'cancelled'].includes(stage));
  const last = nth(
    all.toSorted((a, b) => (a.at < b.at ? 1 : -1)),
    0,
  );
  const isAlike = all.every(({ stage }) => stage === last.stage);
  return {
    ...(open[0] ?? (isAlike ? last : { ...last, stage: 'partly' })),
    hasParts: all.length > 1 && open.length > 0,
  };
}

/**
 * Shopify hears first at the pickup, as a fulfilled order can no longer be edited. WooCommerce has nothing to show
 * between the tracking link and the outcome.
 */
function newsFor({ kind }: ShopRow, { written, reason }: ShopOrderRow, stage: Stage): Stage | null {
  const isSilent = kind === 'shopify' && (stage === 'booked' || (stage === 'cancelled' && !written));
  const news = kind === 'woocommerce' && ['collected', 'out'].includes(stage) ? 'booked' : stage;
  return isSilent || news === written || (reason && stage === 'cancelled') ? null : news;
}

/** Gives whether it is to be looked at again, whatever its order does. */
async function write(app: App, shop: ShopRow, row: ShopOrderRow): Promise<boolean> {
  const from = reading(app, null);
  const { stage, at, hasParts } = await progressOf(from, row.order_id as number);
  const news = newsFor(shop, row, stage);
  if (!news) return hasParts;
  const order = await readOrder(from, row.order_id as number);
  const { firm_name, language } = await settingsFor(from, order);
  const progress = {
    stage: news,
    at,
    number: order.number,
    link: order.tracking_url,
    firm: firm_name ?? 'Waybill',
    language,
  };
  await withShop(app, shop, 'write', (api) => api.write(row.remote_id, progress));
  await changeShopOrder(app, row.id, { written: news });
  return hasParts;
}

async function claimNext({ db, clock }: App, shopId: number): Promise<ShopOrderRow | undefined> {
  const { rows } = await sql<ShopOrderRow>`
    update shop_orders set write_due_at = ${addSeconds(clock(), CLAIM_SECONDS)}, write_error = null,
      seen_status = (select status from orders where id = order_id)
    where id = (select id from shop_orders where shop_id = ${shopId} and write_due_at <= ${clock()}
      order by write_due_at, id limit 1 for update skip locked)
    returning *`.execute(db);
  return rows[0];
}

async function writeAll(app: App, shopId: number): Promise<void> {
  const until = performance.now() + LONGEST_TURN_MILLISECONDS;
  while (performance.now() < until) {
    const shop = await app.db
      .selectFrom('shops')
      .selectAll()
      .where('id', '=', shopId)
      .where(isCallable(app.clock()))
      .executeTakeFirst();
    const row = shop && (await claimNext(app, shopId));
    if (!shop || !row) return;
    try {
      const write_due_at = (await write(app, shop, row)) ? addSeconds(app.clock(), PARTS_SECONDS) : null;
      await changeShopOrder(app, row.id, { write_due_at, write_tries: 0 });
    } catch (error) {
      if (!(error instanceof ServiceFailure)) throw error;
      const wait = WAITS[row.write_tries];
      const write_due_at = wait ? addSeconds(app.clock(), wait) : null;
      await changeShopOrder(app, row.id, {
        write_due_at,
        write_tries: row.write_tries + 1,
        write_error: error.reason,
      });
      if (!wait) await transact(app, null, (work) => tellOfShop(work, shop, 'shop_failing'));
    }
  }
}

/** Each shop is told where its orders stand now, so a retry never brings it old news. */
export async function writeToShops(app: App): Promise<void> {
  const { db } = app;
  const now = app.clock();
  const shopIds = idsOf(await db.selectFrom('shops').select('id').where(isCallable(now)).execute());
  if (shopIds.length === 0) return;
  // One that is being written at this moment is noticed on the next turn.
  await sql`update shop_orders set write_due_at = ${now}, write_tries = 0 where id in (
    select id from shop_orders where watched and ${isAnyOf('shop_id', shopIds)} and (write_due_at is null or write_error is not null)
      and seen_status is distinct from (select status from orders where id = order_id) for update skip locked)`.execute(
    db,
  );
  const due = await db
    .selectFrom('shop_orders')
    .select('shop_id')
    .distinct()
    .where('write_due_at', '<=', now)
    .execute();
  await Promise.all(
    due.filter(({ shop_id }) => shopIds.includes(shop_id)).map(({ shop_id }) => writeAll(app, shop_id)),
  );
}
