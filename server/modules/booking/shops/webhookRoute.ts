import { createHmac, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import * as z from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import type { Notice } from '../../../../domain/booking/shopSales.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { shareOf } from '../../../db/shares.ts';
import type { ShopRow } from '../../../db/tables/shops.ts';
import { countLook } from '../../platform/limits/countLook.ts';
import { notFound, Refusal } from '../../platform/refusals/refusal.ts';
import { takeFileBodies } from '../../platform/routes/fileBodies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { PUBLIC } from '../../platform/routes/route.ts';
import { unseal } from '../../platform/secrets/seal.ts';
import type { App } from '../../platform/work/app.ts';
import { inBatches } from '../../platform/work/inBatches.ts';
import { transactOnce } from '../../platform/work/work.ts';
import { noteBurst } from './bursts.ts';
import type { NewNotice } from './notices.ts';
import { storeNotices } from './notices.ts';
import { jsonIn } from './read/loosely.ts';
import { readShopifyOrder } from './read/readShopifyOrder.ts';
import { readWooOrder } from './read/readWooOrder.ts';

const HEADERS = {
  woocommerce: { signature: 'x-wc-webhook-signature', topic: 'x-wc-webhook-topic' },
  shopify: { signature: 'x-shopify-hmac-sha256', topic: 'x-shopify-topic' },
} as const;

const TOPICS = new Map<string, Notice['how']>([
  ['order.created', 'created'],
  ['order.restored', 'restored'],
  ['order.deleted', 'deleted'],
  ['orders/create', 'created'],
  ['orders/delete', 'deleted'],
]);

const ENTITIES = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#039;': "'", '&#39;': "'" };

function signingKeys({ kind, secret, api_key, api_secret }: ShopRow): string[] {
  // A Shopify app signs with its client secret, and a webhook that was made by hand with the shop's own key.
  const sealed = kind === 'shopify' && api_key && api_secret ? [secret, api_secret] : [secret];
  const keys = sealed.flatMap((each) => unseal(each) ?? []);
  if (kind === 'shopify') return keys;
  // WooCommerce decodes HTML's entities in a secret before it signs.
  return keys.flatMap((key) => [
    key,
    key.replace(/&#?\w+;/g, (entity) => Reflect.get(ENTITIES, entity) ?? entity),
  ]);
}

function isSigned(shop: ShopRow, headers: IncomingHttpHeaders, body: Buffer): boolean {
  const given = Buffer.from(String(headers[HEADERS[shop.kind].signature] ?? ''), 'base64');
  return signingKeys(shop).some((key) => {
    const wanted = createHmac('sha256', key).update(body).digest();
    return given.length === wanted.length && timingSafeEqual(given, wanted);
  });
}

/** Undefined for a topic that is not about orders. Refusing those would have the shop turn its webhook off. */
function noticeIn({ kind }: ShopRow, headers: IncomingHttpHeaders, body: Buffer): Notice | undefined {
  const topic = String(headers[HEADERS[kind].topic] ?? 'order.updated').toLowerCase();
  if (!/^orders?[./]/.test(topic) || topic === 'orders/edited') return undefined;
  const order = (kind === 'shopify' ? readShopifyOrder : readWooOrder)(jsonIn(body.toString()));
  if (!order) throw new Refusal(400, 'shop_no_order');
  const how = TOPICS.get(topic) ?? 'updated';
  return { ...order, how, ...(how === 'deleted' && { sale: null }) };
}

/** A plugin of its own, as a signature is of the body's very bytes. A burst shares its look-ups and its commits. */
export async function shopWebhookRoute(api: Api): Promise<void> {
  const app = (): App => ({ ...api.app, db: shareOf(api.app.db, 'shop webhooks') });
  takeFileBodies(api);

  const findShop = inBatches<string, ShopRow | undefined>(async (tokens) => {
    const shops = await app()
      .db.selectFrom('shops')
      .selectAll()
      .where(isAnyOf('hook_token', [...new Set(tokens)]))
      .execute();
    return tokens.map((token) => shops.find(({ hook_token }) => hook_token === token));
  }, 1000);
  const store = inBatches<NewNotice, null>(async (notices) => {
    if (notices.length > 1) noteBurst(api.app);
    await transactOnce(app(), null, (work) => storeNotices(work, notices));
    return notices.map(() => null);
  }, 200);

  const callers = new WeakMap<object, ShopRow>();
  api.addHook('preParsing', async (request) => {
    const { token } = request.params as { token: string };
    const shop = /^[\w-]+$/.test(token) && (await findShop('all', token));
    if (!shop) {
      await countLook(request, `shop ${token}`);
      throw notFound();
    }
    callers.set(request, shop);
  });

  api.post(
    '/shop_webhooks/:token',
    {
      config: { ...PUBLIC, knowsItsCallers: true },
      schema: { params: z.object({ token: z.string().max(64) }), response: { 200: nothing } },
    },
    async (request) => {
      const { headers } = request;
      const shop = callers.get(request) as ShopRow;
      const body = (request.body as Buffer | undefined) ?? Buffer.alloc(0);
      // WooCommerce tries a new webhook with no signature, and wants exactly 200.
      if (shop.kind === 'woocommerce' && /^webhook_id=\d+$/.test(body.toString('latin1', 0, 40))) return {};
      if (!isSigned(shop, headers, body)) throw new Refusal(401, 'shop_signature');
      const notice = noticeIn(shop, headers, body);
      // Different orders can share WooCommerce's id of a delivery.
      const deliveryId = shop.kind === 'shopify' && headers['x-shopify-webhook-id'];
      const delivery_id = deliveryId ? String(deliveryId).slice(0, 255) : null;
      if (notice) await store('all', { ...notice, shop_id: shop.id, delivery_id, heard_at: api.app.clock() });
      return {};
    },
  );
}
