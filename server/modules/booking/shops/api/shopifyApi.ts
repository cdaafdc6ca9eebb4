import * as z from 'zod';
import type { ShopRow } from '../../../../db/tables/shops.ts';
import type { App } from '../../../platform/work/app.ts';
import type { ShopApi } from './shopApi.ts';
import { shopifyClient } from './shopifyClient.ts';
import { writeFulfilment } from './shopifyFulfilment.ts';
import { ordersChangedSince, readOneOrder } from './shopifyOrders.ts';

/** No poll shows an order that was deleted, so only its webhook can say so. */
const TOPICS = ['ORDERS_CREATE', 'ORDERS_UPDATED', 'ORDERS_CANCELLED', 'ORDERS_DELETE'];

const SUBSCRIPTIONS = 'query Subscriptions { webhookSubscriptions(first: 100) { nodes { id topic uri } } }';
const SUBSCRIBE = `mutation Subscribe($topic: WebhookSubscriptionTopic!, $uri: String!) {
  webhookSubscriptionCreate(topic: $topic, webhookSubscription: { uri: $uri }) { userErrors { field message } } }`;
const UNSUBSCRIBE =
  'mutation Unsubscribe($id: ID!) { webhookSubscriptionDelete(id: $id) { userErrors { field message } } }';

const subscription = z.object({ id: z.string(), topic: z.string(), uri: z.string() });
const subscriptions = z.object({ webhookSubscriptions: z.object({ nodes: z.array(subscription) }) });

export function shopifyApi(app: App, shop: ShopRow): ShopApi {
  const ask = shopifyClient(app, shop);
  const oursAt = async (hookUrl: string): Promise<z.output<typeof subscription>[]> =>
    (await ask(SUBSCRIPTIONS, {}, subscriptions)).webhookSubscriptions.nodes.filter(
      ({ uri }) => uri === hookUrl,
    );

  return {
    test: () => readOneOrder(ask),
    changedSince: (since) => ordersChangedSince(ask, since),
    async register(uri) {
      const ours = await oursAt(uri);
      for (const topic of TOPICS)
        if (!ours.some((each) => each.topic === topic)) await ask(SUBSCRIBE, { topic, uri }, z.object({}));
    },
    async unregister(hookUrl) {
      for (const { id } of await oursAt(hookUrl)) await ask(UNSUBSCRIBE, { id }, z.object({}));
    },
    write: (remoteId, progress) => writeFulfilment(ask, shop, remoteId, progress),
  };
}
