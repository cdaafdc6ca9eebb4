import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { Known } from '../../../../domain/booking/shopSales.ts';
import { afterNotice } from '../../../../domain/booking/shopSales.ts';
import { groupBy, idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import { insertRows, isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { ShopNotice, ShopOrderRow } from '../../../db/tables/shops.ts';
import type { Work } from '../../platform/work/work.ts';
import { contactsOf } from './read/readFields.ts';
import type { ShopInCity } from './shopRows.ts';
import { shopsInCities } from './shopRows.ts';

export type NewNotice = Omit<ShopNotice, 'id' | 'taken'>;

const NOTICES_AT_ONCE = 200;

/** It only adds rows, so that no answer to a shop waits for an order that is being booked. */
export async function storeNotices(work: Work, notices: readonly NewNotice[]): Promise<void> {
  if (notices.length === 0) return;
  await sql`${insertRows('shop_notices', notices)} on conflict do nothing`.execute(work.db);
  for (const { shop_id } of notices) work.announce('shop_notices', shop_id);
}

const keyOf = ({ shop_id, remote_id }: Pick<ShopNotice, 'shop_id' | 'remote_id'>): string =>
  `${shop_id} ${remote_id}`;

async function knownOrders({ db }: Work, notices: readonly ShopNotice[]): Promise<Map<string, ShopOrderRow>> {
  const keys = notices.map(({ shop_id, remote_id }) => ({ shop_id, remote_id }));
  const { rows } = await sql<ShopOrderRow>`select known.* from ${rowsLike('shop_orders', keys)} as wanted,
    lateral (select * from shop_orders where shop_id = wanted.shop_id and remote_id = wanted.remote_id offset 0) as known`.execute(
    db,
  );
  return new Map(rows.map((row) => [keyOf(row), row]));
}

/** The columns that an order's notices change. None if they bring no news. */
function newsOf(
  { shop, city }: ShopInCity,
  row: ShopOrderRow | undefined,
  notices: [ShopNotice, ...ShopNotice[]],
): Partial<ShopOrderRow>[] {
  // Its delivery is long over, or its buyer was erased.
  if (row?.order_id && !row.sale) return [];
  const before: Known = {
    sale: row?.sale ?? null,
    said_at: row?.said_at ?? null,
    trashed_at: row?.trashed_at ?? null,
  };
  const after = notices.reduce((known, notice) => afterNotice(shop.kind, known, notice), before);
  if (isDeepStrictEqual(before, after)) return [];
  const [{ remote_id, heard_at }] = notices;
  const number = (after.sale?.number ?? row?.number ?? remote_id.replace(/.*\//, '')).slice(0, 200);
  const contacts = after.sale ? contactsOf(after.sale, city) : { email: null, phone: null };
  return [{ ...after, ...contacts, shop_id: shop.id, remote_id, number, heard_at, due: true, state: 'new' }];
}

/** Takes the oldest notices into what is known of their orders. Gives whether more may be waiting. */
export async function takeInNotices(work: Work): Promise<boolean> {
  const { db } = work;
  const notices = await db
    .selectFrom('shop_notices')
    .selectAll()
    .where(sql<boolean>`not taken`)
    .orderBy('id')
    .limit(NOTICES_AT_ONCE)
    .execute();
  if (notices.length === 0) return false;
  const shops = await shopsInCities(
    work,
    notices.map(({ shop_id }) => shop_id),
  );
  const known = await knownOrders(work, notices);
  const news = [...groupBy(notices, keyOf)].flatMap(([key, own]) =>
    newsOf(valueAt(shops, own[0].shop_id), known.get(key), own),
  );
  if (news.length > 0)
    await sql`${insertRows('shop_orders', news)} on conflict (shop_id, remote_id) do update set
      (sale, said_at, trashed_at, email, phone, number, heard_at, due) = (excluded.sale, excluded.said_at,
      excluded.trashed_at, excluded.email, excluded.phone, excluded.number, excluded.heard_at, true)`.execute(
      db,
    );

  const taken = isAnyOf('id', idsOf(notices));
  await sql`with gone as (delete from shop_notices where ${taken} and delivery_id is null)
    update shop_notices set taken = true, sale = null where ${taken} and delivery_id is not null`.execute(db);
  const hooks = notices.filter(({ how }) => how !== 'polled');
  for (const [id, own] of groupBy(hooks, ({ shop_id }) => shop_id))
    await db
      .updateTable('shops')
      .set({ heard_at: own.at(-1)?.heard_at })
      .where('id', '=', id)
      .execute();
  return notices.length === NOTICES_AT_ONCE;
}
