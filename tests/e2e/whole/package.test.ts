// What a firm installs is the tarball, with its dependencies fetched afresh, and none of the checkout's.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { addMap } from '../../support/maps.ts';
import { houseAt } from '../../support/osm.ts';
import { findProgram } from '../../support/programs.ts';
import { startProcess, WITH_ADMIN } from '../../support/serverProcess.ts';
import { scratchFolder } from '../../support/stores.ts';

const run = promisify(execFile);
let waybill;

beforeAll(async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'package.json'), '{}');
  // The build is there already, and other tests are running from it.
  const packed = await run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', cwd]);
  await run('npm', ['install', '--prefer-offline', '--no-audit', `./${packed.stdout.trim()}`], { cwd });
  waybill = join(cwd, 'node_modules/.bin/waybill');
}, 600_000);

test.for([
  ['this Node', () => process.execPath],
  ['Node 24', () => findProgram('node24')],
])(
  'on %s, the installed tarball serves its pages and delivers an order by road',
  async ([, findNode], { skip }) => {
    skip(!findNode(), 'node24 is not on PATH');
    const { url, kill, output } = await startProcess(
      { dataDir: scratchFolder() },
      WITH_ADMIN,
      [],
      waybill,
      findNode(),
    );
    onTestFinished(() => kill());
    for (const page of ['/admin', '/driver']) {
      const [script] = /\/assets\/[^"]+\.js/.exec(await (await fetch(url + page)).text());
      expect((await fetch(url + script)).headers.get('content-type')).toContain('javascript');
    }

    const admin = await signIn(() => url, ADMIN_EMAIL);
    const firm = await createFirm(() => url, admin, { place: { location: houseAt('Mill Lane', 100) } });
    expect(await addMap({ admin }, firm.city)).toMatchObject({ state: 'ready' });
    const driver = await firm.driver();
    // The house is 400 m away across the river, and 2.4 km by the bridge.
    const order = await firm.order({ address_line_1: '100 Ferry Road', postal_code: null, location: null });
    expect(order).toMatchObject({ distance: expect.closeTo(2400, -2), distance_estimated: false });
    const labels = await fetch(`${url}/api/v2/orders/labels`, {
      method: 'POST',
      headers: { authorization: `Bearer ${admin.token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ order_ids: [order.id] }),
    });
    expect(await labels.text()).toMatch(/^%PDF.*%%EOF/s);

    await expect.poll(driver.invitations).toHaveLength(1);
    await driver.post(`/api/mobile/v1/invitations/${(await driver.invitations())[0].id}/accept`);
    expect(await driver.carry(order)).toMatchObject({ status: 'delivery_done' });
    expect(await kill('SIGTERM')).toEqual([0, null]);
    expect(output()).not.toMatch(/Warning|"level":/);
  },
);
