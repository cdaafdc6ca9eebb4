import { sql } from 'kysely';
import type { ShopSale } from '../../../../domain/booking/shopSales.ts';
import type { Shop, ShopOrder } from '../../../../domain/booking/shops.ts';
import { SHOP_ORDERS_A_PAGE } from '../../../../domain/booking/shops.ts';
import { valueAt } from '../../../../domain/collections/lists.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import type { ShopOrderRow } from '../../../db/tables/shops.ts';
import { inScope } from '../../platform/records/scope.ts';
import { notFound, Refusal } from '../../platform/refusals/refusal.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';
import { readFields } from './read/readFields.ts';
import type { ShopInCity } from './shopRows.ts';
import { findShop, HAS_API, shopsInCities, webhookUrl } from './shopRows.ts';

export async function listShops(
  reading: Reading,
  only: { id?: number; company_id?: number },
): Promise<Shop[]> {
  const rows = await reading.db
    .selectFrom('shops')
    .select([
      'id',
      'company_id',
      'place_id',
      'kind',
      'name',
      'hook_token',
      'url',
      'api_key',
      'paused',
      'errors',
    ])
    .select(['methods', 'postcodes', 'date_field', 'slot_field', 'date_order', 'tells_buyer'])
    .select(['heard_at', 'registered_at', 'answered_at', 'failing_since'])
    .select([
      HAS_API.as('has_api'),
      sql<string>`(select name from companies where id = company_id)`.as('company_name'),
      sql<number>`(select city_id from companies where id = company_id)`.as('city_id'),
      sql<string>`(select name from places where id = place_id)`.as('place_name'),
      sql<number>`(select count(*)::int from shop_orders where shop_id = shops.id and state in ('new', 'waiting'))`.as(
        'waiting',
      ),
    ])
    .where((row) => row.and(only))
    .where(inScope(reading.actor, 'shops'))
    .orderBy('name')
    .orderBy('id')
    .execute();
  return rows.map(({ hook_token, ...shop }) => ({
    ...shop,
    webhook_url: webhookUrl(reading, { hook_token }),
  }));
}

export async function readShop(reading: Reading, id: number): Promise<Shop> {
  const [shop] = await listShops(reading, { id });
  if (!shop) throw notFound();
  return shop;
}

function faultsOf({ refusal }: ShopOrderRow, language: Language): ShopOrder['faults'] {
  if (!refusal) return {};
  const { errors, message } = describeRefusal(
    new Refusal(422, refusal.code, refusal.params, refusal.fields),
    language,
  );
  return Object.keys(errors).length > 0 ? errors : { order: message };
}

function fieldsOf({ shop, city }: ShopInCity, sale: ShopSale): ShopOrder['fields'] {
  const {
    location: _location,
    items: _items,
    weight: _weight,
    ...fields
  } = readFields(shop, city, sale).fields;
  return fields;
}

interface ShopOrderQuery {
  state?: ShopOrder['state'];
  page?: number;
}

/** Newest first. */
export async function listShopOrders(
  reading: Reading,
  shopId: number,
  { page = 1, ...only }: ShopOrderQuery,
  language: Language,
): Promise<ShopOrder[]> {
  await findShop(reading, shopId);
  const place = valueAt(await shopsInCities(reading, [shopId]), shopId);
  const rows = await reading.db
    .selectFrom('shop_orders')
    .selectAll()
    .select(sql<OrderStatus | null>`(select status from orders where id = order_id)`.as('order_status'))
    .where((row) => row.and({ ...only, shop_id: shopId }))
    // The shop may have collected from a site in another area before.
    .where(
      sql<boolean>`(order_id is null or exists (select from orders where orders.id = order_id and ${inScope(reading.actor, 'orders')}))`,
    )
    .orderBy('id', 'desc')
    .limit(SHOP_ORDERS_A_PAGE)
    .offset((page - 1) * SHOP_ORDERS_A_PAGE)
    .execute();
  return rows.map((row) => {
    const {
      id,
      number,
      state,
      reason,
      heard_at,
      order_id,
      order_status,
      written,
      write_error,
      write_due_at,
      sale,
    } = row;
    return {
      ...{ id, number, state, reason, heard_at, order_id, order_status, written, write_error, write_due_at },
      faults: faultsOf(row, language),
      fields: sale && fieldsOf(place, sale),
    };
  });
}
