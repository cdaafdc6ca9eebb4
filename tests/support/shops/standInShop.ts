// What the two stand-in shops share. They are written from the shops' published docs, and no real shop was called.
import { execFileSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { whenDone } from '../whenDone.ts';

export const signatureOf = (secret, body) => createHmac('sha256', secret).update(body).digest('base64');

/** A key and its self-signed certificate, in one text. */
function selfSigned() {
  const kind = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-subj', '/CN=shop'];
  const pem = execFileSync('openssl', ['req', '-x509', ...kind, '-keyout', '-'], { stdio: 'pipe' });
  return { key: pem, cert: pem };
}

/**
 * Serves `answer(call)`, which gives `[status, body, headers]`, until the test ends.
 *
 * - `failures`: each call takes the first. It is an answer to give instead, or `'lost'`: done, and never answered.
 *   One with `on` waits for a call whose method, path and body match that pattern.
 * - `isQuiet`: no webhook is sent. `sent` has them all, to be sent late or again with `send`.
 */
export async function standInShop(shop, answer, { tls = false } = {}) {
  Object.assign(shop, { calls: [], failures: [], sent: [], isQuiet: false });
  async function serve(request, response) {
    const { method, headers } = request;
    const call = { method, headers, url: new URL(request.url, shop.url), body: await text(request) };
    shop.calls.push(call);
    const isDue = shop.failures[0]?.on?.test(`${method} ${call.url.pathname} ${call.body}`) ?? true;
    const failure = isDue ? shop.failures.shift() : undefined;
    const instead = failure?.answer ?? failure;
    const [status, body, more] = Array.isArray(instead) ? instead : await answer(call);
    if (instead === 'lost') return response.destroy();
    response.writeHead(status, { 'content-type': 'application/json', ...more }).end(JSON.stringify(body));
  }
  const server = (tls ? https.createServer(selfSigned(), serve) : http.createServer(serve)).listen(
    0,
    '127.0.0.1',
  );
  await once(server, 'listening');
  whenDone(() => server.close().closeAllConnections());

  return Object.assign(shop, {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`,
    /** Connects it to the firm's company and site, and has its webhooks registered. Gives Waybill's record of it. */
    async connect(client, { company, place }, more = {}) {
      const fields = { kind: shop.kind, place_id: place.id, url: shop.url, ...shop.keys, ...more };
      const { id } = await client.post(`/companies/${company.id}/shops`, { shop: fields });
      shop.id = id;
      return client.post(`/shops/${id}/register`);
    },
  });
}

/** Posts a webhook as `wooWebhook` or `shopifyWebhook` made it. Gives the status. `fetch` would cost more than the answer does. */
export async function send({ url, headers, body }) {
  const [response] = await once(http.request(url, { method: 'POST', headers }).end(body), 'response');
  await text(response);
  return response.statusCode;
}
