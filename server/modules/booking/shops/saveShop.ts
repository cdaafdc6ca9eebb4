import { randomBytes } from 'node:crypto';
import type { NewShop, ShopChanges, ShopKind } from '../../../../domain/booking/shops.ts';
import type { Company } from '../../../../domain/entities/company.ts';
import { company } from '../../../../domain/entities/company.ts';
import { ref } from '../../../../domain/entities/fields.ts';
import { takesOrdersOf } from '../../../../domain/firm/takesOrdersOf.ts';
import type { ShopRow } from '../../../db/tables/shops.ts';
import { findCompany } from '../../firm/network/findCompany.ts';
import { mayCallPrivate } from '../../platform/outside/postOutside.ts';
import { audit } from '../../platform/records/audit.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { seal } from '../../platform/secrets/seal.ts';
import { newToken } from '../../platform/secrets/tokens.ts';
import type { Work } from '../../platform/work/work.ts';
import { takeInNotices } from './notices.ts';
import { readShop } from './readShops.ts';
import { findShop, lockShopOrders } from './shopRows.ts';

const KIND_NAMES = { woocommerce: 'WooCommerce', shopify: 'Shopify' };

/** In hex, which WooCommerce has no HTML entity to find in. */
export const newShopSecret = (): string => randomBytes(32).toString('hex');

/** People paste the address of whatever page of their shop is open. */
function baseUrlOf(kind: ShopKind, typed: string): string {
  const { origin, hostname, pathname, protocol } = new URL(typed);
  if (kind === 'woocommerce')
    return origin + pathname.replace(/\/(wp-admin|wp-json)(\/.*)?$/, '').replace(/\/+$/, '');
  const store = hostname === 'admin.shopify.com' && /^\/store\/([\w-]+)/.exec(pathname)?.[1];
  if (store) return `https://${store}.myshopify.com`;
  if (hostname.endsWith('.myshopify.com')) return `https://${hostname}`;
  if (protocol === 'http:' && !mayCallPrivate()) throw invalid({ url: 'shop_https' });
  return origin;
}

async function checkSite(work: Work, company: Company, place_id: number): Promise<void> {
  await checkReferences(work, { place_id: ref('places') }, { place_id });
  const place = await work.db
    .selectFrom('places')
    .selectAll()
    .where('id', '=', place_id)
    .executeTakeFirstOrThrow();
  if (!takesOrdersOf(place, company)) throw invalid({ place_id: 'other_company' });
}

/** A stored secret is never sent to another address than it was entered for. */
async function credentialsOf(
  { db }: Work,
  kind: ShopKind,
  given: ShopChanges,
  before?: ShopRow,
): Promise<Partial<ShopRow>> {
  const url = given.url === undefined ? (before?.url ?? null) : given.url && baseUrlOf(kind, given.url);
  const api_key = given.api_key === undefined ? (before?.api_key ?? null) : given.api_key;
  const isSame = url === before?.url && api_key === before.api_key;
  if (isSame && given.api_secret === undefined) return {};
  if (url && before?.api_secret && given.api_secret === undefined)
    throw invalid({ api_secret: 'shop_secret_again' });
  if (given.api_secret && !url) throw invalid({ url: 'required' });
  if (given.api_secret && !api_key && kind === 'woocommerce') throw invalid({ api_key: 'required' });
  return {
    ...{ url, api_key, api_secret: given.api_secret ? await seal(db, given.api_secret) : null },
    ...{
      access_token: null,
      access_until: null,
      answered_at: null,
      failing_since: null,
      resting_until: null,
    },
    ...(url !== before?.url && { registered_at: null }),
  };
}

function rulesIn({
  methods,
  postcodes,
  date_field,
  slot_field,
  date_order,
  tells_buyer,
  paused,
}: ShopChanges): Partial<ShopRow> {
  return { methods, postcodes, date_field, slot_field, date_order, tells_buyer, paused };
}

/** Who connected or removed a shop stands in its company's history. */
function logChange(
  work: Work,
  { company_id }: ShopRow,
  before: string | null,
  after: string | null,
): Promise<void> {
  return audit(work, {
    resource: 'companies',
    record_id: company_id,
    action: 'updated',
    changes: { shop: { before, after } },
  });
}

export async function connectShop(work: Work, companyId: number, given: NewShop): Promise<number> {
  const { kind, place_id } = given;
  const owner = await lockRecord<Company>(work, company, companyId);
  await checkSite(work, owner, place_id);
  const credentials = await credentialsOf(work, kind, given);
  const shop = await work.db
    .insertInto('shops')
    .values({
      ...{ company_id: companyId, place_id, kind, ...rulesIn(given), ...credentials },
      name:
        given.name ??
        (credentials.url
          ? new URL(credentials.url).host
          : `${owner.name.slice(0, 200)} · ${KIND_NAMES[kind]}`),
      hook_token: newToken(24),
      secret: await seal(work.db, given.secret ?? newShopSecret()),
      ...{ polled_until: work.now, poll_due_at: work.now, created_at: work.now },
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await logChange(work, shop, null, shop.name);
  return shop.id;
}

/** What waits or failed is tried again, as whatever stood in its way may just have been mended. */
export async function tryAgain(work: Work, shopId: number): Promise<void> {
  const own = work.db.updateTable('shop_orders').where('shop_id', '=', shopId);
  await own.set({ due: true }).where('state', '=', 'waiting').execute();
  await own.set({ write_due_at: work.now, write_tries: 0 }).where('write_error', 'is not', null).execute();
  await work.db.updateTable('shops').set({ poll_due_at: work.now }).where('id', '=', shopId).execute();
  work.announce('shop_notices', shopId);
}

export async function changeShop(work: Work, id: number, given: ShopChanges): Promise<void> {
  await lockShopOrders(work);
  const shop = await findShop(work, id);
  const { place_id = shop.place_id, secret } = given;
  if (place_id !== shop.place_id) await checkSite(work, await findCompany(work, shop.company_id), place_id);
  const changes = {
    ...{ place_id, name: given.name ?? shop.name, ...rulesIn(given) },
    ...(await credentialsOf(work, shop.kind, given, shop)),
    ...(secret && { secret: await seal(work.db, secret) }),
  };
  await work.db.updateTable('shops').set(changes).where('id', '=', id).execute();
  await tryAgain(work, id);
}

/** The orders that it booked stay. Those that wait would be lost, so that takes `force`. */
export async function removeShop(work: Work, id: number, force: boolean): Promise<ShopRow> {
  await lockShopOrders(work);
  const shop = await findShop(work, id);
  while (await takeInNotices(work));
  const { waiting } = await readShop(work, id);
  if (waiting > 0 && !force) throw conflict('shop_orders_waiting', { count: waiting });
  await work.db.deleteFrom('shops').where('id', '=', id).execute();
  await logChange(work, shop, shop.name, null);
  return shop;
}
