import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { see } from '../../support/expectPage.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { freePorts } from '../../support/freePorts.ts';
import { AS_FILE, addMap } from '../../support/maps.ts';
import { findProgram } from '../../support/programs.ts';
import { startProcess, WITH_ADMIN } from '../../support/serverProcess.ts';
import { emptyStore, hasPostgres, scratchFolder } from '../../support/stores.ts';

const open = useBrowser();
beforeEach(({ skip }) =>
  skip(
    !hasPostgres() || !findProgram('nginx') || !findProgram('openssl'),
    'PostgreSQL, nginx or openssl is not on PATH',
  ),
);

const FORWARDING = `proxy_http_version 1.1; proxy_set_header Host $host;
  proxy_set_header X-Forwarded-For $remote_addr; proxy_set_header X-Forwarded-Proto $scheme;`;

const passing = (directives) => (port, upstream) =>
  `map $http_upgrade $connection_upgrade { default upgrade; '' close; }
  upstream waybill { ${upstream} }
  server { listen 127.0.0.1:${port}; location / { proxy_pass http://waybill; ${directives} } }`;

/** The manual's block, with only its addresses and the certificate's place changed. It listens for plain HTTP as well. */
function documented(port, upstream, securePort, cwd) {
  const certificate = ['-subj', '/CN=127.0.0.1', '-keyout', 'dispatch.key', '-out', 'dispatch.pem'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...certificate], {
    cwd,
    stdio: 'ignore',
  });
  return /```nginx\n(.*?)```/s
    .exec(readFileSync('docs/operating.md', 'utf8'))[1]
    .replace('server 127.0.0.1:3000;', upstream)
    .replace('listen 443 ssl;', `listen 127.0.0.1:${securePort} ssl; listen 127.0.0.1:${port};`)
    .replaceAll('/etc/ssl', cwd);
}

/** Two servers on one database, behind an nginx that takes them in turn. */
async function behindNginx(configure, env, isSecure = false) {
  const [store, folder, [port, securePort, ...ports]] = [
    await emptyStore(),
    scratchFolder(),
    await freePorts(4),
  ];
  const url = `http://127.0.0.1:${port}`;
  const publicUrl = isSecure ? `https://127.0.0.1:${securePort}` : url;
  const start = (own) =>
    startProcess(store, { ...WITH_ADMIN, WAYBILL_PUBLIC_URL: publicUrl, ...env }, ['--port', String(own)]);
  const servers = [await start(ports[0]), await start(ports[1])];
  onTestFinished(() => Promise.all(servers.map(({ kill }) => kill())));

  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const upstream = ports.map((own) => `server 127.0.0.1:${own};`).join(' ');
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary.join(' ')}
      ${configure(port, upstream, securePort, folder)} }`,
  );
  const nginx = spawn(findProgram('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log']);
  onTestFinished(() => nginx.kill() && once(nginx, 'exit'));
  await vi.waitFor(() => fetch(`${url}/healthz`), 30_000);

  const admin = await signIn(() => url, ADMIN_EMAIL);
  return { url, admin, order: await (await createFirm(() => url, admin)).order() };
}

async function statusFrom(localAddress, url) {
  const [response] = await once(get(url, { localAddress, agent: false }), 'response');
  return response.resume().statusCode;
}

/** Gives how many of twenty ids, asked for at once, were answered. */
async function walk(url) {
  const asks = Array.from({ length: 20 }, (_, id) => statusFrom('127.0.0.2', `${url}/api/v2/track/1/${id}`));
  return (await Promise.all(asks)).filter((status) => status !== 429).length;
}

test.each([
  ['is not trusted', FORWARDING, 'which Waybill has not been told to trust'],
  ['names no caller', '', 'which does not say whom they are from'],
])(
  'behind a proxy that %s, links open, staff sign in, and Health has the remedy',
  async (_how, directives, cause) => {
    const { url, order } = await behindNginx(passing(directives));
    expect(await walk(url)).toBe(10);

    const tracking = await open(order.tracking_url, PHONE);
    await see(tracking.getByText('12 Park Road', { exact: false }));
    await see(tracking.getByText('Live', { exact: true }));
    const health = await open(`${url}/admin/health`, { session: await signIn(() => url, ADMIN_EMAIL) });
    await see(health.getByText(cause, { exact: false }));
    await see(health.getByText('WAYBILL_TRUST_PROXY=127.0.0.1'));
  },
);

test('with that remedy, a stranger holds back nobody else, and Health is content', async () => {
  const { url, admin, order } = await behindNginx(documented, { WAYBILL_TRUST_PROXY: '127.0.0.1' });
  expect(await walk(url)).toBe(10);
  expect(await statusFrom('127.0.0.3', `${url}/api/v2${new URL(order.tracking_url).pathname}`)).toBe(200);
  expect((await admin.get('/health')).untrusted_proxy).toBeNull();
});

test('the documented proxy carries live updates over HTTPS, and leaves a map’s size to Waybill', async () => {
  const { url, admin, order } = await behindNginx(documented, { WAYBILL_TRUST_PROXY: '127.0.0.1' }, true);
  const origin = new URL(order.tracking_url).origin;
  expect(origin).toMatch(/^https:/);
  const office = await open(`${origin}/healthz`, { session: admin, ignoreHTTPSErrors: true });
  const socket = office.waitForEvent('websocket').then((each) => each.waitForEvent('framereceived'));
  await office.goto(`${origin}/admin/orders`);
  expect((await socket).payload).toContain('connection_ack');

  const headers = { ...AS_FILE, authorization: `Bearer ${admin.token}`, 'content-length': 700 * 2 ** 20 };
  const upload = request(`${url}/api/v2/cities/${order.city_id}/map`, { method: 'PUT', headers });
  upload.on('error', () => {}).write('x');
  const [refusal] = await once(upload, 'response');
  expect(await text(refusal)).toContain('A map may be up to 600 MB');
  upload.destroy();
  expect(await addMap({ admin }, { id: order.city_id })).toMatchObject({ state: 'ready' });
});
