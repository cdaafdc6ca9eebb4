// npm run bench -- rush [--kills 20]: two servers on PostgreSQL take and deliver orders while they are killed in turn.
// The tables are then recounted against what the merchant sent and heard.
import { parseArgs } from 'node:util';
import { postgresUrl, startPostgres } from '../support/postgres.ts';
import { runRush } from '../support/rush.ts';

export default async function rush(args) {
  const { values } = parseArgs({ args, options: { kills: { type: 'string', default: '20' } } });
  const kills = Number(values.kills);
  const postgres = startPostgres({ durable: true });
  if (!postgres) throw new Error("PostgreSQL's initdb is not on PATH.");
  try {
    const store = {
      dataDir: postgres.socketFolder,
      databaseUrl: postgresUrl(postgres.socketFolder, 'postgres'),
    };
    const result = await runRush(store, { kills, drivers: 20, secondsBetweenKills: 3, ordersASecond: 4 });
    console.log(`${kills} kills, ${result.orders} orders, ${result.webhooks} webhooks`);
    console.log(`${result.repeatedWebhooks} webhooks came again under the same id`);
    console.log(
      `${result.faults.length} faults`,
      ...result.faults.slice(0, 20).map((fault) => `\n  ${fault}`),
    );
    if (result.faults.length > 0) process.exitCode = 1;
  } finally {
    postgres.stop();
  }
}
