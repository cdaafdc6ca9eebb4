import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PHONE, useBrowser } from '../../support/browser.ts';
import { see } from '../../support/expectPage.ts';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { freePorts } from '../../support/freePorts.ts';
import { findProgram } from '../../support/programs.ts';
import { startProcess, WITH_ADMIN } from '../../support/serverProcess.ts';
import { emptyStore, scratchFolder } from '../../support/stores.ts';

const open = useBrowser();

/** What `caddy reverse-proxy` does, but with a certificate from Caddy's own authority, which is installed nowhere. */
function startCaddy(folder, from, to) {
  const options = [
    'admin off',
    'default_bind 127.0.0.1',
    'auto_https disable_redirects',
    'local_certs',
    'skip_install_trust',
  ];
  const site = `dispatch.test:${from}, 127.0.0.1:${from} {\nreverse_proxy 127.0.0.1:${to}\n}`;
  writeFileSync(join(folder, 'Caddyfile'), `{\n${options.join('\n')}\n}\n${site}\n`);
  const env = { XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  const caddy = spawn(findProgram('caddy'), ['run'], { cwd: folder, env, stdio: 'ignore' });
  onTestFinished(() => caddy.kill('SIGKILL') && once(caddy, 'exit'));
}

test('the set-up page follows a server from no proxy to Caddy, through which a phone works', async ({
  skip,
}) => {
  skip(!findProgram('caddy'), 'caddy is not on PATH');
  const [store, folder, [outer, inner]] = [await emptyStore('embedded'), scratchFolder(), await freePorts(2)];
  async function start(more) {
    const env = {
      ...WITH_ADMIN,
      WAYBILL_PUBLIC_URL: `https://dispatch.test:${outer}`,
      WAYBILL_TRUST_PROXY: '127.0.0.1',
      NODE_OPTIONS: `--import ${resolve('tests/support/localNames.js')}`,
    };
    const server = await startProcess(store, { ...env, ...more }, ['--port', String(inner)]);
    onTestFinished(() => server.kill());
    return server;
  }
  const first = await start();
  const inside = () => `http://127.0.0.1:${inner}`;
  const admin = await signIn(inside, ADMIN_EMAIL);
  const reach = () => admin.get('/set_up/phones');
  expect(await reach()).toMatchObject({ verdict: 'no_answer', cause: 'ECONNREFUSED' });

  startCaddy(folder, outer, inner);
  await expect
    .poll(reach, { timeout: 30_000 })
    .toMatchObject({ verdict: 'bad_certificate', cause: 'UNABLE_TO_GET_ISSUER_CERT_LOCALLY' });

  await first.kill('SIGTERM');
  await start({ NODE_EXTRA_CA_CERTS: join(folder, 'caddy/pki/authorities/local/root.crt') });
  expect(await reach()).toMatchObject({ verdict: 'reachable' });

  const firm = await createFirm(inside, admin);
  const driver = await firm.driver({ clockedIn: false, at: null });
  const { url } = await admin.post(`/users/${driver.id}/sign_in_code`);
  const onPhone = (link) =>
    open(link.replace('dispatch.test', '127.0.0.1'), {
      ...PHONE,
      ignoreHTTPSErrors: true,
      serviceWorkers: 'block',
    });
  await see((await onPhone(url)).getByRole('button', { name: 'Not now' }));
  await see((await onPhone((await firm.order()).tracking_url)).getByText('Live', { exact: true }));
  expect((await admin.get('/health')).untrusted_proxy).toBeNull();
});
