import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { ADMIN_EMAIL, createFirm, north, signIn } from '../firm.ts';
import { startProcess } from '../serverProcess.ts';
import { shopifyOrder, shopifyWebhook } from './shopify.ts';
import { send } from './standInShop.ts';
import { wooOrder, wooWebhook } from './woo.ts';

const SECRET = 'burst';

/** Half are WooCommerce's and half Shopify's. */
async function webhooksFor(admin, { company, place }, count) {
  const connect = async (kind) =>
    new URL(
      (
        await admin.post(`/companies/${company.id}/shops`, {
          shop: { kind, place_id: place.id, secret: SECRET },
        })
      ).webhook_url,
    ).pathname;
  const [woo, shopify] = [await connect('woocommerce'), await connect('shopify')];
  const now = new Date().toISOString();
  return Array.from({ length: count }, (_, n) => {
    const { lat: latitude, lng: longitude } = north(500 + n);
    const door = { address1: `${n + 1} Park Road`, latitude, longitude };
    return n % 2
      ? wooWebhook(woo, SECRET, 'order.created', wooOrder(n, now, { shipping: { address_1: door.address1 } }))
      : shopifyWebhook(shopify, SECRET, 'orders/create', shopifyOrder(n, now, { shipping_address: door }));
  });
}

/**
 * Sends `count` webhooks to a real process, `atOnce` at a time, and waits until they are booked. With `kill`, the
 * server dies by SIGKILL once while they are coming, and once while it is booking. Only a webhook that got no answer
 * is sent again, so any that was answered and not stored is missed.
 */
export async function runBurst(store, { count, atOnce, kill = false }) {
  let server = await startProcess(store);
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  const booked = async () =>
    Number((await admin.send('GET', '/orders?page=1&per_page=1')).headers.get('content-range').split('/')[1]);
  async function restart() {
    await server.kill();
    server = await startProcess(store);
  }
  try {
    const firm = await createFirm(() => server.url, admin);
    const webhooks = await webhooksFor(admin, firm, count);
    const waits = [];
    let restarting;
    async function deliver(webhook) {
      await restarting;
      const sent = performance.now();
      const status = await send({ ...webhook, url: server.url + webhook.url }).catch((error) =>
        kill ? null : Promise.reject(error),
      );
      if (status === null) return deliver(webhook);
      if (status !== 200) throw new Error(`A webhook was answered ${status}.`);
      if (waits.push(performance.now() - sent) === count >> 1 && kill) restarting = restart();
    }
    const began = performance.now();
    const inTurn = pLimit(atOnce);
    await Promise.all(webhooks.map((webhook) => inTurn(deliver, webhook)));
    await restarting;
    const answeredSeconds = (performance.now() - began) / 1000;

    let bookedAtKill;
    for (let now = 0; now < count && performance.now() - began < 180_000; now = await booked()) {
      if (kill && now > 0 && bookedAtKill === undefined) {
        bookedAtKill = now;
        await restart();
      }
      await sleep(kill && !bookedAtKill ? 10 : 250);
    }
    const bookedSeconds = (performance.now() - began) / 1000;
    // A double would come after the last that was waited for.
    await sleep(500);
    const doors = [];
    for (let page = 1; page <= Math.ceil((await booked()) / 500); page++)
      doors.push(
        ...(await admin.get(`/orders?page=${page}&per_page=500`)).map(({ address_line_1 }) => address_line_1),
      );
    const distinct = new Set(doors).size;
    return {
      waits,
      answeredSeconds,
      bookedSeconds,
      bookedAtKill,
      lost: count - distinct,
      doubled: doors.length - distinct,
    };
  } finally {
    await server.kill();
  }
}
