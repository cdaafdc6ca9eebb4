import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { pick } from '../../../domain/collections/random.ts';
import { CENTRE } from '../../support/firm.ts';
import { percentile } from '../support/bigCity.ts';
import { gridCity } from './gridCity.ts';
import { childMegabytes, giveMap, serveTown, timed } from './serveTown.ts';
import { mappedAddresses, townsIn } from './towns.ts';

/** Meanwhile, a console asks for a page of orders ten times a second. */
async function watchBuild({ admin, firm, pid }, file) {
  const [waits, memory] = [[], []];
  let isDone = false;
  const watching = (async () => {
    for (; !isDone; await sleep(100)) {
      memory.push(childMegabytes(pid));
      const asked = performance.now();
      await admin.get('/orders?page=1&per_page=25');
      waits.push(performance.now() - asked);
    }
  })();
  const [seconds, { addresses }] = await timed(() => giveMap(admin, firm.city, file));
  isDone = true;
  await watching;
  return {
    addresses,
    seconds,
    builder_mb: Math.max(...memory),
    list_p95_ms: Math.round(percentile(waits, 0.95)),
  };
}

/** Enough to have each of the router's threads load the graph, for each way of travelling. */
async function exercise({ admin }, points, random) {
  for (const transport_type of ['van', 'bicycle', 'foot'])
    await Promise.all(
      [1, 2, 3].map(() =>
        admin.post('/travel/shape', {
          transport_type,
          points: Array.from({ length: 50 }, () => pick(points, random)),
        }),
      ),
    );
}

/** What the index holds on to once it is loaded. The server's own size swings by more than that as its store warms up. */
function indexMegabytes(dataDir) {
  const held = () => {
    runInNewContext('gc')();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return (heapUsed + arrayBuffers) / 2 ** 20;
  };
  setFlagsFromString('--expose-gc');
  const before = held();
  const index = deserialize(
    readFileSync(join(dataDir, 'maps', readdirSync(join(dataDir, 'maps'))[0], 'index')),
  );
  const after = held();
  return index && Math.round(after - before);
}

export async function build(folder, random) {
  const grids = [62_500, 250_000, 1_000_000].map((count) => ({
    name: `Grid of ${count}`,
    country: 'GB',
    time_zone: 'UTC',
    location: CENTRE,
    count,
  }));
  const rows = {};
  for (const town of [...townsIn(folder), ...grids]) {
    const file = town.file ?? gridCity(town.count, random).file.bytes();
    rows[town.name] = await serveTown(town, async (server) => {
      const built = await watchBuild(server, file);
      if (town.file)
        await exercise(
          server,
          (await mappedAddresses(file)).map(({ location }) => location),
          random,
        );
      const file_mb = Number(((town.file ? statSync(file).size : file.length) / 2 ** 20).toFixed(1));
      return {
        file_mb,
        ...built,
        router_mb: childMegabytes(server.pid),
        index_mb: indexMegabytes(server.dataDir),
      };
    });
  }
  return rows;
}
