import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { blankTiles, launchChromium, newPage, seriousAxeFaults } from '../support/browser.ts';
import { signIn } from '../support/firm.ts';
import { blemishesOf, phoneFaultsOf } from '../support/screens.ts';
import { showerOf, walkConsole } from './look/walkConsole.ts';

const OPTIONS = {
  url: { type: 'string', default: 'http://127.0.0.1:3000' },
  email: { type: 'string', default: 'admin@demo.example.com' },
  password: { type: 'string', default: 'waybill-demo' },
  language: { type: 'string', default: 'en' },
  theme: { type: 'string', default: 'light' },
  width: { type: 'string', default: '1280' },
  only: { type: 'string', default: '' },
  failing: { type: 'boolean', default: false },
  'no-axe': { type: 'boolean', default: false },
};
/** The most that a page may shift as it loads, and still count as good among the Core Web Vitals. */
const MOST_SHIFT = 0.1;
const REFUSAL = { code: 'too_many_requests', message: 'Too many requests. Try again shortly.', errors: {} };

function prepare({ language, theme }) {
  localStorage.setItem('RaStorewaybill.locale', JSON.stringify(language));
  localStorage.setItem('RaStorewaybill.theme', JSON.stringify(theme));
  window.layoutShift = 0;
  new PerformanceObserver((list) => {
    for (const { value } of list.getEntries()) window.layoutShift += value;
  }).observe({ type: 'layout-shift' });
}

/** Each page again, with every read refused. A refusal shows at once, where an outage would be retried first. */
async function* refusing(page, show, baseUrl, paths) {
  await page.route(/\/api\/v2\/(?!me\b|config\b)|\/graphql$/, (route) =>
    route.fulfill({ status: 429, json: REFUSAL }),
  );
  await page.reload();
  for (const path of paths) {
    await show(baseUrl + path);
    yield path;
  }
}

/** Photographs each page of a running server's console into a folder, and prints what is wrong with it. */
export default async function look(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [folder] = positionals;
  if (!folder) throw new Error('Name a folder for the screenshots: npm run bench -- look DIR');
  mkdirSync(folder, { recursive: true });
  const { url, email, password, width, failing, only } = values;
  const isPhone = Number(width) < 700;
  const browser = await launchChromium();
  const page = await newPage(browser, {
    session: await signIn(() => url, email, password),
    viewport: { width: Number(width), height: width > 1280 ? 1080 : 800 },
    isMobile: isPhone,
    hasTouch: isPhone,
    locale: values.language === 'en' ? 'en-GB' : values.language,
  });
  await blankTiles(page);
  await page.addInitScript(prepare, values);
  const errors = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => !failing && message.type() === 'error' && errors.push(message.text()));

  const show = showerOf(page);
  let pages = walkConsole(page, url, show);
  if (failing) {
    const paths = [];
    for await (const _ of pages) paths.push(page.url().slice(url.length));
    pages = refusing(page, show, url, paths);
  }
  let count = 0;
  for await (const path of pages) {
    if (!new RegExp(only).test(path)) continue;
    count++;
    const shift = await page.evaluate(() => window.layoutShift);
    await page.screenshot({ path: join(folder, `${path.slice(1).replace(/\W+/g, '-').slice(0, 80)}.png`) });
    const faults = [
      ...errors.splice(0),
      ...(await (isPhone ? phoneFaultsOf : blemishesOf)(page)),
      ...(failing && !(await page.getByText(REFUSAL.message).count()) ? ['no failure is shown'] : []),
      ...(shift > MOST_SHIFT ? [`the layout shifted by ${shift.toFixed(2)}`] : []),
      ...(values['no-axe'] ? [] : await seriousAxeFaults(page)),
    ];
    for (const fault of faults) console.log(`${path}: ${fault}`);
  }
  console.log(`${count} pages`);
  await browser.close();
}
