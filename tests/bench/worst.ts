// npm run bench -- worst [--only REGEX] [--server DIR]: the worst input that each route allows, and ten times that.
// Each case gets a newly started server on the embedded store, with its duties running. `--server` names another
// built checkout. Linux only, as memory is read from /proc.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { EVERY_ROUTE } from './worst/everyRoute.ts';
import { FILES } from './worst/files.ts';
import { CAPS, measure } from './worst/measure.ts';
import { ORDERS } from './worst/orders.ts';
import { HISTORY } from './worst/past.ts';
import { withStore } from './worst/store.ts';

const TARGETS = { megabytes: 500, p95: 1000, refusal: 1000 };

function verdictOn(worst, tenfold) {
  const misses = [
    worst.failed && `answered ${worst.failed}`,
    worst.stopped,
    worst.megabytes >= TARGETS.megabytes && 'memory',
    worst.p95 >= TARGETS.p95 && 'p95',
    tenfold?.statuses.some((status) => status < 400 || status >= 500) && 'not refused',
    tenfold?.slowest >= TARGETS.refusal && 'slow refusal',
  ];
  return misses.filter(Boolean).join(', ') || 'met';
}

/** A case's `prepare` gives the requests that are measured: `worst`, and `tenfold` if there is a limit to pass. */
async function run(stage, { name, prepare }) {
  const requests = await prepare(stage);
  await stage.restart();
  const worst = await measure(stage, requests.worst);
  if (worst.stopped) await stage.restart();
  const tenfold = requests.tenfold && (await measure(stage, requests.tenfold));
  if (tenfold?.stopped) await stage.restart();
  const row = {
    case: name,
    s: Math.round(worst.milliseconds / 100) / 10,
    '+MB': worst.megabytes,
    'p95 ms': worst.p95,
    'longest ms': worst.longest,
    tenfold: tenfold ? `${tenfold.statuses} in ${tenfold.slowest} ms` : 'no limit',
    targets: verdictOn(worst, tenfold),
  };
  console.error(Object.values(row).join(' | '), worst.note, tenfold?.slowest > 500 ? tenfold.note : '');
  return row;
}

export default async function worst(args) {
  const { values } = parseArgs({ args, options: { only: { type: 'string' }, server: { type: 'string' } } });
  const main = values.server && join(values.server, 'dist/server/cli/main.js');
  const rows = [];
  for (const { seed, cases } of [EVERY_ROUTE, FILES, ...ORDERS, HISTORY]) {
    const chosen = cases.filter(({ name }) => new RegExp(values.only ?? '', 'i').test(name));
    if (chosen.length === 0) continue;
    await withStore({ main, seed }, async (stage) => {
      for (const each of chosen) rows.push(await run(stage, each));
    });
  }
  console.log(`A server is stopped at ${CAPS.megabytes} MB more, or after ${CAPS.seconds} s.`);
  console.table(rows);
  if (rows.some(({ targets }) => targets !== 'met')) process.exitCode = 1;
}
