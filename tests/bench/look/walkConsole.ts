import { HUB_ITEMS, hrefs, MENU_ITEMS, tabsOf } from '../../support/menu.ts';
import { SPINNER } from '../../support/screens.ts';

/** The console's pages that nothing in the menu leads straight to. */
const OFF_THE_MENU = ['profile', 'terms', 'notifications', 'orders/import', 'orders/pins', 'nowhere'];
const QUIET_MILLISECONDS = 350;

/** Gives `show(url)`, which opens a page and waits until it has stopped asking the server for things. */
export function showerOf(page) {
  const pending = new Set();
  let lastHeard = 0;
  const ended = (request) => {
    pending.delete(request);
    lastHeard = Date.now();
  };
  page.on('request', (request) => request.resourceType() !== 'eventsource' && pending.add(request));
  page.on('requestfinished', ended);
  page.on('requestfailed', ended);

  async function settle() {
    lastHeard = Date.now();
    const giveUp = lastHeard + 15_000;
    async function isBusy() {
      // React draws a page in slices, and leaves the browser no idle time until it is done.
      await page.evaluate(() => new Promise((done) => requestIdleCallback(() => done(), { timeout: 5000 })));
      const spinners = await page.locator(SPINNER).count();
      return spinners > 0 || pending.size > 0 || Date.now() - lastHeard < QUIET_MILLISECONDS;
    }
    while ((await isBusy()) && Date.now() < giveUp) await page.waitForTimeout(50);
  }

  return async function show(url) {
    const isWithinConsole = [page.url(), url].every((address) => address?.includes('/admin'));
    if (isWithinConsole) {
      // As a link would: loading the console again for each page takes most of the time.
      await page.evaluate((to) => {
        window.layoutShift = 0;
        history.pushState({}, '', to);
        dispatchEvent(new PopStateEvent('popstate'));
      }, url);
    } else if (url) {
      pending.clear();
      await page.goto(url);
    }
    await settle();
  };
}

/** On a phone the menu has to be opened. */
async function menuOf(page) {
  if (await page.locator(MENU_ITEMS).count()) return hrefs(page, 'nav a');
  await page.locator('header button').first().click();
  await page.locator('[role=dialog] nav').waitFor();
  const links = await hrefs(page, '[role=dialog] nav a');
  await page.keyboard.press('Escape');
  await page.locator('[role=dialog] nav').waitFor({ state: 'detached' });
  return links;
}

/** Shows each page of the console in turn: the menu, the hub, every tab, each form for a new record, and each list's first record. */
export async function* walkConsole(page, baseUrl, show = showerOf(page)) {
  await show(`${baseUrl}/admin`);
  const waiting = [...(await menuOf(page)), ...OFF_THE_MENU.map((path) => `${baseUrl}/admin/${path}`)];
  const seen = new Set();
  // The margin's grouping stays in the address of each other tab, where it changes nothing.
  const kindOf = (url) =>
    url
      .slice(baseUrl.length)
      .replace(/(?<!margin)&by=\w+/, '')
      .replace(/\/\d+/, '/1')
      .replace(/\/$/, '');
  for (let url = waiting.shift(); url; url = waiting.shift()) {
    if (seen.has(kindOf(url))) continue;
    seen.add(kindOf(url));
    await show(url);
    const [openTab] = await hrefs(page, 'main a[role=tab][aria-selected=true]');
    if (openTab) seen.add(kindOf(openTab));
    yield kindOf(url);

    const next = [...(await tabsOf(page)), ...(await hrefs(page, `main a[href$="/create"], ${HUB_ITEMS}`))];
    const firstRow = page.locator(
      'main tr.RaDataTable-clickableRow td:not(.MuiTableCell-paddingCheckbox), main li > a.MuiCardActionArea-root',
    );
    if (/\/admin\/\w+$/.test(url) && (await firstRow.count()) > 0) {
      await firstRow.first().dispatchEvent('click');
      await show();
      next.push(page.url());
    }
    waiting.unshift(...next);
  }
}
