// npm run bench -- bundles: the scripts that each of the three apps needs for its first screen.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { launchChromium, newPage, PHONE } from '../support/browser.ts';
import { serveBuilt } from './support/serveBuilt.ts';

const WEB = new URL('../../dist/web', import.meta.url).pathname;

/** The gzipped JavaScript that Chromium asks for on a first visit, until `ready` is on the screen. */
async function firstLoad(browser, url, ready, options) {
  const page = await newPage(browser, { ...options, serviceWorkers: 'block' });
  const paths = new Set();
  page.on('request', (request) => paths.add(new URL(request.url()).pathname));
  await page.goto(url);
  await page.locator(ready).first().waitFor();
  await page.context().close();
  const scripts = [...paths].filter((path) => path.endsWith('.js'));
  return Math.round(
    scripts.reduce((bytes, path) => bytes + gzipSync(readFileSync(WEB + path)).length, 0) / 1000,
  );
}

export default async function bundles() {
  const { url, firm, close } = await serveBuilt(WEB);
  const browser = await launchChromium();
  try {
    const { tracking_url } = await firm.order();
    const rows = [
      {
        page: 'tracking, with its map',
        kB: await firstLoad(browser, tracking_url, '.leaflet-marker-icon', PHONE),
        limit: 150,
      },
      { page: 'driver', kB: await firstLoad(browser, `${url}/driver`, 'form', PHONE), limit: 250 },
      { page: 'console', kB: await firstLoad(browser, `${url}/auth/login`, 'form'), limit: 450 },
    ];
    console.table(rows);
    if (rows.some(({ kB, limit }) => kB > limit)) throw new Error('A page is over its limit.');
  } finally {
    await browser.close();
    await close();
  }
}
