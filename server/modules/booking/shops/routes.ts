import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import type { ShopOrder } from '../../../../domain/booking/shops.ts';
import {
  newShop,
  SHOP_ORDER_STATES,
  shopChanges,
  shopOrderMending,
  shopOrderReply,
  shopReply,
} from '../../../../domain/booking/shops.ts';
import { valueAt } from '../../../../domain/collections/lists.ts';
import { id } from '../../../../domain/entities/fields.ts';
import type { ShopOrderRow } from '../../../db/tables/shops.ts';
import { ignoreFailure } from '../../platform/outside/states.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import type { App } from '../../platform/work/app.ts';
import type { Work } from '../../platform/work/work.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { apiOf, registerWebhooks, withShop } from './api/withShop.ts';
import { bookByHand } from './bookOrSkip.ts';
import { listShopOrders, listShops, readShop } from './readShops.ts';
import { changeShop, connectShop, newShopSecret, removeShop, tryAgain } from './saveShop.ts';
import type { ShopInCity } from './shopRows.ts';
import { changeShopOrder, findShop, lockShopOrders, shopsInCities, webhookUrl } from './shopRows.ts';

/** Runs a person's command on one of a shop's orders, and gives it afresh. */
function actOnShopOrder(
  request: FastifyRequest<{ Params: { id: number } }>,
  command: (work: Work, place: ShopInCity, row: ShopOrderRow) => Promise<void>,
): Promise<Pick<ShopOrder, 'id' | 'order_id'>> {
  return act(request, async (work) => {
    await lockShopOrders(work);
    const found = work.db.selectFrom('shop_orders').where('id', '=', request.params.id);
    const row = await found.selectAll().executeTakeFirst();
    if (!row) throw notFound();
    await findShop(work, row.shop_id);
    await command(work, valueAt(await shopsInCities(work, [row.shop_id]), row.shop_id), row);
    return found.select(['id', 'order_id']).executeTakeFirstOrThrow();
  });
}

function shopOrderRoutes(api: Api): void {
  const querystring = z.object({
    state: z.enum(SHOP_ORDER_STATES).optional(),
    page: z.coerce.number().int().min(1).max(100_000).optional(),
  });
  api.get(
    '/shops/:id/orders',
    {
      config: allow('shops', 'read'),
      schema: { params: byId, querystring, response: { 200: z.array(shopOrderReply) } },
    },
    (request) => listShopOrders(readingFor(request), request.params.id, request.query, languageOf(request)),
  );

  const config = allow('shops', 'edit');
  const schema = { params: byId, response: { 200: z.object({ id: z.int(), order_id: z.int().nullable() }) } };
  const body = z.object({ order: shopOrderMending.optional() });
  api.post('/shop_orders/:id/book', { config, schema: { ...schema, body } }, (request) =>
    actOnShopOrder(request, (work, place, row) => bookByHand(work, place, row, request.body.order ?? {})),
  );
  api.put('/shop_orders/:id/set_aside', { config, schema }, (request) =>
    actOnShopOrder(request, async (work, _place, row) => {
      if (row.order_id) throw conflict('shop_order_booked');
      await changeShopOrder(work, row.id, { state: 'set_aside', due: false });
    }),
  );
}

function connectionRoutes(api: Api): void {
  const { app } = api;
  const config = allow('shops', 'edit');
  const schema = { params: byId, response: { 200: shopReply } };

  api.post('/shops/:id/test', { config, schema }, async (request) => {
    const shop = await findShop(readingFor(request), request.params.id);
    await withShop(app, shop, 'test', (theirs) => theirs.test());
    return transact(app, viewerOf(request), async (work) => {
      await lockShopOrders(work);
      await tryAgain(work, shop.id);
      return readShop(work, shop.id);
    });
  });

  api.post('/shops/:id/register', { config, schema }, async (request) => {
    await registerWebhooks(app, await findShop(readingFor(request), request.params.id));
    return readShop(readingFor(request), request.params.id);
  });

  const response = { 200: z.object({ secret: z.string() }) };
  api.post('/shops/:id/secret', { config, schema: { params: byId, response } }, async (request) => {
    const secret = newShopSecret();
    await transact(app, viewerOf(request), (work) => changeShop(work, request.params.id, { secret }));
    await passOnSecret(app, request.params.id);
    return { secret };
  });
}

/** Webhooks that we registered would go on signing with the old one. If the shop is down, the hourly check does it. */
async function passOnSecret(app: App, shopId: number): Promise<void> {
  const shop = await findShop(reading(app, null), shopId);
  if (shop.registered_at && shop.api_secret) await registerWebhooks(app, shop).catch(ignoreFailure);
}

export function shopRoutes(api: Api): void {
  const { app } = api;
  const one = { params: byId, response: { 200: shopReply } };
  const querystring = z.object({ company_id: id().optional() });
  api.get(
    '/shops',
    { config: allow('shops', 'read'), schema: { querystring, response: { 200: z.array(shopReply) } } },
    (request) => listShops(readingFor(request), request.query),
  );
  api.get('/shops/:id', { config: allow('shops', 'read'), schema: one }, (request) =>
    readShop(readingFor(request), request.params.id),
  );

  api.post(
    '/companies/:id/shops',
    { config: allow('shops', 'create'), schema: { ...one, body: z.object({ shop: newShop }) } },
    (request) =>
      act(request, async (work) =>
        readShop(work, await connectShop(work, request.params.id, request.body.shop)),
      ),
  );

  api.put(
    '/shops/:id',
    { config: allow('shops', 'edit'), schema: { ...one, body: z.object({ shop: shopChanges }) } },
    async (request) => {
      const { params, body } = request;
      await act(request, (work) => changeShop(work, params.id, body.shop));
      if (body.shop.secret) await passOnSecret(app, params.id);
      return readShop(readingFor(request), params.id);
    },
  );

  const removal = {
    params: byId,
    querystring: z.object({ force: z.enum(['true', 'false']).optional() }),
    response: { 200: nothing },
  };
  api.delete('/shops/:id', { config: allow('shops', 'delete'), schema: removal }, async (request) => {
    const shop = await transact(app, viewerOf(request), (work) =>
      removeShop(work, request.params.id, request.query.force === 'true'),
    );
    // A shop that cannot be reached turns its webhooks off by itself, once they fail.
    if (shop.registered_at) await apiOf(app, shop).unregister(webhookUrl(app, shop)).catch(ignoreFailure);
    return {};
  });

  connectionRoutes(api);
  shopOrderRoutes(api);
}
