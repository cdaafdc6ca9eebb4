import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import type { Round, RoundDriver } from '../../../planning/rounds/model.ts';
import { routesOf } from '../../lifecycle/runs/stops.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadCandidates } from './candidates.ts';
import { withTravel } from './roundTravel.ts';
import { loadWaitingOrders } from './waitingOrders.ts';

const RECENT_JOBS = 1000;

async function hubsOf({ db }: Reading): Promise<Record<number, Point>> {
  const { rows } = await sql<Point & { city_id: number }>`
    select city_id, avg((location->>'lat')::float8) as lat, avg((location->>'lng')::float8) as lng
    from (select order_id, kind, location from jobs order by id desc limit ${sql.lit(RECENT_JOBS)}) as recent
    cross join lateral (select city_id from orders where orders.id = order_id limit 1) as own
    where kind = 'pickup' and location is not null group by city_id`.execute(db);
  return Object.fromEntries(rows.map(({ city_id, ...point }) => [city_id, point]));
}

/** The drivers with these ids, or all who are clocked in, each with the stops that they have in hand. */
export async function loadRoundDrivers(reading: Reading, ids?: readonly number[]): Promise<RoundDriver[]> {
  const drivers = await loadCandidates(reading, ids);
  const routes = await routesOf(reading, idsOf(drivers));
  return drivers.map((driver) => ({
    ...driver,
    route: routes.get(driver.id)?.filter(({ run_id }) => !driver.later_run_ids.includes(run_id)) ?? [],
  }));
}

/** Null when there is nothing to decide. It is read outside a transaction, so each decision is checked again as it is applied. */
export async function loadRound(reading: Reading, leftOut: readonly number[] = []): Promise<Round | null> {
  const anyone = sql<boolean>`exists (select from driver_states where clocked_in_at is not null)`;
  const orders = await loadWaitingOrders(
    reading,
    sql`status = 'dispatching' and dispatch_at <= ${reading.now} and id <> all(${leftOut}::int[]) and ${anyone}`,
  );
  if (orders.length === 0) return null;
  const [drivers, hubs] = [await loadRoundDrivers(reading), await hubsOf(reading)];
  return withTravel(reading, { now: reading.now, orders, drivers, hubs });
}
