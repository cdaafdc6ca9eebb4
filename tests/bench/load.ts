// npm run bench -- load [--parts a,b] [--minutes 30]: the built server in a process of its own, on a new store that
// syncs each commit. The machine's speed varies from day to day, so intake's share of bare SQL says more than its rate.
// `lists` gives medians of 40 requests, over copies of one delivered order with 300 live ones beside them.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { intake } from './load/intake.ts';
import { lists } from './load/lists.ts';
import { consoles, positions } from './load/live.ts';
import { memory } from './load/memory.ts';

const OPTIONS = {
  parts: { type: 'string', default: 'intake,positions,consoles,lists,memory' },
  minutes: { type: 'string', default: '30' },
} as const;

export default async function load(args) {
  const { values } = parseArgs({ args, options: OPTIONS });
  const parts = {
    intake,
    positions,
    consoles,
    lists,
    memory: () => Promise.all(['postgres', 'embedded'].map((kind) => memory(kind, Number(values.minutes)))),
  };
  for (const name of values.parts.split(',')) {
    if (!parts[name]) throw new Error(`--parts takes ${Object.keys(parts).join(', ')}.`);
    console.log(
      `${name}: ${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`,
    );
    await parts[name]();
  }
}
