import type { SelectQueryBuilder } from 'kysely';
import { sql } from 'kysely';
import { groupBy, idsOf, nth, valueAt } from '../../../../domain/collections/lists.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { isOutage, isTooSlow, LockHeld } from '../../../db/faults.ts';
import type { ShopOrderRow } from '../../../db/tables/shops.ts';
import type { Database } from '../../../db/tables.ts';
import { log } from '../../../runtime/log.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { asRefusal } from '../../platform/routes/errors.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { transact, transactOnce } from '../../platform/work/work.ts';
import { bookOrSkip, keepWaiting } from './bookOrSkip.ts';
import { outwaitBurst } from './bursts.ts';
import { followShop } from './followShop.ts';
import { takeInNotices } from './notices.ts';
import { changeShopOrder, lockShopOrders, shopsInCities } from './shopRows.ts';
import { raiseShopTicket } from './shopTickets.ts';

/** In one transaction, which the answers to shops wait for on the embedded store. */
const ORDERS_AT_ONCE = 20;
/** A turn then ends, so that the server can stop. The next begins at once. */
const LONGEST_TURN_MILLISECONDS = 8000;
/** Of each turn, so that a stream that never ends is booked too. */
const GIVE_WAY_MILLISECONDS = 4000;

/** A pause holds back new orders only. Those that are booked still follow their shop. */
const dueOrders = ({ db }: Pick<Reading, 'db'>): SelectQueryBuilder<Database, 'shop_orders', ShopOrderRow> =>
  db
    .selectFrom('shop_orders')
    .selectAll()
    .where(
      sql<boolean>`due and (order_id is not null or shop_id not in (select id from shops where paused))`,
    );

async function actOn(work: Work, ids: readonly number[]): Promise<void> {
  await lockShopOrders(work);
  const rows = await dueOrders(work).where(isAnyOf('id', ids)).orderBy('id').execute();
  const shops = await shopsInCities(
    work,
    rows.map(({ shop_id }) => shop_id),
  );
  for (const [shopId, own] of groupBy(rows, ({ shop_id }) => shop_id)) {
    const place = valueAt(shops, shopId);
    for (const row of own.filter(({ order_id }) => order_id)) await followShop(work, place, row);
    await bookOrSkip(
      work,
      place,
      own.filter(({ order_id }) => !order_id),
    );
  }
  if (rows[0]) work.announce('shop_notices', rows[0].shop_id);
}

/** An order that cannot be dealt with must not hold up those behind it, nor be lost. */
async function putBeforeAPerson(work: Work, id: number, refusal: Refusal): Promise<void> {
  await lockShopOrders(work);
  const row = await dueOrders(work).where('id', '=', id).executeTakeFirst();
  if (!row) return;
  const place = valueAt(await shopsInCities(work, [row.shop_id]), row.shop_id);
  if (!row.order_id) return keepWaiting(work, place.shop, row, refusal);
  await raiseShopTicket(work, place, row, { what: 'not_followed', refusal });
  await changeShopOrder(work, id, { due: false });
}

/** Gives the ids of those that someone else holds, which are left for the next turn. */
async function actOnAll(app: App, ids: readonly number[]): Promise<number[]> {
  try {
    await transactOnce(app, null, (work) => actOn(work, ids));
    return [];
  } catch (error) {
    if (isOutage(error) || isTooSlow(error)) throw error;
    const held: number[] = [];
    if (ids.length > 1) for (const id of ids) held.push(...(await actOnAll(app, [id])));
    else if (error instanceof LockHeld) held.push(...ids);
    else {
      if (!(error instanceof Refusal)) log.error({ err: error }, 'A shop’s order failed');
      await transact(app, null, (work) => putBeforeAPerson(work, nth(ids, 0), asRefusal(error as Error)));
    }
    return held;
  }
}

async function takeInAll(app: App): Promise<void> {
  const untaken = app.db.selectFrom('shop_notices').select('id').where(sql<boolean>`not taken`).limit(1);
  let hasMore = Boolean(await untaken.executeTakeFirst());
  while (hasMore)
    hasMore = await transact(app, null, async (work) => {
      await lockShopOrders(work);
      return takeInNotices(work);
    });
}

/** All that has been heard is taken in before each batch, so that no order is booked on old news. */
export async function bookShopOrders(app: App): Promise<void> {
  const began = performance.now();
  const held: number[] = [];
  for (;;) {
    await outwaitBurst(app, began + GIVE_WAY_MILLISECONDS);
    await takeInAll(app);
    const next = dueOrders(app).clearSelect().select('id').where(sql<boolean>`id <> all(${held})`);
    const ids = idsOf(await next.orderBy('id').limit(ORDERS_AT_ONCE).execute());
    if (ids.length === 0) return;
    held.push(...(await actOnAll(app, ids)));
    if (performance.now() > began + LONGEST_TURN_MILLISECONDS) return;
  }
}
