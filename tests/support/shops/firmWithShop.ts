import { allowPrivateAddresses } from '../endpoint.ts';
import { north } from '../firm.ts';
import { whenDone } from '../whenDone.ts';
import { shopifyWebhook, useShopifyShop } from './shopify.ts';
import { send } from './standInShop.ts';
import { useWooShop, wooWebhook } from './woo.ts';

export const SECRET = 'a secret';
export const KINDS = { woocommerce: useWooShop, shopify: useShopifyShop };
export const meta = (fields) => ({
  meta_data: Object.entries(fields).map(([key, value]) => ({ id: 1, key, value })),
});
export const attributes = (fields) => ({
  note_attributes: Object.entries(fields).map(([name, value]) => ({ name, value })),
});

/** Firms on this server that each have a shop: `bare` only hears webhooks, and `connected` has a stand-in to call. */
export function shopsOn(server) {
  const later = (seconds) => new Date(Date.parse(server.now()) + seconds * 1000).toISOString();
  const dayIn = (days) => later(days * 86_400).slice(0, 10);

  function watching(firm, record) {
    const { admin } = server;
    whenDone(() => server.admin.send('DELETE', `/shops/${record.id}?force=true`));
    const orders = async () =>
      (await server.admin.list('orders', { company_id: firm.company.id })).sort((a, b) => a.id - b.id);
    return {
      firm,
      record,
      orders,
      /** After the duties have had a turn. */
      order: async (seconds = 1) => server.pass(seconds).then(async () => (await orders()).at(-1)),
      heard: (query = '') => server.admin.get(`/shops/${record.id}/orders${query}`),
      state: () => server.admin.get(`/shops/${record.id}`),
      rules: (shop) => admin.put(`/shops/${record.id}`, { shop }),
      tickets: () => server.admin.list('tickets', { city_id: firm.city.id, kind: 'shop_changed' }),
    };
  }

  /** As the contract has it: a kind, a site and a secret. */
  async function bare(kind, more, given) {
    const firm = given ?? (await server.firm());
    const shop = { kind, place_id: firm.place.id, secret: SECRET, ...more };
    const record = await server.admin.post(`/companies/${firm.company.id}/shops`, { shop });
    const hook = (topic, order) =>
      (kind === 'shopify' ? shopifyWebhook : wooWebhook)(record.webhook_url, SECRET, topic, order);
    return { ...watching(firm, record), hook, tell: (topic, order) => send(hook(topic, order)) };
  }

  async function connected(kind, options, more) {
    allowPrivateAddresses();
    const firm = await server.firm();
    const shop = await KINDS[kind]({ now: server.now, ...options });
    return { ...watching(firm, await shop.connect(server.admin, firm, more)), shop };
  }

  async function giveTo(driver, order) {
    await server.admin.put(`/orders/${order.id}`, { order: { location: north(1000) } });
    await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id }, force: true });
    return driver;
  }

  return { later, dayIn, bare, connected, giveTo };
}
