// npm run bench -- shops [--count 1000] [--at-once 50]: a burst of shop webhooks, on each store, and again across kill -9.
import { mkdtemp, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { postgresUrl, startPostgres } from '../support/postgres.ts';
import { runBurst } from '../support/shops/burst.ts';
import { percentile } from './support/bigCity.ts';

const TARGET = { p95_ms: 500, booked_s: 60 };

async function onEmptyStore(kind, use) {
  const postgres = kind === 'postgres' && startPostgres({ durable: true });
  if (postgres === undefined) throw new Error("PostgreSQL's initdb is not on PATH.");
  const dataDir = await mkdtemp(join(tmpdir(), 'waybill-bench-'));
  try {
    return await use({ dataDir, databaseUrl: postgres && postgresUrl(postgres.socketFolder, 'postgres') });
  } finally {
    if (postgres) postgres.stop();
    await rm(dataDir, { recursive: true });
  }
}

export default async function shops(args) {
  const options = {
    count: { type: 'string', default: '1000' },
    'at-once': { type: 'string', default: '50' },
  };
  const { values } = parseArgs({ args, options });
  const burst = { count: Number(values.count), atOnce: Number(values['at-once']) };
  const rows = {};
  let isMet = true;
  for (const kind of ['embedded', 'postgres'])
    for (const kill of [false, true]) {
      const { waits, lost, doubled, ...times } = await onEmptyStore(kind, (store) =>
        runBurst(store, { ...burst, kill }),
      );
      const row = {
        p50_ms: Math.round(percentile(waits, 0.5)),
        p95_ms: Math.round(percentile(waits, 0.95)),
        worst_ms: Math.round(Math.max(...waits)),
        answered_s: Number(times.answeredSeconds.toFixed(1)),
        booked_s: Number(times.bookedSeconds.toFixed(1)),
        ...{ lost, doubled, load: Number(loadavg()[0].toFixed(1)) },
      };
      rows[kill ? `${kind}, killed twice` : kind] = row;
      isMet &&=
        lost + doubled === 0 && (kill || (row.p95_ms < TARGET.p95_ms && row.booked_s < TARGET.booked_s));
    }
  console.table(rows);
  if (!isMet)
    throw new Error(
      `The targets are a p95 under ${TARGET.p95_ms} ms, all booked in ${TARGET.booked_s} s, and none lost or doubled.`,
    );
}
