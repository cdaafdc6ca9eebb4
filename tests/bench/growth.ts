// npm run bench -- growth: three firms with the same day's work take turns. One has nothing else, one has 30,000 orders
// booked ahead, and one has 730 days of 1,000 orders behind it. `--detail` gives those their logs and money lines too.
import { parseArgs } from 'node:util';
import { dailyWork } from '../support/growth.ts';
import { done } from '../support/whenDone.ts';
import { timeBookings } from './growth/bookings.ts';
import { workingFirm } from './growth/firms.ts';
import { percentile } from './support/bigCity.ts';

const OPTIONS = {
  parts: { type: 'string', default: 'bookings,day' },
  store: { type: 'string', default: 'postgres' },
  ahead: { type: 'string', default: '30000' },
  days: { type: 'string', default: '730' },
  detail: { type: 'boolean', default: false },
  rounds: { type: 'string', default: '7' },
  minutes: { type: 'string', default: '20' },
  megabytes: { type: 'string', default: '3000' },
} as const;

const TARGETS = { booking: 12, board: 1.2 };
const READS_A_ROUND = 6;

/** Ends the run when it passes either. The servers are in this process, so its memory is theirs too. */
function capAt(minutes, megabytes) {
  setInterval(() => {
    if (process.uptime() < minutes * 60 && process.memoryUsage.rss() < megabytes * 1e6) return;
    console.error(`error: The run passed its cap of ${minutes} minutes or ${megabytes} MB.`);
    process.exit(1);
  }, 100).unref();
}

function against(milliseconds, base, most) {
  const times = milliseconds / base;
  if (times > most) process.exitCode = 1;
  const verdict = most ? ` (at most ${most}) ${times > most ? 'MISSED' : 'ok'}` : '';
  return `${milliseconds.toFixed(1)} ms, ${times.toFixed(2)} times${verdict}`;
}

async function bookings({ store, rounds }) {
  for (const [name, few, many] of await timeBookings(store, Number(rounds)))
    console.log(
      `Booking, ${name}: 10 drops ${few.toFixed(1)} ms; 100 drops ${against(many, few, TARGETS.booking)}`,
    );
}

/** The firms take turns, so that whatever else the machine does falls on all alike. The first third warms up. */
async function medians(steps, count) {
  const times = steps.map(() => []);
  for (let turn = -count / 2; turn < count; turn++)
    for (const [at, step] of steps.entries()) {
      const began = performance.now();
      await step();
      if (turn >= 0) times[at].push(performance.now() - began);
    }
  return times.map((each) => percentile(each, 0.5));
}

async function day({ store, ahead, days, detail, rounds }) {
  const firms = [];
  for (const size of [{}, { ahead: Number(ahead) }, { days: Number(days), withDetail: detail }])
    firms.push(dailyWork(await workingFirm(store, size)));
  for (const name of Object.keys(firms[0])) {
    const [base, booked, old] = await medians(
      firms.map((work) => work[name]),
      READS_A_ROUND * Number(rounds),
    );
    console.log(
      `${name}: ${base.toFixed(1)} ms; with ${ahead} ahead ${against(booked, base, TARGETS[name])}; after ${days} days ${against(old, base)}`,
    );
  }
}

export default async function growth(args) {
  const { values } = parseArgs({ args, options: OPTIONS });
  const parts = { bookings, day };
  if (!['postgres', 'embedded'].includes(values.store))
    throw new Error('--store takes postgres or embedded.');
  capAt(Number(values.minutes), Number(values.megabytes));
  for (const name of values.parts.split(',')) {
    if (!parts[name]) throw new Error(`--parts takes ${Object.keys(parts).join(', ')}.`);
    await parts[name](values).finally(done);
  }
  console.log(
    `It took ${Math.round(process.uptime())} s and at most ${Math.round(process.resourceUsage().maxRSS / 1024)} MB.`,
  );
}
