import { sql } from 'kysely';
import { decideInThread } from '../../server/modules/dispatch/matching/decideInThread.ts';
import { dispatchDueOrders } from '../../server/modules/dispatch/matching/dispatchDueOrders.ts';
import { loadRound } from '../../server/modules/dispatch/matching/loadRound.ts';
import { reading } from '../../server/modules/platform/work/work.ts';
import { addDrivers, percentile, scatter } from './support/bigCity.ts';
import { serveBuilt } from './support/serveBuilt.ts';

const [ORDERS, DRIVERS, PICKUPS] = [1000, 500, 150];

async function fill({ app }, firm) {
  const anywhere = scatter(1);
  const pickups = Array.from({ length: PICKUPS }, anywhere);
  for (let n = 0; n < ORDERS; n++)
    await firm.order({
      location: anywhere(),
      pickup: { address_line_1: '1 Mill Lane', location: pickups[n % PICKUPS] },
    });
  await addDrivers(app, firm, Array.from({ length: DRIVERS }, anywhere));
}

/** Times `task`, and one API read after another for as long as it runs. */
async function beside(admin, step, task) {
  const waits = [];
  let isDone = false;
  const asking = (async () => {
    while (!isDone) {
      const asked = performance.now();
      await admin.get('/me');
      waits.push(performance.now() - asked);
      await new Promise((resume) => setTimeout(resume, 50));
    }
  })();
  const started = performance.now();
  const result = await task();
  const ms = Math.round(performance.now() - started);
  isDone = true;
  await asking;
  return {
    step,
    ms,
    result,
    'API median ms': Math.round(percentile(waits, 0.5)),
    'API worst ms': Math.round(percentile(waits, 1)),
  };
}

/** One round of 1,000 waiting orders and 500 idle drivers on a real server. */
export default async function match() {
  const server = await serveBuilt();
  const { admin } = server;
  try {
    console.error('Making the orders…');
    await fill(server, server.firm);
    await sql`analyze`.execute(server.app.db);
    const readAndMatch = async () =>
      `${(await decideInThread(await loadRound(reading(server.app, null)))).length} orders matched`;
    const rows = [await beside(admin, 'read and match, starting the thread', readAndMatch)];
    for (const _ of [1, 2, 3]) rows.push(await beside(admin, 'read and match', readAndMatch));
    const wholeRound = () =>
      dispatchDueOrders(server.app).then(
        async () =>
          `${(await server.app.db.selectFrom('invitations').select('id').execute()).length} offers stored`,
      );
    rows.push(await beside(admin, 'read, match and store the offers', wholeRound));

    await server.firm.settings({ driver_assignment_strategy: 'direct' });
    await sql`delete from invitations`.execute(server.app.db);
    await sql`update orders set dispatch_at = created_at, dispatch_round = 0`.execute(server.app.db);
    const assigned = server.app.db.selectFrom('orders').select('id').where('status', '=', 'assigned');
    const directRound = () =>
      dispatchDueOrders(server.app).then(async () => `${(await assigned.execute()).length} orders assigned`);
    rows.push(await beside(admin, 'read, match and assign directly', directRound));
    console.table(rows);
  } finally {
    await server.close();
  }
}
