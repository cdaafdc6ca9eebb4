import { sql } from 'kysely';
import type { City } from '../../../../domain/entities/city.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import type { ShopOrderRow, ShopRow } from '../../../db/tables/shops.ts';
import { notifyUsers } from '../../platform/notifications/notifyUsers.ts';
import { inScope } from '../../platform/records/scope.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

export interface ShopInCity {
  shop: ShopRow;
  city: City;
}

export const HAS_API = sql<boolean>`(url is not null and api_secret is not null)`;

export const webhookUrl = (
  { publicUrl }: Pick<Reading, 'publicUrl'>,
  { hook_token }: Pick<ShopRow, 'hook_token'>,
): string => `${publicUrl}/api/v2/shop_webhooks/${hook_token}`;

export async function findShop({ db, actor }: Reading, id: number): Promise<ShopRow> {
  const shop = await db
    .selectFrom('shops')
    .selectAll()
    .where('id', '=', id)
    .where(inScope(actor, 'shops'))
    .executeTakeFirst();
  if (!shop) throw notFound();
  return shop;
}

export async function shopsInCities(
  { db }: Reading,
  ids: readonly number[],
): Promise<Map<number, ShopInCity>> {
  const rows = await db
    .selectFrom('shops')
    .selectAll()
    .select(
      sql<City>`(select to_jsonb(cities) from cities where id = (select city_id from companies where id = company_id))`.as(
        'city',
      ),
    )
    .where(isAnyOf('id', [...new Set(ids)]))
    .execute();
  return new Map(rows.map(({ city, ...shop }) => [shop.id, { shop, city }]));
}

/** Whatever reads a shop's orders in order to change them takes this first, so each is booked once. */
export async function lockShopOrders({ db }: Work): Promise<void> {
  await lockNamed(db, 'shop orders');
}

export async function changeShopOrder(
  { db }: Pick<Reading, 'db'>,
  id: number,
  changes: Partial<ShopOrderRow>,
): Promise<void> {
  await db.updateTable('shop_orders').set(changes).where('id', '=', id).execute();
}

/** Tells the office and the merchant's clerks, but for those who have yet to read the last such line. */
export async function tellOfShop(
  work: Work,
  shop: ShopRow,
  kind: 'shop_orders_waiting' | 'shop_failing',
): Promise<void> {
  const isToTell = sql`case user_type
        when 'admin' then true
        when 'manager' then service_area_ids = '{}'
          or (select service_area_id from places where id = ${shop.place_id}) = any(service_area_ids)
        when 'dispatcher' then id in (select user_id from user_permissions where company_id = ${shop.company_id})
      end
      and not exists (select from notifications
        where user_id = users.id and kind = ${kind} and message = ${shop.name} and not read)`;
  await notifyUsers(work, kind, shop.name, isToTell);
}
