import { sql } from 'kysely';
import { seenRoutes } from '../modules/dispatch/plans/commitPlan.ts';
import { draftPlan } from '../modules/dispatch/plans/draftPlan.ts';
import { assignRun } from '../modules/dispatch/runs/runDriver.ts';
import { commitPreOrders, modelOfPreOrders } from '../modules/dispatch/warehouses/planPreOrders.ts';
import type { App } from '../modules/platform/work/app.ts';
import { reading, transact } from '../modules/platform/work/work.ts';
import { bookPreOrders } from './bookOrders.ts';
import type { Town } from './town.ts';

const ORDERS_A_ROUND = 12;

/** While no planned route is out, a van gets a round of fresh pre-orders. The others are left for the visitor to plan. */
export async function sendRound(app: App, town: Town, driverEmails: string[]): Promise<void> {
  const van = await app.db
    .selectFrom('users')
    .innerJoin('driver_states', 'driver_states.user_id', 'users.id')
    .select('id')
    .where('email', 'in', driverEmails)
    .where(sql<boolean>`transport_type = 'van' and status = 'active' and clocked_in_at is not null`)
    .where(
      sql<boolean>`not exists (select from runs where kind = 'planned' and user_id is not null
        and released_at is not null and ended_at is null)`,
    )
    .executeTakeFirst();
  if (!van) return;
  const orders = await transact(app, null, (work) => bookPreOrders(work, town, ORDERS_A_ROUND));
  const warehouseId = orders[0]?.place_id;
  if (!warehouseId) return;
  const terms = { order_ids: orders.map(({ id }) => id), num_of_runs: 1 };
  const system = reading(app, null);
  const draft = await draftPlan(system, await modelOfPreOrders(system, warehouseId, terms), []);
  await transact(app, null, async (work) => {
    const { runs } = await commitPreOrders(work, warehouseId, seenRoutes(draft, false));
    for (const { id } of runs) await assignRun(work, id, van.id, true);
  });
}
