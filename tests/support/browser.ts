import AxeBuilder from '@axe-core/playwright';
import { chromium } from '@playwright/test';
import { beforeAll, beforeEach, expect, inject, onTestFinished, vi } from 'vitest';
import { findProgram } from './programs.ts';

const BLANK_TILE = '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>';
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-gpu',
  '--disable-sync',
  '--no-first-run',
];
/** No other host resolves. Catching each request instead would turn off the cache, and slow every page. */
const THIS_MACHINE_ONLY = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
/** A test's page is gone before optimised code has paid for its compiling. */
const SHORT_LIVED = ['--js-flags=--max-opt=1 --min-semi-space-size=64 --no-flush-bytecode'];

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

const findChromium = () =>
  findProgram('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome');

export const launchChromium = (args = [], options = {}) =>
  chromium.launch({
    executablePath: findChromium(),
    args: [...QUIET, ...THIS_MACHINE_ONLY, ...args],
    ...options,
  });

/** For a page whose console must stay free of errors, which tiles that do not load would fill. */
export const blankTiles = (page) =>
  page.route(/tile\.openstreetmap\.org/, (route) =>
    route.fulfill({ contentType: 'image/svg+xml', body: BLANK_TILE }),
  );

/** `session` signs the page in to the console. */
export async function newPage(browser, { session, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale: 'en-GB',
    timezoneId: 'Europe/London',
    ...options,
  });
  context.setDefaultTimeout(30_000);
  if (session) {
    await context.addInitScript((stored) => {
      if (!sessionStorage.wasSignedIn) localStorage.setItem('waybill.session', stored);
      sessionStorage.wasSignedIn = true;
    }, JSON.stringify(session));
  }
  return context.newPage();
}

/** Gathers what the content security policy refuses, in every page of the same context. */
async function watchPolicy(page) {
  const violations = [];
  await page.context().exposeFunction('reportViolation', (text) => violations.push(text));
  await page
    .context()
    .addInitScript(() =>
      addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI, sourceFile }) =>
        window.reportViolation(`${violatedDirective} refused ${blockedURI} in ${sourceFile}`),
      ),
    );
  return violations;
}

let browser;

/** A worker's files share one browser, which ends with the worker. Its profile goes where the run tidies up. */
async function launchShared() {
  const usual = process.env.TMPDIR;
  vi.stubEnv('TMPDIR', inject('scratch'));
  return launchChromium(SHORT_LIVED, { handleSIGTERM: false }).finally(() => vi.stubEnv('TMPDIR', usual));
}

/** Gives `open(url, options)`. A test fails if a page that it opened threw an error or broke its policy. */
export function useBrowser() {
  beforeAll(async () => {
    if (findChromium() && !browser?.isConnected()) browser = await launchShared();
  });
  beforeEach(({ skip }) => skip(!browser, 'Chromium is not on PATH'));

  return async function open(url, options) {
    const page = await newPage(browser, { reducedMotion: 'reduce', ...options });
    const errors = await watchPolicy(page);
    page.on('pageerror', (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.context().close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** Colours are judged once all has faded in. */
export async function seriousAxeFaults(page, within = 'html') {
  await page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter((each) => each instanceof CSSTransition)
        .map((each) => each.finished),
    ),
  );
  // Legacy mode spares a second page for gathering the results of frames, of which there are none.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await axe.include(within).analyze();
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
