import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { hasWebKit, openWebKit } from '../../support/webKit.ts';

const server = useServer({ realTime: true });

/** WebDriver cannot take a page offline, so the browser reaches the server through a relay that can be cut. */
async function startSignal() {
  const sockets = new Set();
  let isUp = true;
  const relay = createServer((socket) => {
    if (!isUp) return socket.destroy();
    sockets.add(socket);
    pipeline(socket, connect(new URL(server.url).port, '127.0.0.1'), socket, () => sockets.delete(socket));
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  function set(up) {
    isUp = up;
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => {
    set(false);
    relay.close();
  });
  return { url: `http://127.0.0.1:${relay.address().port}`, set };
}

test('in WebKit, a delivery with no signal outlasts a closed store and a reload, and is then sent', async ({
  skip,
}) => {
  skip(!hasWebKit(), 'WebKitWebDriver or Xvfb is not on PATH');
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('delivery_started', driver);
  const statusOf = async () => (await server.admin.get(`/orders/${order.id}`)).status;
  const signal = await startSignal();
  const phone = await openWebKit(`${signal.url}/driver`);
  await phone.type('code', (await server.admin.post(`/users/${driver.id}/sign_in_code`)).short_code);
  await phone.press('Use code', 'Not now');
  await expect.poll(() => phone.run('navigator.serviceWorker.controller !== null')).toBe(true);

  signal.set(false);
  // The store's connection is closed under the app at its next use.
  await phone.run(`((stores, { transaction } = stores) => {
      stores.transaction = function (...all) {
        stores.transaction = transaction;
        this.close();
        return this.transaction(...all);
      };
    })(IDBDatabase.prototype)`);
  await phone.press('I have arrived', 'Delivered');
  await phone.see('Steps saved to send: 2');
  await phone.reload();
  await phone.see('Steps saved to send: 2');
  expect(await statusOf()).toBe('delivery_started');
  signal.set(true);
  await expect.poll(statusOf).toBe('delivery_done');
});
