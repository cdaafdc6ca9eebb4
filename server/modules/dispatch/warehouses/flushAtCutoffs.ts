import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addLocalDays } from '../../../../domain/time/localTime.ts';
import { log } from '../../../runtime/log.ts';
import { RouterDown } from '../../geo/travel/router.ts';
import { heldOrderIds } from '../../lifecycle/orders/orderRows.ts';
import type { App } from '../../platform/work/app.ts';
import { ignoreLock } from '../../platform/work/pastLocks.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { type SeenRoute, seenRoutes } from '../plans/commitPlan.ts';
import { draftPlan } from '../plans/draftPlan.ts';
import { commitPreOrders, modelOfPreOrders } from './planPreOrders.ts';
import { readCutoff } from './preOrders.ts';

function latestCutoff(time: string, now: Instant, zone: string): Instant {
  const today = readCutoff(time, now, zone);
  return today <= now ? today : readCutoff(time, addLocalDays(now, -1, zone), zone);
}

/** Nobody is there to ask, so with the router down the vans go out on the estimate. */
async function flush(app: App, id: number, cutoff_time: Instant): Promise<void> {
  const system = reading(app, null);
  const model = await modelOfPreOrders(system, id, { cutoff_time }).catch((error: unknown) => {
    if (!(error instanceof RouterDown)) throw error;
    return modelOfPreOrders(system, id, { cutoff_time, use_estimate: true });
  });
  const draft = await draftPlan(system, model, []);
  const commit = (routes: SeenRoute[]): Promise<void> =>
    transact(app, null, async (work) => {
      const claimed = await work.db
        .updateTable('places')
        .set({ flushed_at: cutoff_time })
        .where('id', '=', id)
        .where('flushed_at', 'is distinct from', cutoff_time)
        .returning('id')
        .executeTakeFirst();
      if (claimed) await commitPreOrders(work, id, routes);
    });
  const routes = seenRoutes(draft, false);
  await commit(routes).catch(async (error: unknown) => {
    ignoreLock(error);
    // The vans do not wait for an order that stays locked. Like one that has changed, it is a pre-order still.
    const held = await heldOrderIds(reading(app, null), idsOf(draft.orders));
    await commit(
      routes.map((route) => ({ ...route, orders: route.orders.filter((order) => !held.has(order.id)) })),
    );
  });
}

/** A cutoff that passed while the server was down is made up for. One from before it was set is not. */
export async function flushAtCutoffs(app: App): Promise<void> {
  const warehouses = await app.db
    .selectFrom('places')
    .innerJoin('cities', 'cities.id', 'places.city_id')
    .select(['places.id', 'cutoff_time', 'flushed_at', 'places.updated_at', 'time_zone'])
    .where('warehouse', '=', true)
    .where('places.archived_at', 'is', null)
    .execute();
  for (const { id, cutoff_time, flushed_at, updated_at, time_zone } of warehouses) {
    if (!cutoff_time) continue;
    const cutoff = latestCutoff(cutoff_time, app.clock(), time_zone);
    if (cutoff < updated_at || (flushed_at && cutoff <= flushed_at)) continue;
    await flush(app, id, cutoff).catch((err: unknown) =>
      log.error({ err, warehouse: id }, 'A flush failed and will run again'),
    );
  }
}
