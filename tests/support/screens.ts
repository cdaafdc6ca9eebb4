/** The console's pages that nothing in the menu leads straight to. */
const OFF_THE_MENU = ['profile', 'terms', 'notifications', 'orders/import', 'orders/pins', 'nowhere'];
const QUIET_MILLISECONDS = 250;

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
    const isBusy = async () =>
      pending.size > 0 ||
      Date.now() - lastHeard < QUIET_MILLISECONDS ||
      (await page.locator('[role=progressbar]:not([aria-valuenow])').count()) > 0;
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

const hrefs = (page, selector) =>
  page.locator(selector).evaluateAll((links) => links.map(({ href }) => href));

/** Shows each page of the console in turn: the menu, every tab, each form for a new record, and each list's first record. */
export async function* walkConsole(page, baseUrl, show = showerOf(page)) {
  await show(`${baseUrl}/admin`);
  const waiting = [
    ...(await hrefs(page, 'nav a')),
    ...OFF_THE_MENU.map((path) => `${baseUrl}/admin/${path}`),
  ];
  const seen = new Set();
  const kindOf = (url) => url.slice(baseUrl.length).replace(/\/\d+/, '/1').replace(/\/$/, '');
  for (let url = waiting.shift(); url; url = waiting.shift()) {
    if (seen.has(kindOf(url))) continue;
    seen.add(kindOf(url));
    await show(url);
    const [openTab] = await hrefs(page, 'main a[role=tab][aria-selected=true]');
    if (openTab) seen.add(kindOf(openTab));
    yield kindOf(url);

    const next = await hrefs(page, 'main a[role=tab], main a[href$="/create"]');
    const firstRow = page.locator('main tr.RaDataTable-clickableRow td:not(.MuiTableCell-paddingCheckbox)');
    if (/\/admin\/\w+$/.test(url) && (await firstRow.count()) > 0) {
      await firstRow.first().dispatchEvent('click');
      await show();
      next.push(page.url());
    }
    waiting.unshift(...next);
  }
}

/** Runs in the page. */
function findBlemishes() {
  const RAW =
    /(?<![\w@/.-])(?:[a-z_]{2,}(?:\.[a-z_]+)*\.[a-z_]{4,}|[a-z]+(?:_[a-z]+)+)(?![\w@/-]|\.\w)|\d{4}-\d\d-\d\dT\d\d|%\{|\|\|\|\||\bundefined\b|\bNaN\b|\[object |Invalid Date|(?<![\w&])#\d+\b/;
  const LABELS = 'button, label, th, h1, h2, h3, [role=tab], nav a, .MuiChip-label';
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (
      parentElement.closest('code, pre, textarea, script, style, noscript') ||
      !parentElement.checkVisibility()
    )
      continue;
    if (RAW.test(data)) found.push(`raw text: ${data.trim().slice(0, 80)}`);
  }
  for (const label of document.querySelectorAll(LABELS)) {
    const isCut = label.clientWidth > 1 && label.scrollWidth > label.clientWidth + 1;
    if (isCut && label.textContent && getComputedStyle(label).overflowX !== 'visible')
      found.push(`clipped: ${label.textContent.slice(0, 80)}`);
  }
  for (const frame of document.querySelectorAll('html, header, main')) {
    const spare = frame.scrollWidth - frame.clientWidth;
    if (spare > 1) found.push(`${frame.localName} is ${spare} px too wide`);
  }
  return [...new Set(found)];
}

/** What a person should never see: a text's key, an id, an ISO time, a label cut short, a page too wide. */
export const blemishesOf = (page) => page.evaluate(findBlemishes);
