import { createHmac, randomBytes } from 'node:crypto';
import * as z from 'zod';
import type { Instant } from '../../../../../domain/time/instants.ts';
import { addSeconds } from '../../../../../domain/time/instants.ts';
import type { ShopRow } from '../../../../db/tables/shops.ts';
import { translate } from '../../../platform/texts/texts.ts';
import { readWooOrder } from '../read/readWooOrder.ts';
import type { Polled, ShopAnswer, ShopApi } from './shopApi.ts';
import { bodyOf, callShop, secretOf } from './shopApi.ts';

type Query = Record<string, string>;

const TOPICS = ['order.created', 'order.updated', 'order.deleted', 'order.restored'];
const PER_PAGE = '100';
/** An order in one of these is not ours to complete. */
const CLOSED = ['completed', 'cancelled', 'refunded', 'failed', 'trash'];

const webhooks = z.array(z.object({ id: z.int(), topic: z.string(), delivery_url: z.string() }));
const anyList = z.array(z.unknown());
const anyRecord = z.object({});

const escaped = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);

/** One-legged OAuth 1.0a, which is all that WooCommerce takes over plain HTTP. */
function signed(method: string, url: string, query: Query, key: string, secret: string): Query {
  const all = {
    ...query,
    oauth_consumer_key: key,
    oauth_nonce: randomBytes(16).toString('hex'),
    oauth_signature_method: 'HMAC-SHA256',
    oauth_timestamp: String(Math.floor(Date.now() / 1000)),
  };
  const pairs = Object.entries(all)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map((pair) => pair.map(escaped).join('='));
  const base = [method, url, pairs.join('&')].map(escaped).join('&');
  return { ...all, oauth_signature: createHmac('sha256', `${secret}&`).update(base).digest('base64') };
}

export function wooApi(shop: ShopRow): ShopApi {
  const key = shop.api_key ?? '';
  let dropsHeader = false;

  async function send(method: string, path: string, query: Query = {}, body?: object): Promise<ShopAnswer> {
    const secret = secretOf(shop.api_secret);
    const url = `${shop.url}/wp-json/wc/v3${path}`;
    const withQuery = (all: Query): string => `${url}?${new URLSearchParams(all)}`;
    if (url.startsWith('http:'))
      return callShop(method, () => withQuery(signed(method, url, query, key, secret)), {}, body);
    if (!dropsHeader) {
      const authorization = `Basic ${Buffer.from(`${key}:${secret}`).toString('base64')}`;
      const answer = await callShop(method, () => withQuery(query), { authorization }, body);
      if (answer.status !== 401) return answer;
      // Some hosts never hand that header to WordPress.
      dropsHeader = true;
    }
    return callShop(
      method,
      () => withQuery({ ...query, consumer_key: key, consumer_secret: secret }),
      {},
      body,
    );
  }
  const pagesIn = ({ headers }: ShopAnswer): number => Number(headers['x-wp-totalpages']) || 1;

  /** An order that changes meanwhile moves to the last page and shifts the rest. So each page starts where the last ended. */
  async function* changed(since: Instant, status: string): AsyncGenerator<Polled[]> {
    let [after, page] = [since.slice(0, 19), 1];
    for (;;) {
      const query = {
        status,
        modified_after: after,
        dates_are_gmt: 'true',
        orderby: 'modified',
        order: 'asc',
      };
      const answer = await send('GET', '/orders', { ...query, per_page: PER_PAGE, page: String(page) });
      const orders = bodyOf(answer, anyList).flatMap((order) => readWooOrder(order) ?? []);
      yield orders;
      if (page >= pagesIn(answer) || orders.length === 0) return;
      const next = addSeconds(orders.at(-1)?.sale?.said_at ?? since, -1).slice(0, 19);
      [after, page] = next > after ? [next, 1] : [after, page + 1];
    }
  }

  async function ourWebhooks(hookUrl: string): Promise<z.output<typeof webhooks>> {
    const all = bodyOf(await send('GET', '/webhooks', { per_page: PER_PAGE }), webhooks);
    return all.filter(({ delivery_url }) => delivery_url === hookUrl);
  }

  /** A note whose answer was lost is found the next time, by `mark`. */
  async function addNote(path: string, note: string, mark: string, customer_note: boolean): Promise<void> {
    const notes = bodyOf(await send('GET', `${path}/notes`), z.array(z.object({ note: z.string() })));
    if (!notes.some((each) => each.note.includes(mark)))
      bodyOf(await send('POST', `${path}/notes`, {}, { note, customer_note }), anyRecord);
  }

  return {
    test: async () => void bodyOf(await send('GET', '/orders', { per_page: '1' }), anyList),

    async *changedSince(since) {
      yield* changed(since, 'any');
      yield* changed(since, 'trash');
    },

    async register(delivery_url) {
      const ours = await ourWebhooks(delivery_url);
      for (const topic of TOPICS) {
        const hook = {
          name: 'Waybill',
          topic,
          delivery_url,
          secret: secretOf(shop.secret),
          status: 'active',
        };
        const id = ours.find((each) => each.topic === topic)?.id;
        bodyOf(
          await (id ? send('PUT', `/webhooks/${id}`, {}, hook) : send('POST', '/webhooks', {}, hook)),
          anyRecord,
        );
      }
    },

    async unregister(hookUrl) {
      for (const { id } of await ourWebhooks(hookUrl))
        bodyOf(await send('DELETE', `/webhooks/${id}`, { force: 'true' }), anyRecord);
    },

    async write(remoteId, { stage, link, firm, number, language }) {
      const path = `/orders/${encodeURIComponent(remoteId)}`;
      const words = (name: string): string =>
        translate(language, `shops.note.${name}`, { firm, link, number });
      const isOpen = stage !== 'cancelled' && stage !== 'delivered';
      if (stage !== 'cancelled')
        await addNote(path, words('tracking'), link.replace(/.*key=/, ''), shop.tells_buyer && isOpen);
      if (['attempted', 'partly', 'cancelled'].includes(stage))
        await addNote(path, words(stage), words(stage), false);
      if (stage !== 'delivered') return;
      const { status } = bodyOf(await send('GET', path), z.object({ status: z.string() }));
      if (!CLOSED.includes(status)) bodyOf(await send('PUT', path, {}, { status: 'completed' }), anyRecord);
    },
  };
}
