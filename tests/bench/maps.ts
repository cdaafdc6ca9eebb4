// npm run bench -- maps DIR [--parts a,b] [--seed N]: roads and addresses on the three towns of DIR, through a built server.
// `addresses` and `cells` each try 3,000 of a town's mapped addresses. In `etas`, drivers vary by up to 15% either way,
// and one leg in twenty has a half-hour break.
import { parseArgs } from 'node:util';
import { seededRandom } from '../../domain/collections/random.ts';
import { addresses, listed, million } from './maps/addresses.ts';
import { build } from './maps/build.ts';
import { etas } from './maps/etas.ts';
import { cells } from './maps/oneCell.ts';
import { bulk, judged } from './maps/roads.ts';

const PARTS = { build, addresses, cells, million, listed, judged, bulk, etas };

export default async function bench(args) {
  const options = {
    parts: { type: 'string', default: Object.keys(PARTS).join() },
    seed: { type: 'string', default: '1' },
  };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (!positionals[0]) throw new Error('Name the folder that holds newport/ and towns/.');
  for (const part of values.parts.split(',')) {
    console.log(`\n${part}`);
    console.table(await PARTS[part](positionals[0], seededRandom(Number(values.seed))));
  }
}
