// npm run bench -- beside DIR [--store postgres] [--rounds 5] [--only REGEX]: the target is to be at most 10% slower at
// anything. A build beside itself differs by up to 19% on short work at seven rounds, so give that 15 or more.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { WORKLOADS } from './beside/workloads.ts';
import { onStage } from './load/stage.ts';
import { percentile } from './support/bigCity.ts';

const OPTIONS = {
  store: { type: 'string', default: 'embedded' },
  rounds: { type: 'string', default: '5' },
  only: { type: 'string', default: '' },
} as const;

/** The two take turns, and swap who goes first, so that a slow spell of the machine falls on both. The ratio is the median of the rounds' own. */
async function compare(stages, workload, rounds) {
  const times = stages.map(() => new Map());
  for (let round = 0; round <= rounds; round++) {
    for (const side of round % 2 ? [0, 1] : [1, 0]) {
      async function timed(name, task) {
        const began = performance.now();
        const result = await task();
        // The first round only warms up.
        if (round > 0) times[side].set(name, [...(times[side].get(name) ?? []), performance.now() - began]);
        return result;
      }
      await workload(stages[side], timed);
    }
  }
  for (const name of times[0].keys()) {
    const [before, now] = times.map((side) => percentile(side.get(name), 0.5));
    const [theirs, ours] = times.map((side) => side.get(name));
    const ratio = percentile(
      ours.map((ms, round) => ms / theirs[round]),
      0.5,
    );
    console.log(`| ${name} | ${Math.round(before)} | ${Math.round(now)} | ${ratio.toFixed(2)} |`);
  }
}

/** The same work on another built checkout and on this one, in one run. */
export default async function beside(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (!positionals[0]) throw new Error('Name the folder of another checkout, which has been built.');
  const otherMain = join(resolve(positionals[0]), 'dist/server/cli/main.js');
  const workloads = Object.entries(WORKLOADS).filter(([name]) => name.match(values.only));

  console.log(`| Median ms, ${values.store} | Other | This | Ratio |`);
  const withBoth = (other) =>
    onStage(values.store, async (own) => {
      for (const [, workload] of workloads) await compare([other, own], workload, Number(values.rounds));
    });
  await onStage(values.store, withBoth, otherMain);
}
