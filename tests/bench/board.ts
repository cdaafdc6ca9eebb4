// npm run bench -- board [MINUTES]: 500 drivers and 2,000 live orders, 1,200 of them on routes, on the embedded store.
// While the page is idle, each driver's position is announced every five seconds without being stored.
// A busy machine misses the first load and the longest task.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { welcomeFirstAdmin } from '../../server/modules/firm/sessions/firstAdmin.ts';
import { transact } from '../../server/modules/platform/work/work.ts';
import { startServer } from '../../server/start/startServer.ts';
import { launchChromium, newPage } from '../support/browser.ts';
import { ADMIN_EMAIL, createFirm, PASSWORD, signIn } from '../support/firm.ts';
import { busyFirm } from './board/busyFirm.ts';

function report(name, value, most, unit) {
  if (!(value <= most)) process.exitCode = 1;
  console.log(`${name}: ${value.toFixed(2)} ${unit} (at most ${most}) ${value <= most ? 'ok' : 'MISSED'}`);
}

async function timed(step) {
  const start = performance.now();
  await step();
  return performance.now() - start;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function serverCosts(admin, driver) {
  const { id } = (await admin.get('/board/orders')).find(({ user_id }) => !user_id);
  const [assigning, listing] = [[], []];
  for (let turn = 0; turn < 21; turn++) {
    assigning.push(
      await timed(() =>
        admin.post('/board/assign', { orders: [{ id, user_id: null }], driver_id: driver.id }),
      ),
    );
    await admin.put(`/orders/${id}/force_manual`);
    listing.push(
      await timed(() => admin.get('/orders?filter={"live":true}&range=[0,24]&sort=["deadline_at","ASC"]')),
    );
  }
  return { assigning: median(assigning), listing: median(listing) };
}

const isUsable = () => Boolean(document.querySelector('.stop') && document.querySelector('.row'));

/** The tests' pages pass each request through this process, which would be measured too. This one only blocks map tiles. */
async function directPage(browser, session) {
  const page = await newPage(browser, { session });
  await page.context().unrouteAll();
  const tools = await page.context().newCDPSession(page);
  await tools.send('Network.enable');
  await tools.send('Network.setBlockedURLs', { urls: ['https://*'] });
  return page;
}

async function measurePage(page, url, driver, minutes) {
  const opening = await timed(async () => {
    await page.goto(`${url}/admin/dispatch`, { waitUntil: 'commit' });
    await page.waitForFunction(isUsable);
  });
  report('Usable from an empty cache after', opening / 1000, 2, 's');
  const menu = page.getByRole('navigation');
  await menu.getByRole('link', { name: 'Companies' }).click();
  await page.getByRole('heading', { name: 'Companies' }).waitFor();
  const returning = await timed(async () => {
    await menu.getByRole('link', { name: 'Dispatch', exact: true }).dispatchEvent('click');
    await page.waitForFunction(isUsable);
  });
  report('Usable from the menu after', returning / 1000, 2, 's');

  await page.keyboard.press('j');
  for (let more = 0; more < 59; more++) await page.keyboard.press('Shift+ArrowDown');
  await page.locator('.lanes-scroll').evaluate((lanes) => lanes.scrollTo(0, lanes.scrollHeight));
  await page.locator(`[data-driver="${driver.id}"] .lane-menu`).click();
  await page.getByRole('menuitem', { name: 'Assign the selected' }).click();
  await page.getByText('At the order limit').waitFor();
  const assigning = await timed(async () => {
    await page.keyboard.press('Enter');
    await page.waitForFunction(
      (id) => document.querySelectorAll(`[data-driver="${id}"] .stop`).length === 120,
      driver.id,
    );
  });
  report('60 orders assigned and shown in', assigning / 1000, 1, 's');

  const tools = await page.context().newCDPSession(page);
  async function heap() {
    await tools.send('HeapProfiler.collectGarbage');
    return (await tools.send('Runtime.getHeapUsage')).usedSize / 1e6;
  }
  await sleep(3000);
  const before = await heap();
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((tasks) => {
      window.longest = Math.max(window.longest, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: 'longtask' });
  });
  await sleep(minutes * 60_000);
  report('Longest idle task (0 is under 50)', await page.evaluate(() => window.longest), 100, 'ms');
  report(`Heap after ${minutes} min, against ${before.toFixed(1)} MB`, (await heap()) / before, 1.1, 'times');
}

/** Takes the number of idle minutes. Needs a build. */
export default async function board([minutes = 10]) {
  const dataDir = mkdtempSync(join(tmpdir(), 'waybill-board-'));
  const first = {
    first_name: 'Ada',
    last_name: 'Admin',
    email: ADMIN_EMAIL,
    password: PASSWORD,
    password_confirmation: PASSWORD,
  };
  const server = await startServer({
    ...{ dataDir, port: 0, host: '127.0.0.1', webRoot: join(import.meta.dirname, '../../dist/web') },
    beforeReady: (app) => transact(app, null, (work) => welcomeFirstAdmin(work, first)),
  });
  const browser = await launchChromium();
  try {
    const admin = await signIn(() => server.url, ADMIN_EMAIL);
    const firm = await busyFirm(server.app, admin, await createFirm(() => server.url, admin), 500);
    await firm.grow(200, [0, 40]);
    await serverCosts(admin, firm.spareDriver); // To warm up.
    const small = await serverCosts(admin, firm.spareDriver);
    await firm.grow(2000, [40, 400]);
    const large = await serverCosts(admin, firm.spareDriver);
    for (const name of ['assigning', 'listing'])
      report(
        `Server, ${name}: ${small[name].toFixed(1)} to ${large[name].toFixed(1)} ms`,
        large[name] / small[name],
        1.5,
        'times',
      );

    const stop = firm.drive();
    await measurePage(
      await directPage(browser, admin),
      server.url,
      firm.spareDriver,
      Number(minutes),
    ).finally(stop);
  } finally {
    await browser.close();
    await server.close();
    rmSync(dataDir, { recursive: true });
  }
}
