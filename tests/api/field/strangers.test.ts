import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { buildHttp } from '../../../server/http/buildHttp.ts';
import { clientOf } from '../../support/client.ts';
import { ADMIN_EMAIL, PASSWORD } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

/** Trusts no proxy, as installed. */
const server = useServer();

/** Two more servers on the same store, which believe a test about where it calls from. */
const trusting = [];
beforeAll(async () => {
  if (!server.app) return;
  vi.stubEnv('WAYBILL_TRUST_PROXY', '127.0.0.1');
  for (const _ of [1, 2]) {
    const http = await buildHttp(server.app, import.meta.dirname);
    trusting.push({ http, url: await http.listen({ port: 0, host: '127.0.0.1' }) });
  }
  vi.stubEnv('WAYBILL_TRUST_PROXY', '');
});
afterAll(() => Promise.all(trusting.map(({ http }) => http.close())));

let turn = 0;
let callers = 0;
const newAddress = () => `10.9.${++callers >> 8}.${callers % 256}`;
const from = (address) => ({ 'x-forwarded-for': address });
const send = (address, method, path, body) =>
  clientOf(() => trusting[turn++ % 2].url).send(method, path, body, from(address));
const pathOf = (order) => `/api/v2${new URL(order.tracking_url).pathname}`;
const keyOf = (order) => new URL(order.tracking_url).search;
const unlock = (order, body, address = newAddress()) =>
  send(address, 'POST', `${pathOf(order)}/unlock`, body);
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const tally = (replies) =>
  replies.reduce((counts, { status }) => Object.assign(counts, { [status]: (counts[status] ?? 0) + 1 }), {});

async function newOrders(count, more) {
  const firm = await server.firm();
  return times(count, () => firm.order({ assign_policy: 'manual', phone: '07700 900123', ...more }));
}

describe('unlocking', () => {
  test('takes the email or the last four digits, and a right one is never counted', async () => {
    const [order] = await newOrders(1);
    const address = newAddress();
    const digits = ['0123', ' 01 23', '０１２３'].map((phone_digits) => ({ phone_digits }));
    for (const body of [...digits, ...digits, { email: ' CARA@example.com ' }]) {
      const { key } = (await unlock(order, body, address)).body;
      expect((await send(address, 'GET', `${pathOf(order)}?key=${key}`)).body.access).toBe('open');
    }
  });

  test('takes nothing else, nor what the order lacks', async () => {
    const [order] = await newOrders(1);
    const [noPhone] = await newOrders(1, { phone: null });
    const [noEmail] = await newOrders(1, { email: null });
    const replies = [
      await unlock(order, { postal_code: order.postal_code }),
      await unlock(order, { phone_digits: '123' }),
      await unlock(order, { phone_digits: '0123', email: 'other@example.com' }),
      await unlock(noPhone, { phone_digits: '' }),
      await unlock(noPhone, { phone_digits: '0000' }),
      await unlock(noEmail, { email: null }),
    ];
    expect(tally(replies)).toEqual({ 422: 6 });
  });

  test('gives a key that ends when the contact is corrected, unlike the link’s', async () => {
    const [order] = await newOrders(1);
    const { key } = (await unlock(order, { email: order.email })).body;
    await server.admin.put(`/orders/${order.id}`, { order: { email: 'right@example.com' } });
    const access = async (query) => (await send(newAddress(), 'GET', pathOf(order) + query)).body.access;
    expect([await access(`?key=${key}`), await access(keyOf(order))]).toEqual(['locked', 'open']);
  });

  test('has five tries an hour for an order and ten at its digits, from however many addresses at once', async () => {
    const [order] = await newOrders(1);
    const guesses = async () => tally(await times(9, (n) => unlock(order, { phone_digits: `900${n}` })));
    expect(await guesses()).toEqual({ 422: 5, 429: 4 });
    await server.pass(600);
    const refused = await unlock(order, { phone_digits: '0123' });
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '3000']);
    await server.pass(3000);
    expect(await guesses()).toEqual({ 422: 5, 429: 4 });
    await server.pass(3600);
    expect(await guesses()).toEqual({ 429: 9 });
    expect((await unlock(order, { email: order.email })).status).toBe(200);
  });

  test('has few tries for one network over many orders', async () => {
    const orders = await newOrders(9);
    const address = newAddress();
    const replies = await times(27, (n) => unlock(orders[n % 9], { phone_digits: '9999' }, address));
    expect(tally(replies)).toEqual({ 422: 20, 429: 7 });
  });

  test('has few tries for many networks over many orders, and the email then still opens', async () => {
    const [order] = await newOrders(1);
    const guess = (n) => send(newAddress(), 'POST', `${pathOf(order)}${n}/unlock`, { phone_digits: '9999' });
    expect(tally(await times(305, guess))).toEqual({ 404: 300, 429: 5 });
    expect((await unlock(order, { email: order.email })).status).toBe(200);
  });
});

describe('walking ids', () => {
  test('stops after ten orders, though the same ten, a link and the right digits still open', async () => {
    const [last, ...orders] = await newOrders(16);
    const address = newAddress();
    const walk = () => times(15, (n) => send(address, 'GET', pathOf(orders[n])));
    const first = await walk();
    expect(tally(first)).toEqual({ 200: 10, 429: 5 });
    expect(first.find(({ status }) => status === 429).headers.get('retry-after')).toBe('3600');
    expect((await walk()).map(({ status }) => status)).toEqual(first.map(({ status }) => status));
    expect((await send(address, 'GET', pathOf(last) + keyOf(last))).body.access).toBe('open');
    expect((await unlock(last, { phone_digits: '0124' }, address)).body.code).toBe('no_match');
    expect((await unlock(last, { phone_digits: '0123' }, address)).status).toBe(200);
    await server.pass(3600);
    expect((await send(address, 'GET', pathOf(last))).status).toBe(200);
  });

  test('then learns nothing from any public route that takes an id', async () => {
    const [order] = await newOrders(1);
    const address = newAddress();
    await times(10, (n) => send(address, 'GET', `${pathOf(order)}${n}`));
    // The ids of booking pages are no secret: `GET /book` lists them.
    const takesASecret = /^\/(api\/v2|t)\/(?!book\/:id).*:/;
    const routes = server.http.accessRules.filter(
      ({ access, url, method }) => access === 'public' && method !== 'HEAD' && takesASecret.test(url),
    );
    expect(routes.length).toBeGreaterThan(8);
    const body = JSON.stringify({
      email: 'a@example.com',
      stars: 5,
      wanted: true,
      day: '2030-01-01',
      leave: null,
      refund: 0,
    });
    for (const { method, url } of routes) {
      for (const externalId of [order.external_id, 'none']) {
        const path = url.replace(':external_id', externalId).replace(/:\w+/g, order.company_id);
        const request = { method, headers: from(address), body: method === 'GET' ? undefined : body };
        const { status } = await fetch(`${trusting[0].url}${path}?key=guess`, request);
        expect([method, url, status]).toEqual([method, url, 429]);
      }
    }
  });

  test.each([
    ['an IPv6 network', 10, (n) => `2001:db8:1:1:${n}::${n}`],
    [
      'an IPv4 address, however it is written',
      10,
      (n) => ['192.0.2.9', '::ffff:192.0.2.9', '::ffff:c000:209', `192.0.2.9:${n}`][n % 4],
    ],
    ['an IPv6 site', 100, (n) => `2001:db8:2:${n}::1`],
  ])('%s is one caller', async (_name, allowed, addressOf) => {
    const replies = await times(allowed + 4, (n) => send(addressOf(n), 'GET', `/track/1/none-${n}`));
    expect(tally(replies)).toEqual({ 404: allowed, 429: 4 });
  });

  test('is not held back by a count from a clock that was ahead', async () => {
    const address = newAddress();
    const walk = async (name) => tally(await times(11, (n) => send(address, 'GET', `/track/1/${name}${n}`)));
    server.tick(86_400);
    const whileAhead = await walk('a');
    server.tick(-86_400);
    expect(whileAhead).toEqual({ 404: 10, 429: 1 });
    expect(await walk('b')).toEqual({ 404: 10, 429: 1 });
  });
});

describe('streams', () => {
  function ask(url, path, address) {
    const socket = connect(Number(new URL(url).port), '127.0.0.1');
    onTestFinished(() => void socket.destroy());
    socket.write(`GET ${path} HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: ${address}\r\n\r\n`);
    return socket;
  }
  async function open(url, order, query, address) {
    const socket = ask(url, `${pathOf(order)}/live${query}`, address);
    const [head] = await once(socket, 'data');
    return { socket, status: Number(String(head).split(' ')[1]) };
  }

  test('one client has a share, with the key and without, and takes nothing from another', async () => {
    const [order] = await newOrders(1);
    const [{ url }, address] = [trusting[0], newAddress()];
    for (const query of ['', keyOf(order)]) {
      expect(tally(await times(25, () => open(url, order, query, address)))).toEqual({ 200: 20, 429: 5 });
      expect((await open(url, order, query, newAddress())).status).toBe(200);
    }
  });

  test.each([
    ['before the first byte', (socket) => once(socket, 'connect').then(() => socket.end())],
    ['with a reset', (socket) => once(socket, 'connect').then(() => socket.resetAndDestroy())],
    ['after the first byte', (socket) => once(socket, 'data').then(() => socket.destroy())],
  ])('one that is dropped %s is freed', async (_when, drop) => {
    const [order] = await newOrders(1);
    const [{ url }, address] = [trusting[0], newAddress()];
    await times(30, () => drop(ask(url, `${pathOf(order)}/live${keyOf(order)}`, address)));
    async function wholeShare() {
      const streams = await times(20, () => open(url, order, keyOf(order), address));
      for (const { socket } of streams) socket.destroy();
      return tally(streams);
    }
    await expect.poll(wholeShare, { interval: 200 }).toEqual({ 200: 20 });
  });

  test('behind a proxy that is not trusted, every customer’s link streams while a stranger is held back', async () => {
    const orders = await newOrders(30);
    const strangers = await times(30, (n) => open(server.url, orders[n], '', newAddress()));
    expect(tally(strangers)).toEqual({ 200: 10, 429: 20 });
    const customers = await times(30, (n) => open(server.url, orders[n], keyOf(orders[n]), newAddress()));
    expect(tally(customers)).toEqual({ 200: 30 });
  });
});

describe('a proxy that is not trusted', () => {
  const signIn = (email, password, address) =>
    server.anonymous.send('POST', '/user_sessions', { user_session: { email, password } }, from(address));

  test('gives a stranger no more guesses, and lets staff in from where they have signed in before', async () => {
    const { email } = await (await server.firm()).staff('manager');
    expect((await signIn(email, PASSWORD, '192.0.2.1')).status).toBe(200);
    expect(tally(await times(22, () => signIn(email, 'guess', newAddress())))).toEqual({ 401: 20, 429: 2 });
    expect((await signIn(email, PASSWORD, '192.0.2.1')).status).toBe(200);
    expect((await signIn(ADMIN_EMAIL, PASSWORD, newAddress())).status).toBe(200);
  });

  test('is named on the Health page with the remedy, and a trusted one is not', async () => {
    const proxyAt = async (url, headers) =>
      (await clientOf(() => url, server.admin.token).get('/health', undefined, headers)).untrusted_proxy;
    const named = { address: '127.0.0.1', setting: 'WAYBILL_TRUST_PROXY=127.0.0.1' };
    await server.pass(3600);
    expect(await proxyAt(server.url, { referer: `${server.url}/` })).toBeNull();
    expect(await proxyAt(server.url, { referer: 'https://firm.example/' })).toEqual({
      ...named,
      cause: 'names_nobody',
    });
    await server.anonymous.get('/config', undefined, from('192.0.2.1'));
    expect(await proxyAt(server.url)).toEqual({ ...named, cause: 'not_trusted' });

    const { url } = trusting[1];
    expect(await proxyAt(url, { ...from('192.0.2.1'), referer: 'https://firm.example/' })).toBeNull();
    expect(await proxyAt(url, from('192.0.2.1, 10.0.0.2'))).toMatchObject({
      setting: 'WAYBILL_TRUST_PROXY=127.0.0.1,10.0.0.2',
    });
  });
});

test('guesses at a password from all over an IPv6 network are one caller’s', async () => {
  const user_session = { email: 'nobody@example.com', password: 'guess' };
  const replies = await times(22, (n) =>
    send(`2001:db8:3::${n}`, 'POST', '/user_sessions', { user_session }),
  );
  expect(tally(replies)).toEqual({ 401: 20, 429: 2 });
});
