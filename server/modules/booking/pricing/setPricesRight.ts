import { type RawBuilder, sql } from 'kysely';
import { chunksOf, valueAt } from '../../../../domain/collections/lists.ts';
import { CAR } from '../../../../domain/geo/travel.ts';
import { type CityTravel, loadTravel } from '../../geo/travel/CityTravel.ts';
import { type MeasuredTrip, priceByRoad } from '../../lifecycle/commands/priceByRoad.ts';
import { withFreeOrders } from '../../lifecycle/orders/withLockedOrders.ts';
import type { App } from '../../platform/work/app.ts';
import { transactPastLocks } from '../../platform/work/pastLocks.ts';
import { reading } from '../../platform/work/work.ts';

const ORDERS_A_TURN = 500;
/** In one transaction, which every request on the embedded store waits for. */
const ORDERS_AT_ONCE = 20;

type Trip = Omit<MeasuredTrip, 'metres'>;

/** Undefined while the router that it waits for is still away. One that has been taken away for good leaves the estimate. */
async function measure(travel: CityTravel, { pickup, delivery }: Trip): Promise<number | null | undefined> {
  const roads = travel.roadsFor(CAR);
  if (!roads) return travel.awaitsRoads ? undefined : null;
  await roads.fetchRoad(pickup, delivery);
  const road = roads.knownRoad(pickup, delivery);
  return road === null ? null : road?.metres;
}

/** Prices by road those of these orders that were priced while the router was away. Gives how many it could. */
export async function setPricesRight(app: App, which: RawBuilder<unknown> = sql`true`): Promise<number> {
  const owed = await app.db
    .selectFrom('estimated_prices')
    .crossJoinLateral(
      sql<{ city_id: number }>`(select city_id from orders where id = order_id and ${which} limit 1)`.as(
        'own',
      ),
    )
    .select(['order_id', 'pickup', 'delivery', 'city_id'])
    .orderBy('order_id')
    .limit(ORDERS_A_TURN)
    .execute();
  if (owed.length === 0) return 0;
  const travelIn = await loadTravel(reading(app, null));
  let count = 0;
  for (const some of chunksOf(owed, ORDERS_AT_ONCE)) {
    // An order's other trips wait for the next turn.
    const trips = new Map<number, MeasuredTrip>();
    for (const trip of some) {
      const metres = await measure(travelIn(trip), trip);
      if (metres !== undefined) trips.set(trip.order_id, { ...trip, metres });
    }
    if (trips.size === 0) continue;
    const done = await transactPastLocks(app, [...trips.keys()], (work, ids) =>
      withFreeOrders(work, ids, async (orders, turn) => {
        for (const order of orders) await priceByRoad(turn, order, valueAt(trips, order.id));
        return orders;
      }),
    );
    count += done.filter((each) => each && 'id' in each).length;
  }
  return count;
}
