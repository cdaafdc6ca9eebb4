import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { fillHistory } from '../../server/demo/history/fillHistory.ts';
import { billHistory } from '../../server/demo/office/billHistory.ts';
import { startDemo } from '../../server/demo/startDemo.ts';
import { launchChromium } from '../support/browser.ts';
import { findProgram } from '../support/programs.ts';
import { startProcess } from '../support/serverProcess.ts';
import { SCENES, stageOf } from './pictures/scenes.ts';

const FOLDER = 'docs/pictures';
const HISTORY_DAYS = 28;
/** For the drivers to spread over the town, and for tomorrow to be planned. */
const WARM_UP_SECONDS = 45;

/** The demo would take its time over this, so as to leave room for its visitor. */
async function fillPast(dataDir) {
  const options = { dataDir, webRoot: resolve('dist/web'), host: '127.0.0.1', port: 0 };
  const { app, town, close } = await startDemo(options, { drivers: 0, ordersPerHour: 0, speed: 1 });
  await fillHistory(app, town, HISTORY_DAYS, new AbortController().signal, async () => {});
  await billHistory(app, HISTORY_DAYS);
  await close();
}

/** Makes the manual's pictures, or those that are named. `--data DIR` keeps the demo's store for the next run. */
export default async function pictures(args) {
  const { values, positionals } = parseArgs({
    args,
    options: { data: { type: 'string' } },
    allowPositionals: true,
  });
  const names = positionals.length > 0 ? positionals : Object.keys(SCENES);
  if (!names.every((name) => name in SCENES))
    throw new Error(`The pictures are ${Object.keys(SCENES).join(', ')}.`);
  const pngquant = findProgram('pngquant');
  if (!pngquant) throw new Error('pngquant, which makes the pictures small, is not on PATH.');

  const scratch = mkdtempSync(join(tmpdir(), 'waybill-'));
  const dataDir = values.data ?? scratch;
  await fillPast(dataDir);
  const demo = await startProcess({ dataDir }, {}, ['--demo']);
  const browser = await launchChromium();
  try {
    await sleep(WARM_UP_SECONDS * 1000);
    const stage = await stageOf(browser, demo.url, scratch);
    mkdirSync(FOLDER, { recursive: true });
    for (const name of names) {
      const input = await SCENES[name](stage);
      const small = execFileSync(pngquant, ['--nofs', '--strip', '--speed', '1', '-'], { input });
      writeFileSync(join(FOLDER, `${name}.png`), small);
      console.log(`${name}.png: ${Math.round(small.length / 1000)} kB`);
    }
  } finally {
    await browser.close();
    await demo.kill('SIGTERM');
    rmSync(scratch, { recursive: true });
  }
}
